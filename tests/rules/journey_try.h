/* One try at a stage of the journey by bots, on normal with three lives. The benchmark and the
 * tests judge the stages by it. */
#pragma once

#include "server/game/game.h"

typedef struct {
    int size;
    /* Bots always see the ghosts 267 ms late. With this, each also misses its keys for as long,
     * about every 2 s, and so runs past turns as a person does. */
    bool lapses;
    bool one_stands;   /* the first or the second player, by the seed, never presses a key */
    bool as_strangers; /* each takes the others for people, and knows nothing of their plans */
} Team;

typedef struct {
    int stars, ticks, catches;
    bool is_stuck; /* it was neither won nor lost in ten minutes */
} Try;

Try journey_try(Board *board, Search *search, int stage, Team team, int seed);

static inline bool journey_has_crown(const JourneyStage *stage)
{
    return !point_equal(stage->crown, stage->throne);
}
