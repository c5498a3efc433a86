/* Times one room's step, with four players and no I/O, and holds each mode to twice the cost of
 * classic on a like board. Bots play first, and then their keys are played back against the clock.
 * A rush's time includes making its new shapes. */
#include <stdio.h>
#include <time.h>

#include "common/base/problem.h"
#include "server/game/bots.h"
#include "server/game/game.h"
#include "server/game/journey_mazes.h"
#include "server/game/rush.h"

enum { GAMES = 20, MAX_TICKS = 3000, REPEATS = 10, MAZE_SEED = 1 };

typedef struct {
    Search *search;
    Board *board;
    GameSetup setup;
} Bench;

static void begin(Game *game, const Bench *bench)
{
    game_init(game, bench->board, bench->setup);
    game->phase = GAME_PLAYING;
}

static void step(Game *game, const GameInput *keys, Search *search)
{
    GameEvents events;
    game_step(game, keys, search, &events);
    while (game_awaits_new_shape(game)) {
        Board *board = board_new(rush_next_shape(game, MAZE_SEED), search);
        game_step(game, &(GameInput){INPUT_NEW_SHAPE, .board = board}, search, &events);
        board_release(board);
    }
}

static int record_keys(const Bench *bench, GameInput keys[])
{
    Game game;
    Bots *bots = bots_new(BOTS_COOPERATE);
    begin(&game, bench);
    while (game.tick < MAX_TICKS && game.phase == GAME_PLAYING) {
        keys[game.tick] = TICK_WITHOUT_KEYS;
        bots_think(bots, &game, bench->search, (bool[]){true, true, true, true},
                   keys[game.tick].turns);
        step(&game, &keys[game.tick], bench->search);
    }
    bots_free(bots);
    game_free(&game);
    return game.tick;
}

static clock_t play_back(const Bench *bench, const GameInput keys[], int ticks)
{
    Game game;
    begin(&game, bench);
    clock_t start = clock();
    while (game.tick < ticks)
        step(&game, &keys[game.tick], bench->search);
    clock_t spent = clock() - start;
    game_free(&game);
    return spent;
}

/* Returns the microseconds of one step. `stage` is 1 outside the journey. */
static double time_steps(Search *search, ModeId mode, int stage, Maze maze, bool shared)
{
    static GameInput keys[MAX_TICKS];
    Bench bench = {search, board_new(maze, search),
                   (GameSetup){.difficulty = DIFFICULTY_NORMAL,
                               .lives = 99,
                               .mode = mode,
                               .skipped_levels = stage - 1,
                               .seated = {true, true, true, true}}};
    if (shared)
        board_share_fields(bench.board);
    clock_t spent = 0;
    int steps = 0;
    for (bench.setup.seed = 1; bench.setup.seed <= GAMES; bench.setup.seed++) {
        int ticks = record_keys(&bench, keys);
        for (int repeat = 0; repeat < REPEATS; repeat++, steps += ticks)
            spent += play_back(&bench, keys, ticks);
    }
    board_release(bench.board);
    return (double)spent / CLOCKS_PER_SEC * 1e6 / steps;
}

static Maze generate(int width, int height)
{
    Maze maze;
    if (!maze_generate(width, height, MAZE_SEED, &maze, &(Problem){""}))
        abort();
    return maze;
}

static bool report(ModeId mode, const char *maze, double us, double classic_us)
{
    printf("| %s | %s | %.2f | %.2f |\n", modes[mode].name, maze, us, us / classic_us);
    fflush(stdout);
    return us <= 2 * classic_us;
}

static bool time_shared_boards(Search *search)
{
    double classic_us = time_steps(search, MODE_CLASSIC, 1, maze_builtin(0), true);
    report(MODE_CLASSIC, "the default", classic_us, classic_us);
    report(MODE_CLASSIC, "91x73: ten times the tiles",
           time_steps(search, MODE_CLASSIC, 1, generate(91, 73), true), classic_us);
    bool cheap = report(MODE_TEAMWORK, "the default",
                        time_steps(search, MODE_TEAMWORK, 1, maze_builtin(0), true), classic_us);
    double sum_us = 0;
    for (int stage = 1; stage <= JOURNEY_STAGES; stage++) {
        double us = time_steps(search, MODE_JOURNEY, stage, journey_maze(stage), true);
        report(MODE_JOURNEY, journey_stage(stage)->name, us, classic_us);
        sum_us += us;
    }
    return report(MODE_JOURNEY, "the mean of its stages", sum_us / JOURNEY_STAGES, classic_us) &&
           cheap;
}

/* A board that is one room's own keeps no distance fields. */
static bool time_own_boards(Search *search)
{
    int width = MAZE_DEFAULT_WIDTH, height = MAZE_DEFAULT_HEIGHT;
    double classic_us = time_steps(search, MODE_CLASSIC, 1, generate(width, height), false);
    report(MODE_CLASSIC, "random", classic_us, classic_us);
    return report(MODE_RUSH, "its own",
                  time_steps(search, MODE_RUSH, 1, generate(width, height), false), classic_us);
}

int main(void)
{
    Search *search = search_new(MAX_PLAY_SIDE_TILES, MAX_PLAY_SIDE_TILES);
    puts("| Mode | Maze | One step, us | Times classic's |");
    bool cheap = time_shared_boards(search);
    cheap &= time_own_boards(search);
    puts(cheap ? "Every mode is within twice classic." : "A MODE COSTS OVER TWICE CLASSIC.");
    search_free(search);
    return cheap ? 0 : 1;
}
