/* The ghosts' characters: where each aims in a chase, and how it looks. */
#pragma once

#include <stdint.h>

#include "common/grid/direction.h"
#include "common/terms/rows.h"

/* The side of its prey that a ghost makes for. The far side is opposite another chaser. */
typedef enum { AIM_AHEAD, AIM_FAR_SIDE, AIM_BEHIND } Aim;

/* The columns are: id; the colour as one of 256, as one of 8, and as one of 256 for colour-blind
 * players; and then the fields of a Character. */
// clang-format off
#define CHARACTERS(ROW) \
    ROW(HOUND,    196, RED,     196, "Otto", "hound",    u"öÖ", AIM_AHEAD,    0, UP,   RIGHT) \
    ROW(AMBUSHER, 213, MAGENTA, 163, "Ada",  "ambusher", u"äÄ", AIM_AHEAD,    4, UP,   LEFT) \
    ROW(FLANKER,  45,  CYAN,    45,  "Edda", "flanker",  u"ëË", AIM_FAR_SIDE, 2, DOWN, RIGHT) \
    ROW(STALKER,  208, RED,     215, "Uma",  "stalker",  u"üÜ", AIM_BEHIND,   3, DOWN, LEFT) \
    ROW(SCOUT,    137, CYAN,    108, "Ivo",  "scout",    u"ïÏ", AIM_FAR_SIDE, 4, UP,   DOWN)
// clang-format on

typedef enum { CHARACTERS(ROW_ID) CHARACTER_COUNT } CharacterId;

typedef struct {
    const char *name, *role;
    const uint_least16_t *letters; /* that show it without colour: at rest, and in a chase */
    Aim aim;
    int lead_tiles;      /* how far out on that side it aims; 0 is the prey's own tile */
    Direction drifts[2]; /* the ways that it prefers while it wanders */
} Character;

extern const Character characters[CHARACTER_COUNT];

/* The characters repeat when a maze has more ghosts than there are characters. */
static inline CharacterId character_of_ghost(int ghost_id)
{
    return (CharacterId)(ghost_id % CHARACTER_COUNT);
}
