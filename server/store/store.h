/* High scores and saved rooms, in SQLite. Every call blocks, so a running server makes them off
 * its loop, one at a time. Several servers may share one file. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

#include "common/base/problem.h"
#include "protocol/reports.h"

enum { SAVED_ROOM_LIFE_S = 15 * 60 };

typedef struct Store Store;

/* Saved rooms belong to a port. A file that is damaged, foreign or newer is left as it is. */
Store *store_open(const char *folder, int port, Problem *problem);
void store_close(Store *store);

typedef void SavedRoomVisitor(void *context, const char *name, const char *json, size_t length);
bool store_visit_rooms(Store *store, SavedRoomVisitor *visit, void *context, Problem *problem);

typedef struct StoreWrite {
    struct StoreWrite *next;
    enum { WRITE_ROOM, WRITE_ROOM_GONE, WRITE_SCORE } kind;
    char key[ROOM_SIZE]; /* the room's name, or the game's id */
    char *json;
    ScoreEntry *score; /* writing sets its rank */
} StoreWrite;

/* All of the list, in order, or none of it. */
bool store_write(Store *store, StoreWrite *writes, Problem *problem);

/* The best of each maze, difficulty and team size. The caller frees `list->scores`. */
bool store_best_scores(Store *store, ScoreList *list, Problem *problem);
