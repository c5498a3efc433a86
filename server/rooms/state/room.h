/* What a room consists of. Each part has a file of its own that works on it, and room_update.h
 * brings them into step after any change. */
#pragma once

#include <string.h>

#include "protocol/dead_reckoning.h"
#include "server/rooms/match/pacesetter.h"
#include "server/rooms/match/seats.h"
#include "server/rooms/state/bans.h"
#include "server/rooms/state/session.h"

typedef enum {
    ROOM_LOBBY,
    ROOM_RUNNING,
    ROOM_PAUSED,
    ROOM_WAITING, /* for its people, who are all away */
    ROOM_SCORING, /* the game is over, but nobody is told until the score is safe on disk */
    ROOM_OVER,
} RoomStatus;

enum { MAX_DEPARTURES = 4 };

/* A spectator who talked and left, or a player who left again at once. It stays in the list of
 * watchers for a while, so that a kick can reach it. There is one for each address. */
typedef struct {
    Visitor visitor; /* its id is 0 for nobody */
    int seat;        /* or NOBODY */
    char address[PEER_ADDRESS_SIZE];
    int64_t until_ms;
} Departure;

/* Who is listening, and what they have been told: see broadcast.h. */
typedef struct {
    List sessions;
    int spectators;
    List knocks;         /* sessions at the door, the oldest first */
    int last_visitor_id; /* the number given to the latest spectator or knock */
    Departure departures[MAX_DEPARTURES];
    RateLimiter talk; /* of the spectators, where addresses are not limited */

    bool needs_snapshot;   /* something has changed that a tick line can't tell */
    bool watchers_changed; /* which is sent at a lower rate */
    RateLimiter snapshots, watcher_snapshots, announcements;
    int snapshot_work; /* of sending the latest to one session */
    Phase sent_phase;
    int sent_level, sent_lives, sent_layout;
    Baseline baseline;
    int64_t heartbeat_ms; /* when a silent room next shows that it is alive */
} Audience;

/* See persist.h. */
typedef struct {
    bool outdated;   /* the room has changed since its last save */
    bool exists;     /* there is a save, to be removed when the room closes */
    int turn;        /* which tick in SAVE_EVERY_TICKS it is saved at, while it ticks */
    int64_t next_ms; /* the earliest time for another, while it does not */
} SaveState;

typedef struct RoomIndex RoomIndex;

struct Room {
    Env *env;
    RoomIndex *index;
    Pacesetter *pacesetter;
    ListNode in_table, in_index, in_opener;
    char name[ROOM_SIZE];
    char key[ROOM_KEY_SIZE]; /* empty unless it is private */
    bool unlisted;
    bool is_listed_after_game; /* the one who wanted it unlisted has left */
    RoomSettings settings;
    MazeChoice brought;  /* what the settings name, if it has a board */
    PeerAddress *opener; /* which it counts against while it is abandoned; NULL after a restart */

    RoomStatus status;   /* see lifecycle.h */
    int64_t deadline_ms; /* when a lobby starts or scoring gives up; else HUB_NEVER */
    int64_t paused_ms;
    int paused_by;
    int card_ticks;   /* for which it has been shown: see card.h */
    bool tick_is_due; /* in lockstep: play has just begun, so there is nothing to ack yet */

    Seat seats[MAX_PLAYERS]; /* see members.h */
    Bans bans;
    Match match;
    Audience audience;
    SaveState save;
};

/* The snapshot may go out only at the next tick, so whoever makes it necessary pays for it now. */
static inline void room_needs_snapshot(Room *room)
{
    Audience *audience = &room->audience;
    if (!audience->needs_snapshot)
        room->env->work += (int64_t)audience->snapshot_work * (audience->sessions.count + 1);
    audience->needs_snapshot = true;
}

static inline void room_changed(Room *room)
{
    room_needs_snapshot(room);
    room->save.outdated = true;
}

static inline bool room_is_private(const Room *room)
{
    return room->key[0];
}

static inline bool room_is_ticking(const Room *room)
{
    return room->status == ROOM_RUNNING || room->status == ROOM_SCORING;
}

static inline bool room_is_between_games(const Room *room)
{
    return room->status == ROOM_LOBBY || room->status == ROOM_OVER;
}

/* NULL unless the room has that maze, or can choose it. */
static inline const MazeChoice *room_find_maze(const Room *room, ModeId mode, const char *name)
{
    return room->brought.board && strcmp(room->brought.name, name) == 0
               ? &room->brought
               : catalog_find(room->match.catalog, mode, name);
}

static inline bool room_is_empty(const Room *room)
{
    return room->audience.sessions.count == 0 && seats_count(room->seats, SEAT_PERSON) == 0;
}
