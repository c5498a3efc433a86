/* Plays seeded games of bots, and holds the results to the balance that the game aims for, which
 * docs/inside.md gives. Usage: bench_bots [GAMES] [classic] [journey] [rush] [gates] */
#include <stdio.h>
#include <string.h>

#include "common/base/array.h"
#include "common/base/numbers.h"
#include "server/game/bots/bots.h"
#include "server/game/game.h"
#include "server/game/modes/stage.h"
#include "tests/rules/journey_try.h"
#include "tests/rules/trials.h"

enum { LIVES = 3, LAST_LEVEL = 8, STUCK_TICKS = 10 * 60 * TICKS_PER_SECOND, MAX_BOARDS = 32 };

static const bool all_bots[MAX_PLAYERS] = {true, true, true, true};

typedef struct {
    Search *search;
    Board *boards[MAX_BOARDS];
    int games;
} Bench;

static void begin(Game *game, Board *board, GameSetup setup, int team_size)
{
    for (int id = 0; id < team_size; id++)
        setup.seated[id] = true;
    game_init(game, board, setup);
}

/* Classic: each team size and difficulty. */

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
    Game game;
    Bots *bots = bots_new(BOTS_COOPERATE);
    Rng rng = {~setup.seed};
    begin(&game, bench->boards[0], setup, team_size);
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
            input = (GameInput){INPUT_NEXT_LEVEL, .board = bench->boards[game.level % TOUR_MAZES]};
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

static bool classic_is_balanced(const Bench *bench)
{
    puts("| Players | Team | Difficulty | Clear level 1 | Past level 8 | Mean levels | Stuck |");
    bool balanced = true;
    for (int team_size = 1; team_size <= MAX_PLAYERS; team_size++)
        balanced &= team_is_balanced(bench, team_size);
    return balanced;
}

/* The journey: each stage as a try of its own, on normal. */

enum { CARD_SECONDS = 12 }; /* that a team spends between two tries, with the countdown */

/* The share of tries that are won is to fall evenly from all of them in the first stages to
 * LAST_PERCENT. A stage may stray from that line by little more than chance, but the first of a
 * world, which teaches, may be any easier. */
enum { SAFE_STAGES = 2, LAST_PERCENT = 62, STAGE_STRAY_PERCENT = 10 };

static double aimed_percent(int stage)
{
    return 100 - (100.0 - LAST_PERCENT) * max_int(stage - SAFE_STAGES, 0) /
                     (JOURNEY_STAGES - SAFE_STAGES);
}

static bool is_on_the_line(int stage, double percent)
{
    double easier = percent - aimed_percent(stage);
    return easier >= -STAGE_STRAY_PERCENT &&
           (easier <= STAGE_STRAY_PERCENT || stage % STAGES_PER_WORLD == 1);
}

typedef struct {
    int cleared, no_life_lost, under_par, stuck, catches;
    int ticks, all_ticks; /* of the cleared tries together, and of all */
} Tries;

static Tries try_stage(const Bench *bench, Board *board, int stage, Team team)
{
    Tries tries = {0};
    for (int seed = 1; seed <= bench->games; seed++) {
        Try try = journey_try(board, bench->search, stage, team, seed);
        tries.cleared += (try.stars & STAR_CLEARED) != 0;
        tries.no_life_lost += (try.stars & STAR_NO_LIFE_LOST) != 0;
        tries.under_par += (try.stars & STAR_UNDER_PAR) != 0;
        tries.stuck += try.is_stuck;
        tries.catches += try.catches;
        tries.ticks += try.stars ? try.ticks : 0;
        tries.all_ticks += try.ticks;
    }
    return tries;
}

static bool journey_is_balanced(const Bench *bench)
{
    puts("| Stage | Par, s | Aim | Two: cleared, no life lost, under par, mean s, catches a try "
         "| Three | Four | Stuck | Beside one who stands |");
    bool balanced = true;
    double minutes[MAX_PLAYERS + 1] = {0}, by_world[MAX_PLAYERS + 1][JOURNEY_WORLDS] = {0};
    int cleared_alone = 0;
    for (int stage = 1; stage <= JOURNEY_STAGES; stage++) {
        Board *board = board_new(journey_maze(stage), bench->search);
        board_share_fields(board);
        printf("| %2d | %3d | %3.0f%% |", stage, journey_stage(stage)->par_seconds,
               aimed_percent(stage));
        int stuck = 0;
        for (int size = 2; size <= MAX_PLAYERS; size++) {
            Tries tries = try_stage(bench, board, stage, (Team){size, .lapses = true});
            double each = 100.0 / bench->games, percent = tries.cleared * each;
            int cleared = max_int(tries.cleared, 1);
            printf(" %3.0f%%%c %3.0f%% %3.0f%% %3d %4.1f |", percent,
                   is_on_the_line(stage, percent) ? ' ' : '!', tries.no_life_lost * each,
                   tries.under_par * each, tries.ticks / cleared / TICKS_PER_SECOND,
                   (double)tries.catches / bench->games);
            stuck += tries.stuck;
            balanced &= is_on_the_line(stage, percent);
            minutes[size] +=
                (tries.all_ticks / (double)TICKS_PER_SECOND + CARD_SECONDS * bench->games) /
                cleared / 60;
            by_world[size][(stage - 1) / STAGES_PER_WORLD] += percent / STAGES_PER_WORLD;
        }
        /* These tries are few, since most of them last until their time is up. */
        Bench brief = {bench->search, .games = max_int(bench->games / 5, 1)};
        int alone = try_stage(&brief, board, stage, (Team){2, .one_stands = true}).cleared;
        cleared_alone += stage > 2 && alone > 0;
        printf(" %d | %3.0f%% |\n", stuck, 100.0 * alone / brief.games);
        fflush(stdout);
        balanced &= stuck == 0;
        board_release(board);
    }
    for (int size = 2; size <= MAX_PLAYERS; size++) {
        printf("A first run takes %d players %.0f minutes. Tries cleared, by world:", size,
               minutes[size]);
        for (int world = 0; world < JOURNEY_WORLDS; world++) {
            printf(" %.0f%%", by_world[size][world]);
            balanced &= world == 0 || by_world[size][world] < by_world[size][world - 1];
        }
        puts("");
    }
    printf("Beside one who stands, a bot ever clears %d of the stages from 3 on.\n", cleared_alone);
    return balanced && cleared_alone <= 2 && minutes[2] >= 40 && minutes[2] <= 50;
}

/* The rush: the same games with each kind of manners. */

static Tally play_rushes(const Bench *bench, int seats, int bot_count, BotManners manners)
{
    Tally tally = {0};
    for (int seed = 1; seed <= bench->games; seed++)
        trial_rush(bench->search, seed, seats, bot_count, manners, &tally);
    return tally;
}

static bool rush_rewards_teamwork(const Bench *bench)
{
    static const char *const names[] = {"ignore", "share", "cooperate"};
    static const GameEventKind columns[] = {EVENT_REFILL, EVENT_GHOST,  EVENT_CAUGHT, EVENT_REVIVE,
                                            EVENT_LINK,   EVENT_PINCER, EVENT_RELAY};
    puts("| Team | Manners | Mean score | Halves | Ghosts | Catches | Rescues | Links | Pincers | "
         "Relays | Ghosts in a pincer |");
    bool rewards = true;
    for (int team_size = 2; team_size <= MAX_PLAYERS; team_size++) {
        double scores[COUNT_OF(names)];
        for (BotManners manners = BOTS_IGNORE; manners <= BOTS_COOPERATE; manners++) {
            Tally tally = play_rushes(bench, team_size, team_size, manners);
            double percent = 100.0 * tally.events[EVENT_PINCER] / tally.events[EVENT_GHOST];
            scores[manners] = (double)tally.score / bench->games;
            printf("| %d | %-9s | %7.0f |", team_size, names[manners], scores[manners]);
            for (int i = 0; i < COUNT_OF(columns); i++)
                printf(" %4.1f |", (double)tally.events[columns[i]] / bench->games);
            printf(" %4.1f%% |\n", percent);
            rewards &= manners == BOTS_COOPERATE || percent <= 10;
        }
        double best = scores[BOTS_COOPERATE];
        int idle_moves =
            play_rushes(bench, team_size, team_size - 1, BOTS_COOPERATE).last_seat_moves;
        printf("Cooperating gains %.0f%% over ignoring, and %.0f%% over sharing. A seat that never "
               "moves has a part in %d moves.\n",
               100 * best / scores[BOTS_IGNORE] - 100, 100 * best / scores[BOTS_SHARE] - 100,
               idle_moves);
        fflush(stdout);
        rewards &= best >= 1.3 * scores[BOTS_IGNORE] && best >= 1.3 * scores[BOTS_SHARE] &&
                   idle_moves == 0;
    }
    return rewards;
}

/* Gates: each game in a maze of its own. */

static bool bots_never_get_stuck(const Bench *bench)
{
    int mazes = 15 * bench->games, endings[GAME_OVER + 1] = {0};
    for (int seed = 1; seed <= mazes; seed++)
        endings[trial_gated_level(bench->search, seed)]++;
    printf("Of %d random mazes with gates, bots clear %d, lose in %d and get stuck in %d.\n", mazes,
           endings[GAME_CLEARED], endings[GAME_OVER], endings[GAME_PLAYING]);
    return endings[GAME_PLAYING] == 0;
}

static const struct {
    const char *name;
    bool (*meets_aims)(const Bench *bench);
} parts[] = {
    {"classic", classic_is_balanced},
    {"journey", journey_is_balanced},
    {"rush", rush_rewards_teamwork},
    {"gates", bots_never_get_stuck},
};

int main(int argc, char **argv)
{
    int64_t games = 200;
    unsigned chosen = 0;
    for (int arg = 1; arg < argc; arg++) {
        int part = 0;
        while (part < COUNT_OF(parts) && strcmp(argv[arg], parts[part].name) != 0)
            part++;
        if (part < COUNT_OF(parts)) {
            chosen |= 1U << part;
        } else if (!parse_integer(argv[arg], 1, 100000, &games)) {
            fputs("usage: bench_bots [GAMES] [classic] [journey] [rush] [gates]\n", stderr);
            return 2;
        }
    }
    Bench bench = {.search = search_new(MAX_PLAY_SIDE_TILES, MAX_PLAY_SIDE_TILES),
                   .games = (int)games};
    for (int i = 0; i < maze_builtin_count(); i++) {
        bench.boards[i] = board_new(maze_builtin(i), bench.search);
        board_share_fields(bench.boards[i]);
    }
    bool balanced = true;
    for (int part = 0; part < COUNT_OF(parts); part++) {
        if (chosen && !(chosen & 1U << part))
            continue;
        printf("%s, %d seeded games a row\n", parts[part].name, bench.games);
        balanced &= parts[part].meets_aims(&bench);
    }
    puts(balanced ? "Balance holds." : "BALANCE IS OFF: see docs/inside.md for the aims.");
    for (int i = 0; i < maze_builtin_count(); i++)
        board_release(bench.boards[i]);
    search_free(bench.search);
    return balanced ? 0 : 1;
}
