/* Computer players. They only look at the game and press keys, and they see the ghosts as late as
 * a person would. */
#pragma once

#include "server/game/world/state.h"

enum { BOT_REACTION_TICKS = 8 }; /* 267 ms */

/* Rooms have only the last. The others are there to measure what teamwork is worth. */
typedef enum {
    BOTS_IGNORE,   /* each plays as well as it can as if it were alone */
    BOTS_SHARE,    /* they also share out the dots, and revive */
    BOTS_COOPERATE /* they also hold plates, and make links, pincers and relays */
} BotManners;

typedef enum { REQUEST_HELP, REQUEST_COOKIE, REQUEST_WAIT } BotRequest;

/* What one game's bots remember. It adapts itself to each new board. */
typedef struct Bots Bots;
Bots *bots_new(BotManners manners);
void bots_free(Bots *bots);

/* A player's callout, which they act on for the next few seconds. */
void bots_hear(Bots *bots, const Game *game, int caller, BotRequest request);

/* Call once before each step. Sets the turn of each player for which `is_bot` is true. */
void bots_think(Bots *bots, const Game *game, Search *search, const bool is_bot[MAX_PLAYERS],
                Turn turns[MAX_PLAYERS]);
