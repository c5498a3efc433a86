/* Moves that take two, and what they pay. They count only in a mode with teamwork. */
#pragma once

#include "server/game/world/step.h"

/* Stuns the Hunters that are between two players, if the link is charged. */
void team_moves_link(const Step *step);
/* For a ghost that has just been eaten for `points`: a pincer, and a chain that changes hands. */
void team_moves_judge_meal(const Step *step, int eater, const Ghost *ghost, int points);
/* The points for a revive. */
int team_moves_pay_rescue(Game *game);
