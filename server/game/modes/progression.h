/* How a game goes on from one maze to the next. Each way is a constant table of hooks. */
#pragma once

#include "server/game/world/step.h"

/* `begin_level` and `follow_up` may be NULL. */
typedef struct {
    LevelRules (*rules)(const Game *game);
    void (*begin_level)(Game *game);
    /* Runs in each tick of play, once the players have moved. It may end the level or the game. */
    void (*judge)(const Step *step);
    /* Runs in each tick of play, after the catches and revives. */
    void (*follow_up)(const Step *step);
} Progression;

/* A mode's row names its hooks. Those of plain levels are in progression.c. */
extern const Progression stage_hooks, rush_hooks;

const Progression *progression_of(const Game *game);
