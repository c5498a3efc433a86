/* All the rooms of one server. The hub knows no sockets, files or clocks: it is told what
 * happened and what time it is, and acts through its ports. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "common/base/problem.h"
#include "protocol/reports.h"

#define HUB_NEVER INT64_MAX

enum { GAME_ID_SIZE = 32 + 1 };

typedef struct Hub Hub;
typedef struct Session Session;

typedef struct {
    const char *maze; /* a name or a file for every level, or NULL to let rooms choose */
    const char *key;  /* demanded of every client, or NULL; must outlive the hub */
    bool seeded;
    uint64_t seed;
    int lives;
    int64_t seat_hold_ms;
    bool hosted; /* by a client, which has lost its token if it starts the server again */
    int max_clients, max_rooms;
    int max_per_address; /* 0 turns off every limit by address */
} HubConfig;

/* No port may call back into the hub before it returns. Each copies what it keeps. */
typedef struct {
    void *context;
    /* Takes all the bytes, and returns how many now wait for this peer. */
    size_t (*send)(void *link, const char *bytes, size_t length);
    /* Delivers what was sent, ends the connection, and later calls hub_closed. */
    void (*close)(void *link);
    void (*log)(void *context, const char *line);
    void (*random)(void *context, void *bytes, size_t length);
    /* `json` is NULL when the room is gone. */
    void (*save_room)(void *context, const char *name, const char *json);
    /* Answered by hub_score_stored. */
    void (*store_score)(void *context, const char *game_id, const ScoreEntry *entry);
    /* Answered by hub_scores_fetched. */
    void (*fetch_scores)(void *context);
} HubPorts;

/* NULL if the maze can't be played. Times are microseconds on any steady clock. */
Hub *hub_new(const HubConfig *config, const HubPorts *ports, int64_t now_us, Problem *problem);
/* Every session must have been through hub_closed. */
void hub_free(Hub *hub);

/* `address` is what limits count by. The session lives until hub_closed, even if it is refused. */
Session *hub_open(Hub *hub, void *link, const char *address, int64_t now_us);
void hub_receive(Session *session, const char *bytes, size_t length, int64_t now_us);
/* Whether it is worth keeping although its peer has finished sending. The hub will close it. */
bool hub_owes_answer(const Session *session);
void hub_closed(Session *session, int64_t now_us);

/* When hub_advance next has work. Any call into the hub can change it. */
int64_t hub_deadline_us(const Hub *hub);
/* Does a slice of the work that is due. If the deadline is then still past, let input in and
 * call again: a key should not wait for every other room's tick. */
void hub_advance(Hub *hub, int64_t now_us);
/* How long that call took, for the status report. */
void hub_note_work(Hub *hub, int64_t duration_us);

/* Brings back what save_room was given. `json` has a NUL at `length`. */
bool hub_restore_room(Hub *hub, const char *json, size_t length, Problem *problem);
void hub_score_stored(Hub *hub, const char *game_id, int rank, int64_t now_us);
/* `scores` is NULL if they could not be read. */
void hub_scores_fetched(Hub *hub, const ScoreList *scores, int64_t now_us);
/* After each write: what went wrong, or NULL. */
void hub_storage_report(Hub *hub, const char *problem, int64_t now_us);

typedef enum {
    SHUTDOWN_TO_RESUME, /* saves the rooms, and clients will retry */
    SHUTDOWN_FOR_GOOD,  /* stores their scores and forgets them */
} ShutdownKind;

/* Closes every session. */
void hub_shutdown(Hub *hub, ShutdownKind kind, int64_t now_us);
