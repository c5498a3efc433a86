/* How a game goes on from one maze to the next. Each way is a constant table of hooks. */
#pragma once

#include "server/game/world/step.h"

/* Only `rules` and `judge` are never NULL. */
typedef struct {
    LevelRules (*rules)(const Game *game);
    void (*begin_level)(Game *game);
    /* Each tick of play, once the players have moved. It may end the level or the game. */
    void (*judge)(const Step *step);
    /* Each tick of play, after the catches and revives. */
    void (*follow_up)(const Step *step);
} Progression;

const Progression *progression_of(const Game *game);
