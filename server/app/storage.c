#include "server/app/storage.h"

#include "common/system/platform.h"
#include "server/app/data_folder.h"
#include "server/store/journals.h"

typedef struct {
    Hub *hub;
    Log *log;
} Restorer;

static bool restore_room(void *context, const char *name, const char *json, size_t length)
{
    Restorer *restorer = context;
    Problem reason;
    Problem event;
    if (hub_restore_room(restorer->hub, json, length, &reason))
        return true;
    problem_set(&event, "room \"%s\": its save can't be read: %s", name, reason.text);
    log_event(restorer->log, event.text);
    return false;
}

static void on_wrote(void *hub, const char *problem)
{
    hub_storage_report(hub, problem, platform_now_us());
}

static void on_replaced(void *hub)
{
    hub_storage_replaced(hub, platform_now_us());
}

static void on_replied(void *hub, const StoreReply *reply)
{
    hub_store_replied(hub, reply, platform_now_us());
}

bool storage_open(StoreWorker *worker, uv_loop_t *loop, Hub *hub, const ServerOptions *options,
                  const Endpoint *listening, Log *log, Problem *problem)
{
    char folder[PATH_MAX];
    char address[ENDPOINT_TEXT_SIZE];
    endpoint_host(listening, address);
    StoreConfig config = {.folder = folder,
                          .address = endpoint_is_wildcard(listening) ? "" : address,
                          .port = endpoint_port(listening),
                          .read_only = options->read_only,
                          .score_of_save = hub_score_of_save};
    Store *store =
        data_folder_name(options->data, folder, problem) ? store_open(&config, problem) : NULL;
    store_worker_init(worker, loop, store, (StoreEvents){hub, on_replaced, on_wrote, on_replied});
    if (store && store_kept_stray_wal(store))
        log_event(log, "storage: pacmates.db-wal was another database's, so it was not used, and "
                       "is now pacmates.db" STRAY_WAL_SUFFIX);
    if (store && (options->is_private ||
                  store_restore_rooms(store, restore_room, &(Restorer){hub, log}, problem)))
        return true;
    store_close(store);
    worker->store = NULL;
    /* Somebody who only wants to play should get to, and is told that nothing is kept. */
    if (options->attached)
        hub_storage_report(hub, problem->text, platform_now_us());
    return options->attached;
}
