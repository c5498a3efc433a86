/* What a player can call out to the team. Bots act on it too. */
#pragma once

#include "common/terms/rows.h"

/* The columns are: id, word, what teammates see, and for an order what the panel says of a bot that
 * is under it. An order lasts until the next. The keys and the sounds follow the order of the rows.
 */
// clang-format off
#define CALLOUTS(ROW) \
    ROW(CALLOUT_HELP,   help,   "help!",       "") \
    ROW(CALLOUT_COOKIE, cookie, "cookie now!", "") \
    ROW(CALLOUT_WAIT,   wait,   "wait!",       "") \
    ROW(CALLOUT_FOLLOW, follow, "with me!",    "follows") \
    ROW(CALLOUT_GUARD,  guard,  "to a cookie!", "cookie") \
    ROW(CALLOUT_HOLD,   hold,   "hold!",       "holds") \
    ROW(CALLOUT_GO,     go,     "go!",         "")
// clang-format on

typedef enum { CALLOUTS(ROW_ID) CALLOUT_COUNT } Callout;

extern const char *const callout_names[CALLOUT_COUNT];
extern const char *const callout_phrases[CALLOUT_COUNT];
extern const char *const callout_duties[CALLOUT_COUNT];
