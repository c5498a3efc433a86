/* Times one room's step, with no I/O, and holds each mode, stage and twist to twice the cost of
 * classic on a like board with as many players. Bots play first, and then their keys are played
 * back against the clock. A rush's time includes making its new shapes. */
#include <stdio.h>
#include <time.h>

#include "common/base/problem.h"
#include "server/game/bots/bots.h"
#include "server/game/game.h"
#include "server/game/modes/rush.h"
#include "server/game/modes/stage.h"
#include "server/game/modes/twists.h"

enum { GAMES = 8, MAX_TICKS = 3000, REPEATS = 10, MAZE_SEED = 1, MOST_TIMES_CLASSIC = 2 };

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
        bots_think(bots, &game, bench->search, bench->setup.seated, keys[game.tick].turns);
        step(&game, &keys[game.tick], bench->search);
    }
    bots_free(bots);
    game_free(&game);
    return game.tick;
}

/* Returns the microseconds that it took. */
static double play_back(const Bench *bench, const GameInput keys[], int ticks)
{
    Game game;
    begin(&game, bench);
    clock_t start = clock();
    while (game.tick < ticks)
        step(&game, &keys[game.tick], bench->search);
    clock_t spent = clock() - start;
    game_free(&game);
    return (double)spent / CLOCKS_PER_SEC * 1e6;
}

/* `stage` is 1 outside the journey. */
static Bench bench_new(Search *search, ModeId mode, int stage, Maze maze, bool shared)
{
    Bench bench = {search, board_new(maze, search),
                   (GameSetup){.difficulty = DIFFICULTY_NORMAL,
                               .lives = 99,
                               .mode = mode,
                               .skipped_levels = stage - 1}};
    if (shared)
        board_share_fields(bench.board);
    return bench;
}

/* Prints a cell, and returns how many times classic's the step costs. The two take turns, so that a
 * machine whose speed wanders slows both alike. */
static double compare_team(Bench bench, Bench classic, int team_size)
{
    static GameInput keys[2][MAX_TICKS];
    Bench *sides[] = {&bench, &classic};
    double spent_us[2] = {0}, steps[2] = {0};
    for (int id = 0; id < team_size; id++)
        bench.setup.seated[id] = classic.setup.seated[id] = true;
    for (uint64_t seed = 1; seed <= GAMES; seed++) {
        bench.setup.seed = classic.setup.seed = seed;
        int ticks[] = {record_keys(&bench, keys[0]), record_keys(&classic, keys[1])};
        for (int turn = 0; turn < 2 * REPEATS; turn++) {
            int side = turn % 2;
            spent_us[side] += play_back(sides[side], keys[side], ticks[side]);
            steps[side] += ticks[side];
        }
    }
    double us = spent_us[0] / steps[0], classic_us = spent_us[1] / steps[1];
    printf(" %.2f %.2f %.2f |", us, classic_us, us / classic_us);
    return us / classic_us;
}

/* Prints a row, releases the first board, and returns whether it is cheap for every team. */
static bool compare(const char *name, Bench bench, Bench classic)
{
    bool cheap = true;
    printf("| %-8s | %-26s |", modes[bench.setup.mode].name, name);
    for (int team_size = 2; team_size <= MAX_PLAYERS; team_size++)
        cheap &= compare_team(bench, classic, team_size) <= MOST_TIMES_CLASSIC;
    puts("");
    fflush(stdout);
    board_release(bench.board);
    return cheap;
}

static Maze generate(int width, int height)
{
    Maze maze;
    if (!maze_generate(width, height, MAZE_SEED, &maze, &(Problem){""}))
        abort();
    return maze;
}

static bool time_shared_boards(Search *search)
{
    Bench classic = bench_new(search, MODE_CLASSIC, 1, maze_builtin(0), true);
    compare("91x73: ten times the tiles",
            bench_new(search, MODE_CLASSIC, 1, generate(91, 73), true), classic);
    bool cheap =
        compare("the default", bench_new(search, MODE_TEAMWORK, 1, maze_builtin(0), true), classic);
    for (int stage = 1; stage <= JOURNEY_STAGES; stage++)
        cheap &=
            compare(journey_stage(stage)->name,
                    bench_new(search, MODE_JOURNEY, stage, journey_maze(stage), true), classic);
    board_release(classic.board);
    return cheap;
}

/* A board that is one room's own keeps no distance fields. */
static bool time_own_boards(Search *search)
{
    int width = MAZE_DEFAULT_WIDTH, height = MAZE_DEFAULT_HEIGHT;
    Bench classic = bench_new(search, MODE_CLASSIC, 1, generate(width, height), false);
    bool cheap = true;
    for (int twist = NO_TWIST; twist <= LAST_TWIST; twist++) {
        Bench bench =
            bench_new(search, twist ? MODE_DAILY : MODE_RUSH, 1, generate(width, height), false);
        bench.setup.twist = twist;
        cheap &= compare(twists[twist].name, bench, classic);
    }
    board_release(classic.board);
    return cheap;
}

int main(void)
{
    Search *search = search_new(MAX_PLAY_SIDE_TILES, MAX_PLAY_SIDE_TILES);
    puts("| Mode | Maze or twist | Two: a step in us, classic's, the ratio | Three | Four |");
    bool cheap = time_shared_boards(search);
    cheap &= time_own_boards(search);
    puts(cheap ? "Every mode is within twice classic." : "A MODE COSTS OVER TWICE CLASSIC.");
    search_free(search);
    return cheap ? 0 : 1;
}
