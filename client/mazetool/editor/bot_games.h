/* The bots' games on a maze. `pacmates-server --trial` plays them, and this counts its results. */
#pragma once

#include "common/maze/maze.h"
#include "common/system/subprocess.h"

enum { BOT_GAMES = 100 };

/* Zero it. */
typedef struct {
    Grid rows; /* owned; the maze that is played, with no tiles while there are no results */
    int played, cleared, stuck;
    int cleared_seconds; /* in all */
    int *catches;        /* owned; by grid_index */
    int most_catches;    /* on one tile */
    bool running;
    bool failed; /* the server ended early, unasked */
    Subprocess server;
} BotGames;

/* Forgets the last results. The new ones come in as the loop runs. */
bool bot_games_start(BotGames *games, uv_loop_t *loop, const Grid *rows, Problem *problem);
/* Ends the server, if it runs, and keeps the results so far. Not for use in the loop's callbacks.
 */
void bot_games_stop(BotGames *games);
/* The same, and forgets them. */
void bot_games_clear(BotGames *games);
