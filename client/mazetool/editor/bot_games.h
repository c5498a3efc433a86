/* Counts the results of the bots' games on a maze, which `pacmates-server --trial` plays. */
#pragma once

#include "common/maze/maze.h"
#include "common/system/subprocess.h"

enum { BOT_GAMES = 100 };

/* Zero it. */
typedef struct {
    Grid rows; /* It owns this copy of the maze, which has no tiles while there are no results. */
    int played, cleared, stuck;
    int cleared_seconds; /* This is the sum over all cleared games. */
    int *catches;        /* It owns these counts, which go by grid_index. */
    int most_catches;    /* No one tile has more than this. */
    bool running;
    bool failed; /* The server ended early, unasked. */
    Subprocess server;
} BotGames;

/* Forgets the last results. The new ones come in as the loop runs. */
bool bot_games_start(BotGames *games, uv_loop_t *loop, const Grid *rows, Problem *problem);
/* Ends the server, if it runs, and keeps the results so far. No loop callback may call it. */
void bot_games_stop(BotGames *games);
/* Does the same, and forgets them. */
void bot_games_clear(BotGames *games);
