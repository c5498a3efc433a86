/* How far it is to walk to a player, from Dijkstra fields. A field is built only when somebody
 * close enough asks, and no answer depends on which fields were built before. */
#pragma once

#include "server/game/world/step.h"

/* The player's field, good for at least `radius_tiles`. */
const uint16_t *senses_field(const Step *step, int player_id, int radius_tiles);

/* STEPS_FAR beyond `radius_tiles`. */
int senses_steps(const Step *step, int player_id, Point from, int radius_tiles);

/* The nearest player within `radius_tiles` that can be caught, or NOBODY. A tie goes to the
 * ghost's present prey. */
int senses_nearest_prey(const Step *step, const Ghost *ghost, int radius_tiles);

/* Steps to the nearest player that could eat a ghost, or STEPS_FAR beyond `radius_tiles`. */
int senses_steps_to_threat(const Step *step, Point from, int radius_tiles);

/* How far off a chased player must get to shake a ghost. */
static inline int senses_chase_tiles(const Game *game)
{
    return game->rules.sight_tiles * 3 / 2;
}
