/* A room: four seats, their game, and the stages around it. */
#pragma once

#include "server/game/bots.h"
#include "server/game/game.h"
#include "server/rooms/session.h"

enum { TOKEN_SIZE = 32 + 1, MAX_BARS = 8 };

typedef enum { SEAT_FREE, SEAT_PERSON, SEAT_BOT } SeatKind;

typedef struct {
    SeatKind kind;
    Session *session; /* NULL while it is held for a person */
    int64_t last_key_ms, held_until_ms;
    Allowance pauses; /* the seat's, so that joining again brings no more */
    int arrival;      /* the lowest leads */
    bool ready;
    bool goes_by_name; /* until it is taken back after a hosted server's restart */
    char token[TOKEN_SIZE];
    char name[NAME_SIZE];
    char credit[NAME_SIZE]; /* who played here in this game, for the score, even if they left */
} Seat;

/* Keeps somebody who was kicked from walking straight back in. */
typedef struct {
    int64_t until_ms;
    bool by_name;
    char text[NAME_SIZE];
} Bar;

typedef enum {
    ROOM_LOBBY,
    ROOM_RUNNING,
    ROOM_PAUSED,
    ROOM_WAITING, /* for its people, who are all away */
    ROOM_SCORING, /* the game is over, but nobody is told until the score is safe */
    ROOM_OVER,
} RoomStage;

/* What a snapshot told, and a tick line can't. */
typedef struct {
    Phase phase;
    int level, lives;
} Headline;

struct Room {
    Hub *hub;
    TAILQ_ENTRY(Room) siblings;
    LIST_HEAD(, Session) sessions;
    RoomStage stage;
    bool changed; /* since the last snapshot */
    bool unsaved, was_saved;
    bool unlisted;
    Headline told;
    int save_turn;
    Command commands[MAX_PLAYERS]; /* for the next tick; a newer one replaces an older */
    Bots *bots;                    /* NULL without any */
    Game game;                     /* in the lobby, one that has not begun */
    int64_t stage_deadline_ms;     /* when a lobby starts or scoring gives up; else HUB_NEVER */
    int64_t heartbeat_ms, save_ms, paused_ms;
    int paused_by, spectators, rank, arrivals;
    int largest_team; /* that has played at once in this game */
    uint64_t seed;
    RoomSettings settings;
    char game_id[GAME_ID_SIZE];
    char maze_name[MAZE_NAME_SIZE];
    char name[ROOM_SIZE];
    Seat seats[MAX_PLAYERS];
    Bar *bars; /* MAX_BARS of them, from the first kick on */
};

/* An empty room in the hub's list, whose game is yet to be set up. */
Room *room_new(Hub *hub);
Room *room_open(Hub *hub, const char *name, bool unlisted);
/* Frees a room that has no sessions, and forgets what was saved of it. */
void room_close(Room *room);
void room_free(Room *room);

/* Draws every consequence of what has happened and of the time: frees seats, starts or holds
 * the game, tells clients, saves. Call it after any change; it is harmless to call again. */
void room_settle(Room *room);
void room_tick(Room *room);

void room_configure(Room *room, const RoomSettings *settings);
void room_pause(Room *room, int seat);
void room_resume(Room *room);
/* Has the score stored, which leads to room_show_result. */
void room_end_game(Room *room);
void room_show_result(Room *room, int rank);
/* Frees every seat, and keeps the score of a game that was under way. */
void room_abandon(Room *room);
void room_save(Room *room);

bool room_is_empty(const Room *room);

static inline void room_changed(Room *room)
{
    room->changed = room->unsaved = true;
}

static inline bool room_is_ticking(const Room *room)
{
    return room->stage == ROOM_RUNNING || room->stage == ROOM_SCORING;
}

static inline bool room_is_between_games(const Room *room)
{
    return room->stage == ROOM_LOBBY || room->stage == ROOM_OVER;
}
