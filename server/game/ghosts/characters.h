/* What sets the ghosts apart: the side of their prey that each goes for. */
#pragma once

#include "server/game/world/state.h"

typedef struct {
    /* The side of the prey on which to aim. `covered` is one that another chaser is coming
     * from, or DIR_NONE. */
    Direction (*side)(Direction prey_heading, Direction covered);
    int lead_tiles; /* how far out on that side; 0 is the prey's own tile */
    bool leads;     /* takes a shortest way, turning round if need be; the others work round it */
    Direction corner[2]; /* which it drifts toward while wandering */
} Character;

/* With more than five ghosts, the characters repeat, but only one leads. */
const Character *character_of(const Ghost *ghost);
