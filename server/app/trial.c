/* The --trial command. Its games are played on all processors, and printed in their order. */
#include <stdio.h>

#include "common/base/alloc.h"
#include "common/system/program.h"
#include "server/app/commands.h"
#include "server/app/maze_files.h"
#include "server/game/bots/bots.h"
#include "server/game/game.h"

/* A game in which nothing is eaten for this long is given up, so every game ends. */
enum { STUCK_TICKS = 2 * 60 * TICKS_PER_SECOND, MAX_THREADS = 32 };

typedef struct {
    GameSetup setup; /* of the first game */
    int games;
    uv_mutex_t lock; /* of all below; a board that shares no fields changes only its references */
    Board *board;
    Buffer *lines; /* by game; empty until it is over */
    int begun, printed, cleared;
} Trial;

/* Plays the first level, and returns its line. */
static Buffer play(Game *game, Search *search, const bool is_bot[MAX_PLAYERS], int number)
{
    Buffer line = {0};
    Bots *bots = bots_new(BOTS_COOPERATE);
    buffer_printf(&line, "{\"game\":%d,\"caught\":[", number);
    int catches = 0, least_food = game->food_left, deadline = STUCK_TICKS;
    while (game->phase != GAME_CLEARED && game->phase != GAME_OVER && game->tick < deadline) {
        GameInput input = TICK_WITHOUT_KEYS;
        GameEvents events;
        bots_think(bots, game, search, is_bot, input.turns);
        game_step(game, &input, search, &events);
        for (const GameEvent *event = events.items; event < events.items + events.count; event++)
            if (event->kind == EVENT_CAUGHT)
                buffer_printf(&line, "%s[%d,%d]", catches++ ? "," : "", event->tile.x,
                              event->tile.y);
        if (game->food_left < least_food) {
            least_food = game->food_left;
            deadline = game->tick + STUCK_TICKS;
        }
    }
    buffer_printf(&line, "],\"result\":\"%s\",\"seconds\":%d}\n",
                  game->phase == GAME_CLEARED ? "cleared"
                  : game->phase == GAME_OVER  ? "lost"
                                              : "stuck",
                  game->tick / TICKS_PER_SECOND);
    bots_free(bots);
    return line;
}

/* Each thread runs this, until no game is left or nobody reads the lines. */
static void play_games(void *context)
{
    Trial *trial = context;
    Search *search = search_new(board_grid(trial->board)->width, board_grid(trial->board)->height);
    uv_mutex_lock(&trial->lock);
    while (trial->begun < trial->games && fflush(stdout) == 0 && !ferror(stdout)) {
        int index = trial->begun++;
        GameSetup setup = trial->setup;
        setup.seed += (uint64_t)index;
        Game game;
        game_init(&game, trial->board, setup);
        uv_mutex_unlock(&trial->lock);
        Buffer line = play(&game, search, setup.seated, index + 1);
        uv_mutex_lock(&trial->lock);
        trial->lines[index] = line;
        trial->cleared += game.phase == GAME_CLEARED;
        game_free(&game);
        for (; trial->printed < trial->games && trial->lines[trial->printed].length;
             trial->printed++) {
            fputs(trial->lines[trial->printed].bytes, stdout);
            buffer_free(&trial->lines[trial->printed]);
        }
    }
    fflush(stdout);
    uv_mutex_unlock(&trial->lock);
    search_free(search);
}

static bool play_all(const ServerOptions *options, Maze maze, Problem *problem)
{
    ModeId mode = grid_count(&maze.grid, TILE_GATE) > 0 ? MODE_TEAMWORK : MODE_CLASSIC;
    Search *search = search_new(maze.grid.width, maze.grid.height);
    Trial trial = {
        .setup = {options->hub.seed, DIFFICULTY_NORMAL, options->hub.lives, .mode = mode,
                  .seated = {true, true}},
        .games = options->trial_games,
        .board = board_new(maze, search),
        .lines = alloc_zeroed(options->trial_games, sizeof(Buffer)),
    };
    search_free(search);
    uv_mutex_init(&trial.lock);
    uv_thread_t threads[MAX_THREADS];
    int count = 0, wanted = min_int((int)uv_available_parallelism() - 1, MAX_THREADS);
    while (count < wanted && uv_thread_create(&threads[count], play_games, &trial) == 0)
        count++;
    play_games(&trial);
    while (count > 0)
        uv_thread_join(&threads[--count]);
    uv_mutex_destroy(&trial.lock);
    board_release(trial.board);
    free(trial.lines);
    printf("{\"games\":%d,\"cleared\":%d,\"mode\":\"%s\"}\n", trial.games, trial.cleared,
           modes[mode].name);
    return program_flush(problem);
}

bool trial_run(const ServerOptions *options, Problem *problem)
{
    Maze maze;
    return maze_files_open(options->hub.maze, options->legend, &maze, problem) &&
           play_all(options, maze, problem);
}
