/* A room as the server last described it. It applies no rules, and lets in no position that is
 * off the maze. */
#pragma once

#include <stdint.h>

#include "common/base/problem.h"
#include "protocol/server_message.h"

enum { KEPT_CHAT_LINES = 12, KEPT_POPUPS = 8 };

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
    int64_t until_ms;
} Popup;

typedef struct {
    Callout kind;
    int64_t until_ms;
} Shout;

/* A zeroed Mirror is ready for a welcome. */
typedef struct {
    Welcome welcome; /* without its token */
    Snapshot room;   /* the last snapshot, with every later tick applied to its state and maze */
    PlanList plans;  /* owned; the newest since the last snapshot */
    int food_left;
    int power_span_ticks; /* how long the present cookie lasts in all */
    int64_t state_at_ms;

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
/* The next taken seat after `id`, going round. */
int mirror_next_player(const Mirror *mirror, int id);
const char *mirror_name(const Mirror *mirror, int id);
/* People with a seat, apart from this client's own. */
int mirror_other_people(const Mirror *mirror);
bool mirror_is_leader(const Mirror *mirror);
/* In the lobby or at the results, where `ready` and `settings` count. */
bool mirror_is_between_games(const Mirror *mirror);
int64_t mirror_ticks_to_ms(const Mirror *mirror, int ticks);
