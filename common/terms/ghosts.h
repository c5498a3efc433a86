/* The states that a ghost can be in, and the reasons for which it changes state. */
#pragma once

#include <stdbool.h>

#include "common/terms/rows.h"

/* What happens when a player touches the ghost. An exposed boss is harmless, and can be hurt. */
typedef enum { CONTACT_NONE, CONTACT_DEADLY, CONTACT_EDIBLE, CONTACT_EXPOSED } Contact;

/* Whether two players who have it between them are making a pincer. */
static inline bool contact_can_be_cornered(Contact contact)
{
    return contact == CONTACT_EDIBLE || contact == CONTACT_EXPOSED;
}

/* A course sends a state by its number, so a new state goes last. What each state does is in
 * server/game/ghosts/ghost_states.c. */
// clang-format off
#define GHOST_STATES(ROW) \
    ROW(GHOST_IN_BOX,    in_box,    "in box",    CONTACT_NONE,   true) \
    ROW(GHOST_WANDER,    wander,    "wander",    CONTACT_DEADLY, false) \
    ROW(GHOST_CHASE,     chase,     "chase",     CONTACT_DEADLY, false) \
    ROW(GHOST_HUNTED,    hunted,    "hunted",    CONTACT_EDIBLE, false) \
    ROW(GHOST_RETURNING, returning, "returning", CONTACT_NONE,   true) \
    ROW(GHOST_STUNNED,   stunned,   "stunned",   CONTACT_NONE,   false) \
    ROW(GHOST_WAKING,    waking,    "waking",    CONTACT_NONE,   false) \
    ROW(GHOST_STALKING,  stalking,  "stalking",  CONTACT_DEADLY, false) \
    ROW(GHOST_WARNING,   warning,   "warning",   CONTACT_DEADLY, false) \
    ROW(GHOST_STRIKING,  striking,  "striking",  CONTACT_DEADLY, false) \
    ROW(GHOST_EXPOSED,   exposed,   "exposed",   CONTACT_EXPOSED, false) \
    ROW(GHOST_PINNED,    pinned,    "pinned",    CONTACT_NONE,   false) \
    ROW(GHOST_REELING,   reeling,   "reeling",   CONTACT_NONE,   false) \
    ROW(GHOST_BEATEN,    beaten,    "beaten",    CONTACT_NONE,   false)
// clang-format on

typedef enum { GHOST_STATES(ROW_ID) GHOST_STATE_COUNT } GhostStateId;

/* The last states are a boss's. No ghost crosses between those and the others. */
static inline bool ghost_state_is_boss(int state)
{
    return state >= GHOST_WAKING;
}

/* The columns that follow a state's word. */
typedef struct {
    const char *label;
    Contact contact;
    bool passes_doors; /* and shut gates */
} GhostStateFacts;

extern const char *const ghost_state_words[GHOST_STATE_COUNT];
extern const GhostStateFacts ghost_state_facts[GHOST_STATE_COUNT];

/* The last column is the phrase with which the overlay explains the change. */
// clang-format off
#define REASONS(ROW) \
    ROW(REASON_NEW_LEVEL,    new_level,    "a new start") \
    ROW(REASON_LEFT_BOX,     left_box,     "its wait is over") \
    ROW(REASON_SAW_PREY,     saw_prey,     "it saw a player") \
    ROW(REASON_LOST_PREY,    lost_prey,    "nobody is in sight") \
    ROW(REASON_COOKIE,       cookie,       "a power cookie") \
    ROW(REASON_COOKIE_ENDED, cookie_ended, "the cookie ran out") \
    ROW(REASON_EATEN,        eaten,        "it was eaten") \
    ROW(REASON_CAME_HOME,    came_home,    "it came home") \
    ROW(REASON_STUNNED,      stunned,      "a link or a freeze") \
    ROW(REASON_RECOVERED,    recovered,    "the stun wore off") \
    ROW(REASON_WOKE,         woke,         "it is awake") \
    ROW(REASON_WOUND_UP,     wound_up,     "a strike is due") \
    ROW(REASON_WARNED,       warned,       "its warning is over") \
    ROW(REASON_STRUCK,       struck,       "its strike is over") \
    ROW(REASON_EXPOSED,      exposed,      "its guard is down") \
    ROW(REASON_BITTEN,       bitten,       "it was bitten first") \
    ROW(REASON_ESCAPED,      escaped,      "nobody hit it") \
    ROW(REASON_HIT,          hit,          "two players hit it") \
    ROW(REASON_RALLIED,      rallied,      "it got over the hit")
// clang-format on

/* REASON_UNKNOWN stands for any word that a later release adds. */
typedef enum { REASONS(ROW_ID) REASON_UNKNOWN } TransitionReason;

extern const char *const reason_words[REASON_UNKNOWN];
extern const char *const reason_phrases[REASON_UNKNOWN + 1];
