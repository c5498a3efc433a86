/* The --trial command. */
#include <stdio.h>

#include "common/system/program.h"
#include "server/app/commands.h"
#include "server/app/maze_files.h"
#include "server/game/bots/bots.h"
#include "server/game/game.h"

/* A game in which nothing is eaten for this long is given up, so every game ends. */
enum { STUCK_TICKS = 2 * 60 * TICKS_PER_SECOND, TEAM_SIZE = 2 };

static void print_catches(const GameEvents *events, int *count)
{
    for (const GameEvent *event = events->items; event < events->items + events->count; event++)
        if (event->kind == EVENT_CAUGHT)
            printf("%s[%d,%d]", (*count)++ ? "," : "", event->tile.x, event->tile.y);
}

/* Plays the first level, prints its line, and returns whether it was cleared. */
static bool play(Board *board, Search *search, GameSetup setup, int number)
{
    Game game;
    game_init(&game, board, setup);
    Bots *bots = bots_new(BOTS_COOPERATE);
    printf("{\"game\":%d,\"caught\":[", number);
    int catches = 0, least_food = game.food_left, deadline = STUCK_TICKS;
    while (game.phase != GAME_CLEARED && game.phase != GAME_OVER && game.tick < deadline) {
        GameInput input = TICK_WITHOUT_KEYS;
        GameEvents events;
        bots_think(bots, &game, search, setup.seated, input.turns);
        game_step(&game, &input, search, &events);
        print_catches(&events, &catches);
        if (game.food_left < least_food) {
            least_food = game.food_left;
            deadline = game.tick + STUCK_TICKS;
        }
    }
    bool cleared = game.phase == GAME_CLEARED;
    printf("],\"result\":\"%s\",\"seconds\":%d}\n",
           cleared                   ? "cleared"
           : game.phase == GAME_OVER ? "lost"
                                     : "stuck",
           game.tick / TICKS_PER_SECOND);
    bots_free(bots);
    game_free(&game);
    return cleared;
}

static bool play_all(const ServerOptions *options, Maze maze, Problem *problem)
{
    GameSetup setup = {.seed = options->hub.seed,
                       .difficulty = DIFFICULTY_NORMAL,
                       .lives = options->hub.lives,
                       .mode =
                           grid_count(&maze.grid, TILE_GATE) > 0 ? MODE_TEAMWORK : MODE_CLASSIC};
    for (int id = 0; id < TEAM_SIZE; id++)
        setup.seated[id] = true;
    Search *search = search_new(maze.grid.width, maze.grid.height);
    Board *board = board_new(maze, search);
    board_share_fields(board);
    int cleared = 0;
    for (int number = 1; number <= options->trial_games && fflush(stdout) == 0;
         number++, setup.seed++)
        cleared += play(board, search, setup, number);
    board_release(board);
    search_free(search);
    printf("{\"games\":%d,\"cleared\":%d,\"mode\":\"%s\"}\n", options->trial_games, cleared,
           modes[setup.mode].name);
    return program_flush(problem);
}

bool trial_run(const ServerOptions *options, Problem *problem)
{
    Maze maze;
    return maze_files_open(options->hub.maze, options->legend, &maze, problem) &&
           play_all(options, maze, problem);
}
