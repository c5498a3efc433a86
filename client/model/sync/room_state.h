/* A room as the server last described it. It applies no rules, and lets in no position that is
 * off the maze. */
#pragma once

#include <stdint.h>

#include "client/model/profile/progress.h"
#include "common/base/problem.h"
#include "protocol/server_message.h"

enum { KEPT_CHAT_LINES = 12, KEPT_POPUPS = 16 };

typedef enum { REMARK_NOTICE, REMARK_ALERT, REMARK_CHAT } RemarkKind;

typedef struct {
    RemarkKind kind;
    int speaker; /* or NOBODY */
    int64_t at_ms;
    char text[NAME_SIZE + CHAT_SIZE + 2]; /* empty until something is said */
} Remark;

/* An event that is marked for a moment where it happened. */
typedef struct {
    WireEvent event;
    int64_t at_ms, until_ms;
} Popup;

typedef struct {
    Callout kind;
    int64_t at_ms, until_ms;
} Shout;

/* A zeroed Mirror is ready for a welcome. */
typedef struct {
    Welcome welcome; /* without its token */
    Snapshot room;   /* the last snapshot, with every later tick applied to its state and maze */
    PlanList plans;  /* owned; the newest since the last snapshot */
    int food_left;
    int power_span_ticks;  /* how long the present cookie lasts in all */
    bool frozen, shielded; /* by a power-up that still works */
    int64_t state_at_ms;
    int64_t phase_at_ms;               /* when the phase began */
    int64_t popup_count;               /* of all that there have been */
    Progress earned;                   /* on the stages that this client's player was there for */
    bool shares_keyboard[MAX_PLAYERS]; /* by id; the caller sets it */

    Remark headline;              /* the newest remark of any kind */
    Remark chat[KEPT_CHAT_LINES]; /* newest first */
    Popup popups[KEPT_POPUPS];    /* newest first */
    Shout shouts[MAX_PLAYERS];    /* by id */
} Mirror;

extern const char *const callout_phrases[CALLOUT_WAIT + 1];

/* False, with nothing changed, if the message contradicts the earlier ones. */
bool mirror_apply(Mirror *mirror, const ServerMessage *message, int64_t now_ms, Problem *problem);
/* Makes a headline of the client's own. */
void mirror_remark(Mirror *mirror, RemarkKind kind, int64_t now_ms, const char *format, ...)
    PRINTF_LIKE(4);
/* Leaves it zeroed. */
void mirror_free(Mirror *mirror);

/* Until this is true, `room` means nothing. */
bool mirror_has_room(const Mirror *mirror);
/* These two return NULL for an empty seat and for NOBODY. */
const WireActor *mirror_player(const Mirror *mirror, int id);
const RosterEntry *mirror_seat(const Mirror *mirror, int id);
/* The tile whose centre is nearest, which in a tunnel may be at its other end. */
Point mirror_tile_of(const Mirror *mirror, const WireActor *actor);
/* The next taken seat after `id`, going round. */
int mirror_next_player(const Mirror *mirror, int id);
const char *mirror_name(const Mirror *mirror, int id);
/* Whether the seat is played at this keyboard, by its first player or its second. */
bool mirror_is_own(const Mirror *mirror, int id);
bool mirror_is_shared(const Mirror *mirror); /* by two players at this keyboard */
/* People with a seat, apart from those at this keyboard. */
int mirror_other_people(const Mirror *mirror);
/* How many bots those settings bring. A mode that takes two gives a lone player one unasked. */
int mirror_count_bots(const Mirror *mirror, const RoomSettings *settings);
/* Bots make way for people. */
bool mirror_has_free_seat(const Mirror *mirror);
bool mirror_is_leader(const Mirror *mirror);
/* In the lobby or at the results, where `ready` and `settings` count. */
bool mirror_is_between_games(const Mirror *mirror);
/* The stage that is shown, or NULL unless this is a journey. */
const JourneyStage *mirror_stage(const Mirror *mirror);
/* The stage that has just been cleared was its world's last. */
bool mirror_has_won_world(const Mirror *mirror);
int64_t mirror_ticks_to_ms(const Mirror *mirror, int ticks);
