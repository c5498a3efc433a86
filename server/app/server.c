#include "server/app/server.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#include "common/base/alloc.h"
#include "common/base/array.h"
#include "common/base/numbers.h"
#include "server/app/data_folder.h"
#include "server/app/log.h"
#include "server/app/maze_file.h"
#include "server/app/secrets.h"
#include "server/net/clock.h"
#include "server/net/listener.h"
#include "server/store/worker.h"

enum {
    OWN_DESCRIPTORS = 32,
    MAX_LINGERING = 1024,
    LEAST_DEFAULT_ROOMS = 1000, /* rooms with held seats outlive their clients */
};

static const int stop_signals[] = {SIGTERM, SIGINT, SIGHUP};

typedef struct {
    const ServerOptions *options;
    HubConfig config;
    uv_loop_t loop;
    Log log;
    Hub *hub;
    Store *store;
    Listener listener;
    Connections connections;
    StoreWorker worker;
    Maze maze_file;
    uv_prepare_t before_poll;
    uv_timer_t hub_timer;
    int64_t timer_set_for_us;
    uv_signal_t signals[COUNT_OF(stop_signals)];
    uv_pipe_t parent;
    bool stopping;
    char folder[PATH_MAX];
    TlsContext *tls;
    char pin[PIN_SIZE];
    char key[SECRET_SIZE];
    char key_path[PATH_MAX + 8];
} Server;

static void port_log(void *context, const char *line)
{
    log_event(&((Server *)context)->log, line);
}

static void port_random(void *context, void *bytes, size_t length)
{
    (void)context;
    random_fill(bytes, length);
}

static void port_save_room(void *context, const char *name, const char *json)
{
    Server *server = context;
    if (!server->options->is_private)
        store_worker_save_room(&server->worker, name, json);
}

static void port_store_score(void *context, const GameScore *score)
{
    store_worker_store_score(&((Server *)context)->worker, score);
}

static void port_fetch_scores(void *context)
{
    store_worker_fetch_scores(&((Server *)context)->worker);
}

static void advance_hub(uv_timer_t *timer)
{
    Server *server = timer->data;
    int64_t start_us = clock_now_us();
    server->timer_set_for_us = HUB_NEVER;
    hub_advance(server->hub, start_us);
    hub_note_work(server->hub, clock_now_us() - start_us);
}

/* The timer is set here and never from its own callback, so input is always read between two
 * calls, even when the next is due at once. */
static void follow_hub_deadline(uv_prepare_t *prepare)
{
    Server *server = prepare->data;
    int64_t deadline_us = hub_deadline_us(server->hub);
    if (deadline_us == server->timer_set_for_us || deadline_us == HUB_NEVER)
        return;
    server->timer_set_for_us = deadline_us;
    uv_update_time(&server->loop);
    int64_t wait_ms = (deadline_us + 999) / 1000 - (int64_t)uv_now(&server->loop);
    uv_timer_start(&server->hub_timer, advance_hub,
                   deadline_us <= clock_now_us() ? 0 : max_int64(wait_ms, 0), 0);
}

static void stop(Server *server, ShutdownKind kind)
{
    if (server->stopping)
        return;
    server->stopping = true;
    log_event(&server->log, "stopping");
    listener_close(&server->listener);
    uv_prepare_stop(&server->before_poll);
    uv_timer_stop(&server->hub_timer);
    hub_shutdown(server->hub, server->options->is_private ? SHUTDOWN_FOR_GOOD : kind,
                 clock_now_us());
    store_worker_stop(&server->worker);
}

static void on_signal(uv_signal_t *signal, int number)
{
    (void)number;
    stop(signal->data, SHUTDOWN_TO_RESUME);
}

static void lend_byte(uv_handle_t *handle, size_t wanted, uv_buf_t *buffer)
{
    (void)wanted;
    *buffer = uv_buf_init(((Server *)handle->data)->connections.read_buffer, 1);
}

/* A parent that is leaving on purpose writes first. One that was killed may be back. */
static void on_parent(uv_stream_t *stream, ssize_t length, const uv_buf_t *buffer)
{
    (void)buffer;
    if (length != 0)
        stop(stream->data, length > 0 ? SHUTDOWN_FOR_GOOD : SHUTDOWN_TO_RESUME);
}

/* These handles are unreferenced: once `stop` has run, only goodbyes and the last write keep the
 * loop going. */
static bool watch_for_stop(Server *server, Problem *problem)
{
    for (int i = 0; i < COUNT_OF(stop_signals); i++) {
        struct sigaction inherited;
        sigaction(stop_signals[i], NULL, &inherited);
        if (stop_signals[i] == SIGHUP && inherited.sa_handler == SIG_IGN)
            continue; /* under nohup */
        uv_signal_init(&server->loop, &server->signals[i]);
        server->signals[i].data = server;
        uv_signal_start(&server->signals[i], on_signal, stop_signals[i]);
        uv_unref((uv_handle_t *)&server->signals[i]);
    }
    if (!server->options->attached)
        return true;
    uv_handle_type input = uv_guess_handle(STDIN_FILENO);
    uv_pipe_init(&server->loop, &server->parent, false);
    server->parent.data = server;
    uv_unref((uv_handle_t *)&server->parent);
    return (input == UV_NAMED_PIPE && uv_pipe_open(&server->parent, STDIN_FILENO) == 0 &&
            uv_read_start((uv_stream_t *)&server->parent, lend_byte, on_parent) == 0) ||
           problem_set(problem, "--attached needs a pipe on standard input.");
}

/* Out of descriptors, libuv would hang up on newcomers without a word, so the hub must say "full"
 * first. Returns how many are left for connections that are closing. */
static int fit_to_descriptors(Server *server)
{
    struct rlimit limit;
    getrlimit(RLIMIT_NOFILE, &limit);
    limit.rlim_cur = limit.rlim_max;
    setrlimit(RLIMIT_NOFILE, &limit);
    getrlimit(RLIMIT_NOFILE, &limit);
    int usable = (limit.rlim_cur < INT_MAX ? (int)limit.rlim_cur : INT_MAX) - OWN_DESCRIPTORS;
    /* As many again are for connections that have yet to say who they are. */
    int lingering = clamp_int(usable / 16, 1, MAX_LINGERING);
    server->config.spare_connections = lingering;
    if (server->config.max_clients > usable - 2 * lingering) {
        server->config.max_clients = max_int(usable - 2 * lingering, 1);
        char line[128];
        snprintf(line, sizeof line, "the open-file limit (ulimit -n) allows only %d clients",
                 server->config.max_clients);
        log_event(&server->log, line);
    }
    if (server->config.max_rooms == 0)
        server->config.max_rooms = max_int(server->config.max_clients, LEAST_DEFAULT_ROOMS);
    return lingering;
}

static bool choose_key(Server *server, Problem *problem)
{
    const ServerOptions *options = server->options;
    if (options->is_public ||
        (!options->is_private && !options->key_file && !server->listener.beyond_loopback))
        return true;
    server->config.key = server->key;
    if (options->is_private) {
        key_generate(server->key);
        return true;
    }
    if (options->key_file)
        snprintf(server->key_path, sizeof server->key_path, "%s", options->key_file);
    else if (data_folder_prepare(options->data, server->folder, problem))
        snprintf(server->key_path, sizeof server->key_path, "%s/key", server->folder);
    return server->key_path[0] && key_load(server->key_path, server->key, problem);
}

static bool choose_certificate(Server *server, Problem *problem)
{
    const ServerOptions *options = server->options;
    char path[PATH_MAX + 32];
    if (!options->is_private && data_folder_prepare(options->data, server->folder, problem)) {
        snprintf(path, sizeof path, "%s/certificate.pem", server->folder);
        server->tls = certificate_load(path, server->pin, problem);
    } else if (options->attached) { /* somebody who only wants to play should get to */
        server->tls = certificate_generate(server->pin);
    }
    return server->tls;
}

static bool restore_room(void *context, const char *name, const char *json, size_t length)
{
    Server *server = context;
    Problem reason;
    Problem event;
    if (hub_restore_room(server->hub, json, length, &reason))
        return true;
    problem_set(&event, "room \"%s\": its save can't be read: %s", name, reason.text);
    log_event(&server->log, event.text);
    return false;
}

static void on_wrote(void *hub, const char *problem)
{
    hub_storage_report(hub, problem, clock_now_us());
}

static void on_replaced(void *hub)
{
    hub_storage_replaced(hub, clock_now_us());
}

static void on_stored_score(void *hub, const GameScore *score)
{
    hub_score_stored(hub, score->game_id, score->entry.rank, clock_now_us());
}

static void on_fetched_scores(void *hub, const ScoreList *scores)
{
    hub_scores_fetched(hub, scores, clock_now_us());
}

static bool open_store(Server *server, Problem *problem)
{
    const ServerOptions *options = server->options;
    char address[ENDPOINT_TEXT_SIZE];
    endpoint_host(&server->listener.first, address);
    StoreConfig config = {.folder = server->folder,
                          .address = endpoint_is_wildcard(&server->listener.first) ? "" : address,
                          .port = endpoint_port(&server->listener.first),
                          .score_of_save = hub_score_of_save};
    if (data_folder_prepare(options->data, server->folder, problem))
        server->store = store_open(&config, problem);
    store_worker_init(
        &server->worker, &server->loop, server->store,
        (StoreEvents){server->hub, on_wrote, on_replaced, on_stored_score, on_fetched_scores});
    if (server->store &&
        (options->is_private || store_restore_rooms(server->store, restore_room, server, problem)))
        return true;
    if (!options->attached)
        return false;
    /* Somebody who only wants to play should get to, and is told that nothing is kept. */
    server->worker.store = NULL;
    hub_storage_report(server->hub, problem->text, clock_now_us());
    return true;
}

static void announce(const Server *server)
{
    char address[ENDPOINT_TEXT_SIZE];
    endpoint_text(&server->listener.first, address);
    if (server->options->attached && server->config.key)
        printf("key %s\n", server->key);
    if (server->options->attached)
        printf("pin %s\n", server->pin);
    printf("listening on %s\n", address);
    if (!server->options->attached && server->config.key)
        printf("Players need the key in %s: pacmates join KEY@HOST:%d\n", server->key_path,
               endpoint_port(&server->listener.first));
    if (!server->options->attached && !server->listener.beyond_loopback)
        puts("Only this machine can connect. To let friends in, add --listen any.");
    fflush(stdout);
}

static bool start(Server *server, Problem *problem)
{
    const ServerOptions *options = server->options;
    const HubPorts ports = {server,      connection_send, connection_close, port_log,
                            port_random, port_save_room,  port_store_score, port_fetch_scores};
    int max_lingering = fit_to_descriptors(server);
    if (!maze_file_load(options, &server->maze_file, problem))
        return false;
    if (server->maze_file.grid.tiles)
        server->config.maze_file = &server->maze_file;
    /* The port comes first: it decides which saved rooms are this server's. */
    if (!listener_open(&server->listener, &server->loop, options->listen, options->port,
                       &server->connections, problem) ||
        !choose_key(server, problem) || !choose_certificate(server, problem))
        return false;
    server->hub = hub_new(&server->config, &ports, clock_now_us());
    if (!watch_for_stop(server, problem) || !open_store(server, problem))
        return false;
    connections_init(&server->connections, &server->loop, server->hub, server->tls, max_lingering);
    uv_timer_init(&server->loop, &server->hub_timer);
    uv_prepare_init(&server->loop, &server->before_poll);
    server->hub_timer.data = server->before_poll.data = server;
    server->timer_set_for_us = HUB_NEVER;
    uv_prepare_start(&server->before_poll, follow_hub_deadline);
    announce(server);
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
    signal(SIGPIPE, SIG_IGN);
    umask(S_IRWXG | S_IRWXO); /* saved rooms hold tokens */
    Server *server = alloc_zeroed(1, sizeof *server);
    server->options = options;
    server->config = options->hub;
    /* Nobody else wants a solo player's seat, however long its client is suspended. */
    server->config.seat_hold_ms = options->is_private ? INT32_MAX : SEAT_HOLD_MS;
    server->log.quiet = options->attached;
    int error = uv_loop_init(&server->loop);
    if (error) {
        free(server);
        return problem_set(problem, "Can't start: %s.", uv_strerror(error));
    }

    bool succeeded = start(server, problem);
    if (succeeded)
        uv_run(&server->loop, UV_RUN_DEFAULT);
    succeeded = succeeded && store_worker_finish(&server->worker, problem);

    uv_walk(&server->loop, close_handle, NULL);
    uv_run(&server->loop, UV_RUN_DEFAULT);
    uv_loop_close(&server->loop);
    store_close(server->store);
    if (server->hub)
        hub_free(server->hub);
    connections_free(&server->connections);
    tls_context_free(server->tls);
    maze_free(&server->maze_file);
    free(server);
    return succeeded;
}
