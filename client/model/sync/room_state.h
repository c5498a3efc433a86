/* A room as the server last described it. It applies no rules, and lets in no position that is
 * off the maze. */
#pragma once

#include <stdint.h>

#include "client/model/profile/progress.h"
#include "common/base/problem.h"
#include "protocol/server_message.h"

enum { KEPT_CHAT_LINES = 12, KEPT_POPUPS = 16, KEPT_MUTES = 16 };

typedef enum { REMARK_NOTICE, REMARK_ALERT, REMARK_CHAT } RemarkKind;

typedef struct {
    RemarkKind kind;
    int speaker; /* or NOBODY */
    int64_t at_ms;
    char text[NAME_SIZE + CHAT_SIZE + 2]; /* empty until something is said */
} Remark;

/* An event that is marked for a moment where it happened. */
typedef struct {
    GameEvent event;
    int64_t at_ms, until_ms;
} Popup;

/* The bubble over a player: a person's callout, or a bot's own words. */
typedef struct {
    Callout kind; /* CALLOUT_COUNT for a bot's words */
    char text[NAME_SIZE];
    int64_t at_ms, until_ms;
} ActiveCallout;

/* The days in a row on which this person has played the daily, up to the one that is shown. */
typedef struct {
    int day;
    int days_before; /* in a row, ending with the day before */
    bool played;     /* on that day itself */
} Streak;

static inline int streak_length(const Streak *streak)
{
    return streak->days_before + streak->played;
}

/* A zeroed RoomState is ready for a welcome. */
typedef struct {
    Welcome welcome;   /* without its token */
    Snapshot snapshot; /* the last snapshot, with every later tick applied to its state and maze */
    PlanList plans;    /* owned; the newest since the last snapshot */
    int food_left;
    int power_span_ticks;  /* how long the present cookie lasts in all */
    bool frozen, shielded; /* by a power-up that still works */
    int64_t state_at_ms;
    int64_t phase_at_ms;               /* when the phase began */
    int64_t popup_count;               /* of all that there have been */
    Progress earned;                   /* on the stages that this client's player was there for */
    bool finished_daily;               /* its player was in the daily whose results are shown */
    Streak streak;                     /* the caller sets it */
    bool shares_keyboard[MAX_PLAYERS]; /* by id; the caller sets it */

    char muted[KEPT_MUTES][NAME_SIZE]; /* names, the newest first; the rest are empty */

    Remark headline;                     /* the newest remark of any kind */
    Remark chat[KEPT_CHAT_LINES];        /* newest first */
    Popup popups[KEPT_POPUPS];           /* newest first */
    ActiveCallout callouts[MAX_PLAYERS]; /* by id */
} RoomState;

/* False, with nothing changed, if the message contradicts the earlier ones. */
bool room_state_apply(RoomState *room, const ServerMessage *message, int64_t now_ms,
                      Problem *problem);
/* Makes a headline of the client's own. */
void room_state_remark(RoomState *room, RemarkKind kind, int64_t now_ms, const char *format, ...)
    PRINTF_LIKE(4);
/* The chat and the calls of somebody who is muted are dropped. Muting also clears their chat. */
void room_state_toggle_mute(RoomState *room, const char *name);
bool room_state_is_muted(const RoomState *room, const char *name);
/* Leaves it zeroed. */
void room_state_free(RoomState *room);

/* Until this is true, the snapshot means nothing. */
bool room_state_has_room(const RoomState *room);
/* These two return NULL for an empty seat and for NOBODY. */
const WireActor *room_state_player(const RoomState *room, int id);
const RosterEntry *room_state_seat(const RoomState *room, int id);
/* The player whom this client steers, or NULL. */
static inline const WireActor *room_state_own_player(const RoomState *room)
{
    return room_state_player(room, room->welcome.id);
}
/* The tile whose centre is nearest, which in a tunnel may be at its other end. */
Point room_state_tile_of(const RoomState *room, const WireActor *actor);
/* The next taken seat after `id`, going round. */
int room_state_next_player(const RoomState *room, int id);
const char *room_state_name(const RoomState *room, int id);
/* Whether the seat is played at this keyboard, by its first player or its second. */
bool room_state_is_own(const RoomState *room, int id);
bool room_state_is_shared(const RoomState *room); /* by two players at this keyboard */
/* People with a seat, and the same without those at this keyboard. */
int room_state_count_people(const RoomState *room);
int room_state_other_people(const RoomState *room);
/* How many bots those settings bring. A mode that takes two gives a lone player one unasked. */
int room_state_count_bots(const RoomState *room, const RoomSettings *settings);
/* Bots make way for people. */
bool room_state_has_free_seat(const RoomState *room);
bool room_state_is_leader(const RoomState *room);
/* In the lobby or at the results, where `ready` and `settings` count. */
bool room_state_is_between_games(const RoomState *room);
/* The stage that is shown, or NULL unless this is a journey. */
const StagePlan *room_state_stage(const RoomState *room);
/* Stands for the people, the number of bots and the difficulty, whatever the order of the seats. */
uint32_t room_state_team(const RoomState *room);
/* The stage that has just been cleared was its world's last. */
bool room_state_has_won_world(const RoomState *room);
int64_t room_state_ticks_to_ms(const RoomState *room, int ticks);
/* One line to paste to friends. It is empty unless the results of a daily game are shown. */
Phrase room_state_daily_result(const RoomState *room);
