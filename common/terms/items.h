/* The power-ups. Whoever takes one, it helps the whole team. */
#pragma once

#include "common/terms/rows.h"

/* A power-up lasts for a number of seconds, or is one of these. */
enum { ACTS_AT_ONCE = 0, KEPT_UNTIL_USED = -1 };

/* The columns are: id, word, seconds, sound, ink, the sign in text cells, the caption in the help,
 * and the remark that follows the name of whoever takes it. Its effect is WORD_effect in
 * server/game/rules/power_ups.c, and its picture is WORD_sign in client/term/art/art_props.c. */
// clang-format off
#define ITEMS(ROW) \
    ROW(ITEM_FREEZE, freeze, ACTS_AT_ONCE, SOUND_POWER_UP, INK_KEY, "<F>", \
        "freezes ghosts", "froze the ghosts!") \
    ROW(ITEM_SHIELD, shield, ACTS_AT_ONCE, SOUND_POWER_UP, INK_BRIGHT, "<S>", \
        "shields all", "shields the team: everybody is safe for a moment!") \
    ROW(ITEM_MEDIC, medic, KEPT_UNTIL_USED, SOUND_POWER_UP, INK_GOOD, "<+>", \
        "medic: revives", "found a medic, who revives the fallen!") \
    ROW(ITEM_BOOST, boost, 6, SOUND_POWER_UP, INK_GATE, "<B>", \
        "boosts speed", "boosts the team: everybody is faster!")
// clang-format on

typedef enum { ITEMS(ROW_ID) ITEM_COUNT, ITEM_NONE = ITEM_COUNT } Item;

typedef struct {
    int seconds;
    const char *sign, *caption;
} ItemFacts;

extern const char *const item_words[ITEM_COUNT];
extern const ItemFacts item_facts[ITEM_COUNT];
