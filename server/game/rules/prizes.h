/* Dots, cookies, fruit and the score. */
#pragma once

#include "server/game/world/step.h"

/* Adds points to the team's score and the player's, and gives the extra life when it is due. */
void prizes_award(const Step *step, GameEventKind kind, int player_id, Point tile, int points);
/* The same for a move that takes two: each gets half of the points, and the move to its name. */
void prizes_share(const Step *step, GameEvent event);
/* The player eats whatever lies on the tile. */
void prizes_collect(const Step *step, int player_id, Point tile);
/* What a cookie does: every Hunter is Hunted for that long, and a new chain begins. */
void prizes_start_power(const Step *step, int ticks);
/* Runs down the fruit's time and the cookie's. */
void prizes_age(const Step *step);
