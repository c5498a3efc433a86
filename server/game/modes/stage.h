/* The rules of one stage of the journey, whose number is the game's level. */
#pragma once

#include "server/game/world/step.h"

LevelRules stage_rules(const Game *game);
void stage_begin(Game *game);
void stage_judge(const Step *step);
void stage_follow_up(const Step *step);

/* How many stuns, pincers or relays the stage still asks for. */
int stage_goal_left(const Game *game);
/* Which of them; GOAL_NONE once the goal is met, and in any other mode. */
StageGoal stage_wanted_move(const Game *game);
