/* What can happen in one tick of a game. */
#pragma once

#include "common/grid/grid.h"
#include "common/terms/items.h"

/* The columns are: id, word, sound, the word that pops up in the maze, and the remark that follows
 * the name of the event's player. The player of a revive is the rescuer, and that of a pincer is
 * the partner who closed the trap. The tile of a refill is in the half that has a new shape. */
// clang-format off
#define EVENTS(ROW) \
    ROW(EVENT_COOKIE,     cookie,     SOUND_COOKIE,        "", "") \
    ROW(EVENT_GHOST,      ghost,      SOUND_GHOST,         "", "") \
    ROW(EVENT_FRUIT,      fruit,      SOUND_FRUIT,         "", "") \
    ROW(EVENT_CAUGHT,     caught,     SOUND_TEAMMATE_DOWN, "", "") \
    ROW(EVENT_REVIVE,     revive,     SOUND_REVIVE,        "saved!", "to the rescue!") \
    ROW(EVENT_LIFE_LOST,  life_lost,  SOUND_LIFE_LOST,     "", "") \
    ROW(EVENT_EXTRA_LIFE, extra_life, SOUND_EXTRA_LIFE,    "", "") \
    ROW(EVENT_LINK,       link,       SOUND_LINK,          "link!", \
        "closed a link: the ghost in it is stunned!") \
    ROW(EVENT_PINCER,     pincer,     SOUND_TEAMWORK,      "pincer!", \
        "closed a pincer: more points, and a longer cookie!") \
    ROW(EVENT_RELAY,      relay,      SOUND_TEAMWORK,      "relay!", \
        "took over the chain, so the cookie lasts longer!") \
    ROW(EVENT_REFILL,     refill,     SOUND_NONE,          "", "") \
    ROW(EVENT_HIT,        hit,        SOUND_TEAMWORK,      "hit!", "") \
    ROW(EVENT_CROWN,      crown,      SOUND_LINK,          "", "") \
    ROW(EVENT_DROPPED,    dropped,    SOUND_TEAMMATE_DOWN, "dropped!", \
        "lost the crown. Link up to pass it on in time!") \
    ROW(EVENT_ENTHRONED,  enthroned,  SOUND_TEAMWORK,      "crowned!", "")
// clang-format on

typedef enum {
    EVENTS(ROW_ID) EVENT_FIRST_ITEM,               /* each power-up has an event: see item_event */
    EVENT_UNKNOWN = EVENT_FIRST_ITEM + ITEM_COUNT, /* any word that a later release adds */
    EVENT_DOT,                                     /* is sent as an eaten tile, and has no word */
    EVENT_KINDS,
} GameEventKind;

typedef struct {
    GameEventKind kind;
    int player; /* or NOBODY */
    Point tile;
    int points;
    int partner; /* who made a link or a pincer with the player; otherwise NOBODY */
} GameEvent;

/* What the events of a game add up to for one player. */
typedef struct {
    int score, dots, ghosts, revives;
    int moves; /* the links and pincers that it had a part in */
} PlayerStats;

typedef struct {
    const char *popup, *remark; /* each may be empty */
} EventFacts;

extern const char *const event_words[EVENT_UNKNOWN];
extern const EventFacts event_facts[EVENT_UNKNOWN + 1];

/* The event of taking this power-up. */
static inline GameEventKind item_event(Item item)
{
    return (GameEventKind)(EVENT_FIRST_ITEM + (int)item);
}
