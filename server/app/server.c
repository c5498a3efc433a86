/* Joins the hub to the network, the store and the clock. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "common/base/alloc.h"
#include "common/base/numbers.h"
#include "common/system/log.h"
#include "common/system/platform.h"
#include "common/terms/version.h"
#include "server/app/admin_service.h"
#include "server/app/commands.h"
#include "server/app/invites.h"
#include "server/app/maze_files.h"
#include "server/app/secrets.h"
#include "server/app/stop_requests.h"
#include "server/net/listener.h"
#include "server/store/journals.h"
#include "server/store/worker.h"

typedef struct {
    const ServerOptions *options;
    HubConfig config;
    uv_loop_t loop;
    MazeFiles maze_files;
    Secrets secrets;
    Hub *hub;
    uv_prepare_t before_poll;
    uv_timer_t hub_timer;
    int64_t hub_timer_us; /* the deadline that it is set for */
    StoreWorker store_worker;
    Listener listener;
    Connections connections;
    Guests guests;
    Invites invites;
    AdminService admin;
    StopRequests stop_requests;
    bool stopping;
} Server;

static void on_log(void *context, const char *line)
{
    (void)context;
    log_event("%s", line);
}

static void on_random(void *context, void *bytes, size_t length)
{
    (void)context;
    random_fill(bytes, length);
}

static void on_store_request(void *context, const StoreRequest *request)
{
    Server *server = context;
    if (request->kind != STORE_SAVE_ROOM || !server->options->is_private)
        store_worker_ask(&server->store_worker, request);
}

static void on_game_report(void *context, const char *line)
{
    (void)context;
    fputs(line, stdout);
    fflush(stdout);
}

static int64_t on_unix_time(void *context)
{
    (void)context;
    return time(NULL);
}

static void on_store_replaced(void *context)
{
    Server *server = context;
    hub_storage_replaced(server->hub, platform_now_us());
}

static void on_store_wrote(void *context, const char *problem)
{
    Server *server = context;
    hub_storage_report(server->hub, problem, platform_now_us());
    if (problem)
        admin_service_store_failed(&server->admin, problem);
}

static void on_store_replied(void *context, const StoreReply *reply)
{
    Server *server = context;
    hub_store_replied(server->hub, reply, platform_now_us());
    admin_service_store_replied(&server->admin, reply);
}

static void restore_sanctions(void *hub, const char *address, const Sanctions *sanctions)
{
    hub_restore_sanctions(hub, address, sanctions);
}

static bool restore_room(void *hub, const char *name, const char *json, size_t length)
{
    Problem reason;
    if (hub_restore_room(hub, json, length, &reason))
        return true;
    log_event("room \"%s\": its save can't be read: %s", name, reason.text);
    return false;
}

/* Opens the store, and brings back the rooms that the last server at this address saved. */
static bool open_store(Server *server, Problem *problem)
{
    const ServerOptions *options = server->options;
    const Endpoint *listening = &server->listener.bound.items[0];
    char folder[PATH_MAX];
    Phrase address = endpoint_host(listening);
    StoreConfig config = {.folder = folder,
                          .address = endpoint_is_wildcard(listening) ? "" : address.text,
                          .port = endpoint_port(listening),
                          .read_only = options->read_only,
                          .score_of_save = hub_score_of_save};
    bool stores = !options->hub.lockstep;
    Store *store = stores && server_options_data_folder(options, folder, problem)
                       ? store_open(&config, problem)
                       : NULL;
    if (store && store_kept_stray_wal(store))
        log_event("storage: pacmates.db-wal was another database's, so it was not used, and is now "
                  "pacmates.db" STRAY_WAL_SUFFIX);
    /* The worker comes first, because a room asks things of the store as it is restored. */
    store_worker_init(&server->store_worker, &server->loop, store,
                      (StoreEvents){server, on_store_replaced, on_store_wrote, on_store_replied});
    if (!stores)
        return true;
    if (store && (options->is_private ||
                  store_restore(store, restore_room, restore_sanctions, server->hub, problem)))
        return true;
    store_worker_finish(&server->store_worker, &(Problem){""});
    /* A player's own game starts even without a store, and says that nothing is kept. */
    if (options->attached)
        hub_storage_report(server->hub, problem->text, platform_now_us());
    return options->attached;
}

static void advance_hub(uv_timer_t *timer)
{
    Server *server = timer->data;
    int64_t start_us = platform_now_us();
    server->hub_timer_us = HUB_NEVER;
    hub_advance(server->hub, start_us);
    hub_note_work(server->hub, platform_now_us() - start_us);
}

/* Waking up for each packet takes a sixth of a crowded server's time, and a key is not needed
 * before its tick. So between two ticks, packets are left to gather for a moment. */
static void let_input_gather(const Server *server)
{
    enum { CROWD = 100, GATHER_MS = 2, MARGIN_US = 2000 };
    if (hub_clients_in_play(server->hub) >= CROWD && !server->connections.datagrams.has_more &&
        hub_deadline_us(server->hub) > platform_now_us() + GATHER_MS * INT64_C(1000) + MARGIN_US)
        uv_sleep(GATHER_MS);
}

/* The timer is set here and never from its own callback, so input is always read between two
 * calls, even when the next is due at once. */
static void follow_deadline(uv_prepare_t *prepare)
{
    Server *server = prepare->data;
    let_input_gather(server);
    int64_t deadline_us = hub_deadline_us(server->hub);
    if (deadline_us == server->hub_timer_us || deadline_us == HUB_NEVER)
        return;
    server->hub_timer_us = deadline_us;
    uv_update_time(prepare->loop);
    int64_t wait_ms = (deadline_us + 999) / 1000 - (int64_t)uv_now(prepare->loop);
    uv_timer_start(&server->hub_timer, advance_hub,
                   deadline_us <= platform_now_us() ? 0 : max_int64(wait_ms, 0), 0);
}

/* After this, only goodbyes and the last write keep the loop going. */
static void stop(void *context, ShutdownKind kind, const char *cause)
{
    Server *server = context;
    if (server->stopping)
        return;
    server->stopping = true;
    store_announce_stop(server->store_worker.store);
    log_event("stopping: %s", cause);
    admin_service_close(&server->admin);
    maze_files_stop(&server->maze_files);
    listener_close(&server->listener);
    connections_stop(&server->connections);
    invites_stop(&server->invites);
    uv_prepare_stop(&server->before_poll);
    uv_timer_stop(&server->hub_timer);
    hub_shutdown(server->hub, server_options_keep_files(server->options) ? kind : SHUTDOWN_FOR_GOOD,
                 platform_now_us());
    guests_stop(&server->guests);
    store_worker_stop(&server->store_worker);
}

/* A private server is its parent's alone, so it leaves nothing in the data folder for others. */
static void start_inviting(Server *server)
{
    const ServerOptions *options = server->options;
    const Endpoints *listening = &server->listener.bound;
    char folder[PATH_MAX];
    Problem reason;
    bool has_folder =
        server_options_keep_files(options) && server_options_data_folder(options, folder, &reason);
    server->admin = (AdminService){.hub = server->hub,
                                   .store_worker = &server->store_worker,
                                   .secrets = &server->secrets,
                                   .invites = &server->invites};
    server->invites =
        (Invites){.options = options, .secrets = &server->secrets, .listening = listening};
    if (has_folder)
        admin_service_open(&server->admin, &server->loop, folder);
    invites_start(&server->invites, &server->loop, server->hub, has_folder ? folder : NULL);
    if (options->announce)
        server->connections.lan = &server->invites.networks;
}

/* Only a parent is told the key. What any other server prints may end up in a log. */
static void print_secrets(const Server *server)
{
    if (!server->options->attached)
        return;
    if (server->secrets.key[0])
        printf("key %s\n", server->secrets.key);
    printf("pin %s\n", server->secrets.pin);
    printf("host %s\n", server->secrets.host_key);
    if (server->secrets.why_no_ssh.text[0])
        printf("no-ssh %s\n", server->secrets.why_no_ssh.text);
}

static void print_start(const Server *server)
{
    const Endpoints *listening = &server->listener.bound;
    Phrase address = endpoint_text(&listening->items[0]);
    log_event("started: pacmates-server " PACMATES_VERSION " on %s", address.text);
    if (server->secrets.why_no_ssh.text[0])
        log_event("ssh is off: %s", server->secrets.why_no_ssh.text);
    printf("listening on %s\n", address.text);
    if (!server->options->attached && !server->options->hub.lockstep) {
        if (server->secrets.key[0])
            printf("Players need the key in %s.\n", server->secrets.key_path.text);
        if (endpoints_are_loopback(listening) && !server->options->advertised_host[0])
            puts("Only this machine can connect. To let friends in, add --listen any.");
        printf("For the line that players join with, run pacmates-server --invite%s.\n",
               server->options->data ? " with the same --data" : "");
    }
    fflush(stdout);
}

/* A host's invites and answers name its port, so any will do, unless somebody forwards one by hand.
 * They are tried in order, so that hosting again finds the saved game. */
static bool takes_next_port(const ServerOptions *options)
{
    return options->attached && options->announce && !options->has_port &&
           !options->advertised_host[0];
}

static bool start(Server *server, Problem *problem)
{
    const ServerOptions *options = server->options;
    const Endpoints *listening = &server->listener.bound;
    Secrets *secrets = &server->secrets;
    uv_loop_t *loop = &server->loop;
    const HubCallbacks callbacks = {.context = server,
                                    .send = connection_send,
                                    .close = connection_close,
                                    .resume = connection_resume,
                                    .log = on_log,
                                    .random = on_random,
                                    .ask_store = on_store_request,
                                    .report_game = on_game_report,
                                    .unix_time = on_unix_time};
    server_options_fit_file_limit(&server->config);
    /* The port comes before the store: it decides which saved rooms are this server's. */
    if (!maze_files_load(&server->maze_files, options, problem) ||
        !listener_open(&server->listener, loop, options->listen, options->port,
                       takes_next_port(options), &server->connections, problem) ||
        !secrets_load(secrets, options, listening, problem))
        return false;
    server->config.key = secrets->key[0] ? secrets->key : NULL;
    server->config.host_key = secrets->host_key[0] ? secrets->host_key : NULL;
    server->config.ssh_fingerprint = secrets->ssh.fingerprint[0] ? secrets->ssh.fingerprint : NULL;
    server->config.shares_rooms = options->proxies.count > 0;
    server->hub = hub_new(&server->config, &callbacks, platform_now_us());
    maze_files_watch(&server->maze_files, loop, server->hub);
    server->stop_requests = (StopRequests){.context = server, .stop = stop};
    if (!stop_requests_watch(&server->stop_requests, loop, options->attached, problem) ||
        !open_store(server, problem))
        return false;
    const HubConfig *config = &server->config;
    server->guests = (Guests){.loop = loop,
                              .key = config->ssh_fingerprint ? &secrets->ssh : NULL,
                              .most = min_int(config->max_clients, 2 * config->spare_connections),
                              .most_per_address = config->max_per_address,
                              .connect = connections_adopt,
                              .context = &server->connections};
    server->connections = (Connections){.hub = server->hub,
                                        .tls = secrets->tls,
                                        .guests = &server->guests,
                                        .proxies = &options->proxies,
                                        .max_lingering = server->config.spare_connections};
    connections_init(&server->connections, loop, listening);
    uv_timer_init(loop, &server->hub_timer);
    uv_prepare_init(loop, &server->before_poll);
    server->hub_timer.data = server->before_poll.data = server;
    server->hub_timer_us = HUB_NEVER;
    uv_prepare_start(&server->before_poll, follow_deadline);
    print_secrets(server);
    start_inviting(server);
    print_start(server);
    return true;
}

static void close_handle(uv_handle_t *handle, void *unused)
{
    (void)unused;
    if (!uv_is_closing(handle))
        uv_close(handle, NULL);
}

bool server_run(const ServerOptions *options, Problem *problem)
{
    stop_requests_report_fatal_signals();
    Server *server = alloc_zeroed(1, sizeof *server);
    server->options = options;
    server->config = options->hub;
    /* Nobody else wants a solo player's seat, however long its client is suspended. */
    server->config.seat_hold_ms = options->is_private     ? INT32_MAX
                                  : options->hub.lockstep ? 0
                                                          : SEAT_HOLD_MS;
    server->config.free_pauses = options->is_private;
    if (options->attached)
        log_turn_off();
    int error = uv_loop_init(&server->loop);
    if (error) {
        free(server);
        return problem_set(problem, "Can't start: %s.", uv_strerror(error));
    }

    bool succeeded = start(server, problem);
    if (succeeded)
        uv_run(&server->loop, UV_RUN_DEFAULT);
    succeeded = succeeded && store_worker_finish(&server->store_worker, problem);

    listener_close(&server->listener);
    uv_walk(&server->loop, close_handle, NULL);
    uv_run(&server->loop, UV_RUN_DEFAULT);
    uv_loop_close(&server->loop);
    invites_finish(&server->invites);
    if (server->hub)
        hub_free(server->hub);
    connections_free(&server->connections);
    secrets_free(&server->secrets);
    maze_files_free(&server->maze_files);
    free(server);
    return succeeded;
}
