/* The rules of one stage of the journey, whose number is the game's level. */
#pragma once

#include "server/game/world/step.h"

/* Stages are numbered from 1. */
Maze journey_maze(int stage);

/* How many stuns, pincers or relays the stage still asks for. */
int stage_goal_left(const Game *game);
/* Which of those moves it asks for. That is GOAL_NONE once the goal is met, and in any other mode.
 */
StageGoal stage_wanted_move(const Game *game);
