#include "server/app/server.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "common/base/alloc.h"
#include "common/system/platform.h"
#include "server/app/data_folder.h"
#include "server/app/descriptors.h"
#include "server/app/hub_timer.h"
#include "server/app/log.h"
#include "server/app/maze_file.h"
#include "server/app/reach.h"
#include "server/app/secrets.h"
#include "server/app/stop_requests.h"
#include "server/app/storage.h"
#include "server/net/control.h"
#include "server/net/listener.h"

typedef struct {
    const ServerOptions *options;
    HubConfig config;
    uv_loop_t loop;
    Log log;
    MazeFiles maze_files;
    Secrets secrets;
    Hub *hub;
    HubTimer hub_timer;
    StoreWorker storage;
    Listener listener;
    Connections connections;
    Reach reach;
    Control control;
    StopRequests stop_requests;
    bool stopping;
} Server;

static void on_log(void *context, const char *line)
{
    log_event(&((Server *)context)->log, line);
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
        store_worker_ask(&server->storage, request);
}

static int64_t on_unix_time(void *context)
{
    (void)context;
    return time(NULL);
}

/* After this, only goodbyes and the last write keep the loop going. */
static void stop(void *context, ShutdownKind kind, const char *cause)
{
    Server *server = context;
    if (server->stopping)
        return;
    server->stopping = true;
    store_announce_stop(server->storage.store);
    Problem event;
    problem_set(&event, "stopping: %s", cause);
    log_event(&server->log, event.text);
    control_close(&server->control);
    listener_close(&server->listener);
    reach_stop(&server->reach);
    hub_timer_stop(&server->hub_timer);
    hub_shutdown(server->hub, server->options->is_private ? SHUTDOWN_FOR_GOOD : kind,
                 platform_now_us());
    store_worker_stop(&server->storage);
}

static void answer_owner(void *context, const char *request, Buffer *reply)
{
    Server *server = context;
    if (strcmp(request, INVITES_REQUEST) == 0)
        reach_write_invites(&server->reach, reply);
}

/* A private server is its parent's alone, so it leaves nothing in the data folder for others. */
static void open_doors(Server *server)
{
    const ServerOptions *options = server->options;
    const Endpoints *listening = &server->listener.bound;
    char folder[PATH_MAX];
    Problem reason;
    bool has_folder = !options->is_private && data_folder_name(options->data, folder, &reason);
    server->control = (Control){.context = server, .answer = answer_owner};
    if (has_folder &&
        !control_open(&server->control, &server->loop, folder, &listening->items[0], &reason)) {
        Problem event;
        problem_set(&event, "--invite will not find this server: %s", reason.text);
        log_event(&server->log, event.text);
    }
    server->reach = (Reach){.options = options,
                            .secrets = &server->secrets,
                            .listening = listening,
                            .log = &server->log};
    reach_start(&server->reach, &server->loop, server->hub, has_folder ? folder : NULL);
    if (options->announce)
        server->connections.neighbourhood = &server->reach.networks;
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
}

static void print_start(const Server *server)
{
    const Endpoints *listening = &server->listener.bound;
    char address[ENDPOINT_TEXT_SIZE];
    endpoint_text(&listening->items[0], address);
    printf("listening on %s\n", address);
    if (!server->options->attached) {
        if (server->secrets.key[0])
            printf("Players need the key in %s.\n", server->secrets.key_path);
        if (endpoints_are_loopback(listening))
            puts("Only this machine can connect. To let friends in, add --listen any.");
        printf("For the line that players join with, run pacmates-server --invite%s.\n",
               server->options->data ? " with the same --data" : "");
    }
    fflush(stdout);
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
                                    .unix_time = on_unix_time};
    int max_lingering = descriptors_share_out(&server->config, &server->log);
    /* The port comes before the store: it decides which saved rooms are this server's. */
    if (!maze_files_load(&server->maze_files, options, &server->log, problem) ||
        !listener_open(&server->listener, loop, options->listen, options->port,
                       &server->connections, problem) ||
        !secrets_load(secrets, options, listening, problem))
        return false;
    server->config.files = server->maze_files.files;
    server->config.file_count = server->maze_files.count;
    server->config.key = secrets->key[0] ? secrets->key : NULL;
    server->config.host_key = secrets->host_key[0] ? secrets->host_key : NULL;
    server->hub = hub_new(&server->config, &callbacks, platform_now_us());
    server->stop_requests = (StopRequests){.context = server, .stop = stop};
    if (!stop_requests_watch(&server->stop_requests, loop, options->attached, problem) ||
        !storage_open(&server->storage, loop, server->hub, options, &listening->items[0],
                      &server->log, problem))
        return false;
    connections_init(&server->connections, loop, server->hub, secrets->tls, max_lingering);
    hub_timer_start(&server->hub_timer, loop, server->hub);
    print_secrets(server);
    open_doors(server);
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
    stop_requests_name_sudden_ends();
    Server *server = alloc_zeroed(1, sizeof *server);
    server->options = options;
    server->config = options->hub;
    /* Nobody else wants a solo player's seat, however long its client is suspended. */
    server->config.seat_hold_ms = options->is_private ? INT32_MAX : SEAT_HOLD_MS;
    server->config.free_pauses = options->is_private;
    server->log.quiet = options->attached;
    int error = uv_loop_init(&server->loop);
    if (error) {
        free(server);
        return problem_set(problem, "Can't start: %s.", uv_strerror(error));
    }

    bool succeeded = start(server, problem);
    if (succeeded)
        uv_run(&server->loop, UV_RUN_DEFAULT);
    succeeded = succeeded && store_worker_finish(&server->storage, problem);

    uv_walk(&server->loop, close_handle, NULL);
    uv_run(&server->loop, UV_RUN_DEFAULT);
    uv_loop_close(&server->loop);
    reach_finish(&server->reach);
    if (server->hub)
        hub_free(server->hub);
    connections_free(&server->connections);
    secrets_free(&server->secrets);
    maze_files_free(&server->maze_files);
    free(server);
    return succeeded;
}
