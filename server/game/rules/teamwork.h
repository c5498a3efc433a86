/* The rules that only a mode with teamwork has: gates, power-ups, and moves that take two. */
#pragma once

#include "server/game/world/step.h"

/* Gates are open while a player is on a plate, and for a few seconds after. */
void gates_tick(const Step *step);
/* Whether every standing teammate would have to pass a gate to get to this player. */
bool gates_cut_off(const Game *game, int player_id);

/* Offers a power-up when one is due, lets it be taken, and runs the effects. */
void power_ups_tick(const Step *step);

/* Stuns the Hunters that are between two players, if the link is charged. */
void team_moves_link(const Step *step);
/* Awards a pincer and a relay, if they were made, for a ghost that was just eaten for `points`. */
void team_moves_judge_meal(const Step *step, int eater, const Ghost *ghost, int points);
/* Returns the points for a revive. */
int team_moves_pay_rescue(Game *game);
