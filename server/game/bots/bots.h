/* Computer players. They only look at the game and press keys, and they see the ghosts as late as
 * a person would. */
#pragma once

#include "common/terms/callouts.h"
#include "server/game/bots/skill.h"
#include "server/game/world/state.h"

/* What one game's bots remember. It adapts itself to each new board. */
typedef struct Bots Bots;
Bots *bots_new(BotManners manners);
void bots_free(Bots *bots);

/* A player's callout, which they act on for a few seconds or, if it is an order, until the next. */
void bots_hear(Bots *bots, const Game *game, int caller, Callout callout);

/* The order that this bot is under, or CALLOUT_GO. */
Callout bots_order_of(const Bots *bots, int id);
/* What this bot has said since it was last asked, or NULL. */
const char *bots_take_words(Bots *bots, int id);

/* Call once before each step. Sets the turn of each player for which `is_bot` is true. */
void bots_think(Bots *bots, const Game *game, Search *search, const bool is_bot[MAX_PLAYERS],
                Turn turns[MAX_PLAYERS]);
