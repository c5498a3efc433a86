/* The rules that only a mode with teamwork has: gates, power-ups, and moves that take two. */
#pragma once

#include "server/game/world/step.h"

/* Gates are open while a player is on a plate, and for a few seconds after. */
void gates_tick(const Step *step);
/* Whether every standing teammate would have to pass a gate to get to this player. */
bool gates_cut_off(const Game *game, int player_id);

/* Offers a power-up when one is due, lets it be taken, and runs the effects. */
void power_ups_tick(const Step *step);

/* Call it last in a tick, so that it judges what the players are shown. */
void team_moves_arm(const Step *step);
/* Stuns the Hunters that are on an armed link. */
void team_moves_link(const Step *step);
/* Whether the link between two different seats is armed. */
bool team_moves_is_linked(const Game *game, int a, int b);
/* The teammate with whom this player holds an armed pincer on the tile, or NOBODY. */
int team_moves_pincer_partner(const Game *game, int id, Point tile);
/* Awards a pincer and a relay, if they were made, for a ghost that was just eaten for `points`. */
void team_moves_judge_meal(const Step *step, int eater, const Ghost *ghost, int points);
/* Returns the points for a link or a revive: none, unless the team has eaten enough dots. */
int team_moves_take_bonus(Game *game);
