/* The mazes that a server offers, as boards that its rooms share. */
#pragma once

#include "protocol/server_message.h"
#include "server/game/world/board.h"
#include "server/rooms/core/callbacks.h"

/* For a maze file whose own name can't be shown. */
#define CUSTOM_MAZE "custom"

/* What a whole game is played on. */
typedef struct {
    char name[MAZE_NAME_SIZE];  /* a built-in maze, a series of mazes, or a file */
    char file_id[MAZE_ID_SIZE]; /* a digest of a file's maze; otherwise empty */
    int bringer;                /* stands for the address that brought it; otherwise 0 */
    Board *board;               /* a file's; whoever keeps the choice holds a reference */
} MazeChoice;

typedef struct {
    Search *search; /* scratch memory for every game on these boards */
    int choice_count;
    MazeChoice choices[MAX_MAZE_CHOICES];
    int team_choice_count;
    MazeChoice team_choices[1 + GATED_MAZES]; /* those with gates, which `classic` is not offered */
    /* Each of these is made when it is first needed. */
    Board *built_in[MAX_MAZE_CHOICES];
    Board *stages[JOURNEY_STAGES];
} Catalog;

void catalog_init(Catalog *catalog, const HubConfig *config);
void catalog_free(Catalog *catalog);
/* Takes the maze over. There must be room for another choice. */
void catalog_offer_file(Catalog *catalog, const char *path, Maze maze);

/* Returns a choice with no board yet. It has the file's name, unless that could be mistaken for a
 * maze on offer. */
MazeChoice catalog_name_file(const Catalog *catalog, const char *path, const Maze *maze);

/* NULL unless it is on offer for that mode. */
const MazeChoice *catalog_find(const Catalog *catalog, ModeId mode, const char *name);

/* What a room plays until its leader chooses. */
static inline const MazeChoice *catalog_first(const Catalog *catalog, ModeId mode)
{
    bool has_gates = modes[mode].teamwork && modes[mode].takes_maze;
    return has_gates && catalog->team_choice_count > 0 ? catalog->team_choices : catalog->choices;
}

/* The caller gets a reference. For a built-in maze, `name` gets its name, unless it is NULL. */
Board *catalog_board(Catalog *catalog, const MazeChoice *choice, int level, uint64_t seed,
                     char *name);

/* These two also give a reference. */
Board *catalog_stage_board(Catalog *catalog, int stage);
Board *catalog_generated_board(Catalog *catalog, uint64_t seed);

/* Takes ownership of a playable maze, and returns a reference to a board for it. The board is a
 * shared one if possible. */
Board *catalog_adopt(Catalog *catalog, Maze maze);
