/* The store's transactions. */
#include "server/store/store.h"

#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include "common/base/alloc.h"
#include "common/base/text.h"
#include "server/store/rooms.h"
#include "server/store/scores.h"

enum { PURGE_EVERY_S = 60 };

Store *store_open(const StoreConfig *config, Problem *problem)
{
    Store *store = alloc_zeroed(1, sizeof *store);
    /* The "./" keeps a folder called "file:..." from being read as a URI. */
    snprintf(store->folder, sizeof store->folder, "%s%s", *config->folder == '/' ? "" : "./",
             config->folder);
    TEXT_COPY(store->address, config->address);
    store->port = config->port;
    store->score_of_save = config->score_of_save;
    if (database_connect(store, problem))
        return store;
    free(store);
    return NULL;
}

void store_close(Store *store)
{
    if (store)
        database_disconnect(store);
    free(store);
}

bool store_was_replaced(Store *store)
{
    bool replaced = store->replaced;
    store->replaced = false;
    return replaced;
}

/* An open file goes on taking writes after it is deleted, and they are then lost with it. */
static bool follow_file(Store *store, Problem *problem)
{
    if (database_is_in_place(store))
        return true;
    database_disconnect(store);
    if (!database_connect(store, problem))
        return false;
    store->replaced = true;
    return true;
}

/* Either survives a killed process. A score should survive a power cut as well. */
static bool begin(Store *store, bool may_hold_score, Problem *problem)
{
    if (store->damaged)
        return problem_set(problem, "%s is damaged, so nothing more is written.", store->path);
    return database_run(store,
                        may_hold_score ? "PRAGMA synchronous = FULL; BEGIN IMMEDIATE"
                                       : "PRAGMA synchronous = NORMAL; BEGIN IMMEDIATE",
                        problem);
}

bool store_restore_rooms(Store *store, RoomRestorer *restore, void *context, Problem *problem)
{
    int64_t count = 0;
    if (!rooms_count_on_port(store, &count, problem))
        return false;
    return count == 0 || database_end(store,
                                      begin(store, true, problem) && rooms_adopt(store, problem) &&
                                          rooms_restore(store, restore, context, problem),
                                      problem);
}

static bool purge_is_due(const Store *store)
{
    return time(NULL) - store->last_purge_s >= PURGE_EVERY_S;
}

static bool write_one(Store *store, StoreWrite *write, Problem *problem)
{
    if (write->score)
        return (write->only_looks || scores_insert(store, write->score, problem)) &&
               scores_find_standings(store, write->score, problem);
    return write->json ? rooms_save(store, write->key, write->json, problem)
                       : rooms_forget(store, write->key, problem);
}

static bool write_all(Store *store, const List *writes, Problem *problem)
{
    bool purging = purge_is_due(store);
    bool has_score = false;
    LIST_EACH (StoreWrite, write, writes, link)
        has_score |= write->score && !write->only_looks;
    bool written = begin(store, has_score, problem) && (!purging || rooms_purge(store, problem));
    LIST_EACH (StoreWrite, write, writes, link)
        written = written && write_one(store, write, problem);
    if (!database_end(store, written, problem))
        return false;
    if (purging)
        store->last_purge_s = time(NULL);
    return true;
}

bool store_write(Store *store, const List *writes, Problem *problem)
{
    return follow_file(store, problem) && write_all(store, writes, problem) &&
           (database_is_in_place(store) ||
            problem_set(problem, "%s was deleted while it was being written.", store->path));
}

bool store_best_scores(Store *store, ScoreList *list, Problem *problem)
{
    *list = (ScoreList){0};
    if (!follow_file(store, problem))
        return false;
    /* Expired saves may hold scores. If they can't be moved now, the rest is still worth having. */
    if (purge_is_due(store))
        write_all(store, &(List){0}, problem);
    return scores_list_best(store, list, problem);
}
