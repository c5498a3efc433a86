/* Plays seeded games of bots for each team size and difficulty, and holds the results to the
 * balance that the game aims for. Usage: bench_bots [GAMES] */
#include <stdio.h>

#include "common/base/numbers.h"
#include "server/game/bots.h"
#include "server/game/game.h"

enum { LIVES = 3, LAST_LEVEL = 8, STUCK_TICKS = 10 * 60 * TICKS_PER_SECOND, MAX_BOARDS = 32 };

typedef struct {
    Search *search;
    Board *boards[MAX_BOARDS];
    int games;
} Bench;

typedef struct {
    double first_percent, past_last_percent, mean_levels;
    int stuck;
} Record;

static void walk_at_random(Rng *rng, Turn turns[MAX_PLAYERS])
{
    for (int id = 0; id < MAX_PLAYERS; id++)
        if (rng_below(rng, 8) == 0)
            turns[id].dir = rng_below(rng, DIRECTION_COUNT);
}

/* Returns the levels cleared, on the tour of the built-in mazes, or -1 if one never ends. */
static int play(const Bench *bench, GameSetup setup, int team_size, bool random_walkers)
{
    static const bool all_bots[MAX_PLAYERS] = {true, true, true, true};
    Game game;
    Bots *bots = bots_new();
    Rng rng = {~setup.seed};
    for (int id = 0; id < team_size; id++)
        setup.seated[id] = true;
    game_init(&game, bench->boards[0], setup);
    int deadline = STUCK_TICKS;
    while (game.phase != GAME_OVER && game.level <= LAST_LEVEL && game.tick < deadline) {
        GameInput input = TICK_WITHOUT_KEYS;
        GameEvents events;
        if (random_walkers)
            walk_at_random(&rng, input.turns);
        else
            bots_think(bots, &game, bench->search, all_bots, input.turns);
        game_step(&game, &input, bench->search, &events);
        if (game_awaits_next_level(&game)) {
            input = (GameInput){INPUT_NEXT_LEVEL,
                                .board = bench->boards[game.level % maze_builtin_count()]};
            game_step(&game, &input, bench->search, &events);
            deadline = game.tick + STUCK_TICKS;
        }
    }
    int cleared = game.tick < deadline ? game.level - 1 : -1;
    bots_free(bots);
    game_free(&game);
    return cleared;
}

static Record play_all(const Bench *bench, Difficulty difficulty, int team_size, bool walkers)
{
    Record record = {0};
    for (int seed = 1; seed <= bench->games; seed++) {
        GameSetup setup = {.seed = seed, .difficulty = difficulty, .lives = LIVES};
        int cleared = play(bench, setup, team_size, walkers);
        record.stuck += cleared < 0;
        record.first_percent += cleared >= 1 ? 100.0 / bench->games : 0;
        record.past_last_percent += cleared >= LAST_LEVEL ? 100.0 / bench->games : 0;
        record.mean_levels += (double)max_int(cleared, 0) / bench->games;
    }
    printf("| %-7s | %d | %-6s | %5.1f%% | %5.1f%% | %4.2f | %d |\n", walkers ? "random" : "bots",
           team_size, difficulty_names[difficulty], record.first_percent, record.past_last_percent,
           record.mean_levels, record.stuck);
    fflush(stdout);
    return record;
}

static bool team_is_balanced(const Bench *bench, int team_size)
{
    Record easy = play_all(bench, DIFFICULTY_EASY, team_size, false);
    Record normal = play_all(bench, DIFFICULTY_NORMAL, team_size, false);
    Record hard = play_all(bench, DIFFICULTY_HARD, team_size, false);
    Record walkers = play_all(bench, DIFFICULTY_NORMAL, team_size, true);
    bool hard_is_possible = team_size > 1 || (hard.first_percent >= 25 && hard.first_percent <= 45);
    return hard_is_possible && normal.first_percent >= 70 && normal.past_last_percent < 20 &&
           walkers.first_percent < 5 && easy.mean_levels > normal.mean_levels &&
           normal.mean_levels > hard.mean_levels && easy.stuck + normal.stuck + hard.stuck == 0;
}

int main(int argc, char **argv)
{
    int64_t games = 200;
    if (argc > 1 && !parse_integer(argv[1], 1, 100000, &games)) {
        fputs("usage: bench_bots [GAMES]\n", stderr);
        return 2;
    }
    Bench bench = {.search = search_new(MAX_PLAY_SIDE_TILES, MAX_PLAY_SIDE_TILES),
                   .games = (int)games};
    for (int i = 0; i < maze_builtin_count(); i++) {
        bench.boards[i] = board_new(maze_builtin(i), bench.search);
        board_share_fields(bench.boards[i]);
    }
    printf("%d seeded games a row\n", bench.games);
    puts("| Players | Team | Difficulty | Clear level 1 | Past level 8 | Mean levels | Stuck |");
    bool balanced = true;
    for (int team_size = 1; team_size <= MAX_PLAYERS; team_size++)
        balanced &= team_is_balanced(&bench, team_size);
    puts(balanced ? "Balance holds." : "BALANCE IS OFF: see docs/bots.md for the aims.");
    for (int i = 0; i < maze_builtin_count(); i++)
        board_release(bench.boards[i]);
    search_free(bench.search);
    return balanced ? 0 : 1;
}
