/* Computer players. They only look at the game and press keys, and they see the ghosts as late as
 * a person would. */
#pragma once

#include "server/game/state.h"

enum { BOT_REACTION_TICKS = 8 }; /* 267 ms */

/* What one game's bots remember. It adapts itself to each new board. */
typedef struct Bots Bots;
Bots *bots_new(void);
void bots_free(Bots *bots);

/* Call once before each step. Sets the turn of each player for which `is_bot` is true. */
void bots_think(Bots *bots, const Game *game, Search *search, const bool is_bot[MAX_PLAYERS],
                Turn turns[MAX_PLAYERS]);
