/* The rules of one stage of the journey, whose number is the game's level. */
#pragma once

#include "server/game/world/step.h"

/* Stages are numbered from 1. */
Maze journey_maze(int stage);

/* How many stuns, pincers, relays or crowns the stage still asks for. */
int stage_goal_left(const Game *game);
/* Which of those moves it asks for. That is GOAL_NONE once the goal is met, and in any other mode.
 */
StageGoal stage_wanted_move(const Game *game);
/* Whether there is a crown to be carried, now or in a moment. */
bool stage_wants_crown(const Game *game);
bool stage_is_dark(const Game *game);

/* boss.c and crown.c run in each tick of a stage that has them, after the catches. */
void boss_fit_rules(const Game *game, LevelRules *rules);
void boss_tick(const Step *step);
void crown_tick(const Step *step);
