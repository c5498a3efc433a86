/* What a player can call out to the team. Bots act on it too. */
#pragma once

#include "common/terms/rows.h"

/* The last column is what teammates see. The keys and the sounds follow the order of the rows. */
// clang-format off
#define CALLOUTS(ROW) \
    ROW(CALLOUT_HELP,   help,   "help!") \
    ROW(CALLOUT_COOKIE, cookie, "cookie now!") \
    ROW(CALLOUT_WAIT,   wait,   "wait!")
// clang-format on

typedef enum { CALLOUTS(ROW_ID) CALLOUT_COUNT } Callout;

extern const char *const callout_names[CALLOUT_COUNT];
extern const char *const callout_phrases[CALLOUT_COUNT];
