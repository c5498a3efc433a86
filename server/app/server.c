#include "server/app/server.h"

#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include "common/base/alloc.h"
#include "server/app/descriptors.h"
#include "server/app/hub_timer.h"
#include "server/app/invites.h"
#include "server/app/log.h"
#include "server/app/maze_file.h"
#include "server/app/secrets.h"
#include "server/app/stop_requests.h"
#include "server/app/storage.h"
#include "server/net/announcer.h"
#include "server/net/clock.h"
#include "server/net/listener.h"
#include "server/net/router.h"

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
    Announcer announcer;
    Router *router;
    StopRequests stop_requests;
    bool stopping;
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
        store_worker_save_room(&server->storage, name, json);
}

static void port_store_score(void *context, const GameScore *score)
{
    store_worker_store_score(&((Server *)context)->storage, score);
}

static void port_find_standings(void *context, const GameScore *score)
{
    store_worker_find_standings(&((Server *)context)->storage, score);
}

static int64_t port_unix_time(void *context)
{
    (void)context;
    return time(NULL);
}

static void port_fetch_scores(void *context, int page)
{
    store_worker_fetch_scores(&((Server *)context)->storage, page);
}

/* After this, only goodbyes and the last write keep the loop going. */
static void stop(void *context, ShutdownKind kind)
{
    Server *server = context;
    if (server->stopping)
        return;
    server->stopping = true;
    log_event(&server->log, "stopping");
    store_announce_stop(server->storage.store);
    listener_close(&server->listener);
    announcer_stop(&server->announcer);
    router_stop(server->router);
    hub_timer_stop(&server->hub_timer);
    hub_shutdown(server->hub, server->options->is_private ? SHUTDOWN_FOR_GOOD : kind,
                 clock_now_us());
    store_worker_stop(&server->storage);
}

/* Only a parent is told the key. What any other server prints may end up in a log. */
static void print_start(const Server *server)
{
    const Secrets *secrets = &server->secrets;
    const Endpoints *listening = &server->listener.bound;
    if (server->options->attached) {
        if (secrets->key[0])
            printf("key %s\n", secrets->key);
        printf("pin %s\n", secrets->pin);
        invites_print(INVITES_FOR_PARENT, secrets, listening);
    }
    char address[ENDPOINT_TEXT_SIZE];
    endpoint_text(&listening->items[0], address);
    printf("listening on %s\n", address);
    if (!server->options->attached) {
        if (secrets->key[0])
            printf("Players need the key in %s.\n", secrets->key_path);
        if (endpoints_are_loopback(listening))
            puts("Only this machine can connect. To let friends in, add --listen any.");
        puts("For the line that players join with, run the same command with --invite.");
    }
    fflush(stdout);
}

static void print_router_news(void *context, const Endpoint *outside, const char *sentence)
{
    Server *server = context;
    char address[ENDPOINT_TEXT_SIZE] = "";
    Problem event;
    if (outside)
        endpoint_text(outside, address);
    problem_set(&event, "router: %s%s", outside ? "friends outside reach " : sentence, address);
    log_event(&server->log, event.text);
    if (!server->options->attached)
        return;
    if (outside)
        invites_print_outside(INVITES_FOR_PARENT, &server->secrets, outside);
    else
        printf("router %s\n", sentence);
    fflush(stdout);
}

static bool start(Server *server, Problem *problem)
{
    const ServerOptions *options = server->options;
    const Endpoints *listening = &server->listener.bound;
    Secrets *secrets = &server->secrets;
    uv_loop_t *loop = &server->loop;
    const HubPorts ports = {.context = server,
                            .send = connection_send,
                            .close = connection_close,
                            .log = port_log,
                            .random = port_random,
                            .save_room = port_save_room,
                            .store_score = port_store_score,
                            .fetch_scores = port_fetch_scores,
                            .find_standings = port_find_standings,
                            .unix_time = port_unix_time};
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
    server->hub = hub_new(&server->config, &ports, clock_now_us());
    server->stop_requests = (StopRequests){.context = server, .stop = stop};
    if (!stop_requests_watch(&server->stop_requests, loop, options->attached, problem) ||
        !storage_open(&server->storage, loop, server->hub, options, &listening->items[0],
                      &server->log, problem))
        return false;
    connections_init(&server->connections, loop, server->hub, secrets->tls, max_lingering);
    hub_timer_start(&server->hub_timer, loop, server->hub);
    if (options->announce) {
        announcer_start(&server->announcer, loop, server->hub, listening, secrets->pin,
                        server->config.key != NULL);
        server->connections.neighbourhood = &server->announcer.networks;
    }
    if (options->internet)
        server->router = router_start(loop, listening, print_router_news, server);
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
    router_finish(server->router);
    if (server->hub)
        hub_free(server->hub);
    connections_free(&server->connections);
    secrets_free(&server->secrets);
    maze_files_free(&server->maze_files);
    free(server);
    return succeeded;
}
