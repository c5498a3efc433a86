#include "server/app/storage.h"

#include "server/app/data_folder.h"
#include "server/net/clock.h"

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
    hub_storage_report(hub, problem, clock_now_us());
}

static void on_replaced(void *hub)
{
    hub_storage_replaced(hub, clock_now_us());
}

static void on_stored_score(void *hub, const GameScore *score)
{
    hub_score_stored(hub, score, clock_now_us());
}

static void on_found_standings(void *hub, const GameScore *score)
{
    hub_standings_found(hub, score, clock_now_us());
}

static void on_fetched_scores(void *hub, const ScoreList *scores)
{
    hub_scores_fetched(hub, scores, clock_now_us());
}

bool storage_open(Storage *storage, uv_loop_t *loop, Hub *hub, const ServerOptions *options,
                  const Endpoint *listening, Log *log, Problem *problem)
{
    char address[ENDPOINT_TEXT_SIZE];
    endpoint_host(listening, address);
    StoreConfig config = {.folder = storage->folder,
                          .address = endpoint_is_wildcard(listening) ? "" : address,
                          .port = endpoint_port(listening),
                          .score_of_save = hub_score_of_save};
    if (data_folder_prepare(options->data, storage->folder, problem))
        storage->store = store_open(&config, problem);
    store_worker_init(&storage->worker, loop, storage->store,
                      (StoreEvents){hub, on_wrote, on_replaced, on_stored_score, on_found_standings,
                                    on_fetched_scores});
    if (storage->store &&
        (options->is_private ||
         store_restore_rooms(storage->store, restore_room, &(Restorer){hub, log}, problem)))
        return true;
    if (!options->attached)
        return false;
    /* Somebody who only wants to play should get to, and is told that nothing is kept. */
    storage->worker.store = NULL;
    hub_storage_report(hub, problem->text, clock_now_us());
    return true;
}
