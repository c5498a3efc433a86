/* The mazes that a server offers, as boards that its rooms share. */
#pragma once

#include "common/base/problem.h"
#include "protocol/server_message.h"
#include "server/game/board.h"

typedef struct {
    char name[MAZE_NAME_SIZE];
    Board *board;
} NamedBoard;

typedef struct {
    int choice_count;
    char choices[MAX_MAZE_CHOICES][MAZE_NAME_SIZE]; /* the first is a new room's */
    int board_count;
    NamedBoard boards[MAX_MAZE_CHOICES];
} Catalog;

/* `only` is a choice or a file to offer alone, or NULL. Free the catalog, fault or not. */
bool catalog_init(Catalog *catalog, const char *only, Search *search, Problem *problem);
void catalog_free(Catalog *catalog);

/* Its index in `choices`, or -1. */
int catalog_find(const Catalog *catalog, const char *choice);

/* The caller gets a reference to the board. */
NamedBoard catalog_board(const Catalog *catalog, const char *choice, int level, uint64_t seed,
                         Search *search);

/* Takes a playable maze over and gives a reference to a board for it, a shared one if it can. */
Board *catalog_adopt(const Catalog *catalog, Maze maze, Search *search);
