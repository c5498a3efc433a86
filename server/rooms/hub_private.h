/* The hub as the other files of this folder see it. */
#pragma once

#include <sys/queue.h>

#include "common/base/buffer.h"
#include "common/base/problem.h"
#include "server/rooms/addresses.h"
#include "server/rooms/catalog.h"
#include "server/rooms/hub.h"
#include "server/rooms/policy.h"
#include "server/rooms/ticker.h"

typedef struct Room Room;

struct Hub {
    HubConfig config;
    HubPorts ports;
    int64_t started_us, now_us, now_ms;
    Catalog catalog;
    Search *search;
    Addresses addresses;
    LIST_HEAD(, Session) sessions;
    int client_count;
    /* Rooms and sessions are only marked as ended where that happens, and freed by the sweep
     * or by hub_closed, so no loop over them loses its footing. */
    TAILQ_HEAD(, Room) rooms;
    int room_count;
    int last_save_turn;
    Ticker ticker;
    Room *next_to_tick; /* NULL between ticks */
    int rooms_ticked;   /* so far in this tick */
    int64_t last_sweep_ms, next_sweep_ms;
    bool fetching_scores;
    char storage_problem[SENTENCE_SIZE];
    Buffer tick_line, snapshot_line, plans_line, other_line; /* scratch */
};

void hub_log(Hub *hub, const char *format, ...) PRINTF_LIKE(2);

/* Has the sweep look at every room and session again, no later than about this time. */
void hub_sweep_by(Hub *hub, int64_t at_ms);
/* Whether the time has come; if not, there will be a sweep when it has. */
bool hub_is_due(Hub *hub, int64_t at_ms);

/* Fills `text` with random hex digits. */
void hub_make_secret(Hub *hub, char *text, size_t size);
/* Takes the same time wherever they differ. */
bool secrets_match(const char *given, const char *secret);

Room *hub_find_room(const Hub *hub, const char *name);
