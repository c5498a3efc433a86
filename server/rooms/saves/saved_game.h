/* Reads and writes the game of a saved room. Every field is stored by name, and the maze in full.
 */
#pragma once

#include "protocol/json.h"
#include "server/game/game.h"
#include "server/rooms/match/catalog.h"

/* Reading starts from a zeroed game, which the caller frees, fault or not. */
void saved_game_format(Json *json, Game *game, Catalog *catalog);
/* A board is stored as its layout. Reading gives a reference, or NULL after a fault. */
void saved_board_format(Json *json, Board **board, Catalog *catalog);
/* The part of a game that a score needs. Reading allocates nothing. */
void saved_totals_format(Json *json, Game *game);

/* The bits are stored as text, since a JSON number can't hold 64 bits. */
void saved_bits_format(Json *json, const char *key, uint64_t *bits);
