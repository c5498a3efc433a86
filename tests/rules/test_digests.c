/* Seeded games, each summed up in a digest of all its states. The other tests say what the rules
 * are. These notice any change in how a game goes, even to one tuned number. */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "common/base/alloc.h"
#include "common/base/array.h"
#include "server/rooms/match/match.h"
#include "server/rooms/match/pacesetter.h"
#include "tests/support/check.h"

static uint32_t digest;

/* FNV-1a, over whole numbers in place of bytes. */
static void add_numbers(const int *numbers, int count)
{
    for (int i = 0; i < count; i++)
        digest = (digest ^ (uint32_t)numbers[i]) * 16777619;
}

#define ADD(...) add_numbers((int[]){__VA_ARGS__}, COUNT_OF(((int[]){__VA_ARGS__})))

static void add_state(const Game *game, const GameEvents *events)
{
    ADD(game->phase, game->level, game->score, game->lives, game->power_ticks, game->fruit_ticks);
    for (const Player *player = game->players; player < game->players + MAX_PLAYERS; player++)
        if (player->state != PLAYER_ABSENT)
            ADD(player->state, player->body.x, player->body.y, player->stats.score);
    for (const Ghost *ghost = game->ghosts; ghost < game->ghosts + game->ghost_count; ghost++)
        ADD(ghost->state, ghost->body.x, ghost->body.y, ghost->body.dir);
    for (const GameEvent *event = events->items; event < events->items + events->count; event++)
        ADD(event->player, event->tile.x, event->tile.y, event->points);
}

/* The first step of a shortest way to food. */
static Direction way_to_food(const Grid *grid, Point from)
{
    struct {
        Point tile;
        Direction first;
    } *queue = alloc_zeroed(grid_area(grid) + 1, sizeof *queue);
    bool *seen = alloc_zeroed(grid_area(grid), sizeof *seen);
    int at = 0, count = 1;
    queue[0].tile = from;
    for (; at < count && (at == 0 || !tile_is_food(grid_at(grid, queue[at].tile))); at++) {
        for (Direction dir = 0; dir < DIR_NONE; dir++) {
            Point next = grid_neighbour(grid, queue[at].tile, dir);
            if (!motion_is_open(grid, queue[at].tile, dir) || seen[grid_index(grid, next)])
                continue;
            seen[grid_index(grid, next)] = true;
            queue[count].tile = next;
            queue[count++].first = at == 0 ? dir : queue[at].first;
        }
    }
    Direction way = queue[at < count ? at : 0].first;
    free(queue);
    free(seen);
    return way;
}

/* A person here heeds no ghost, one key in eight is a slip, and some come late. */
static void press_key(Match *match, int id, Rng *rng)
{
    const Game *game = &match->game;
    Direction dir = rng_below(rng, 8) ? way_to_food(&game->grid, game_player_tile(game, id))
                                      : (Direction)rng_below(rng, DIR_NONE);
    int seen_tick = rng_below(rng, 8) ? -1 : game->tick - rng_below(rng, 9);
    turn_queue_add(&match->turns[id], (QueuedTurn){.turn = {dir, seen_tick}}, game->tick);
}

typedef struct {
    ModeId mode;
    const char *maze;
    int level, people, bots, seconds;
} Plan;

static void play(Plan plan, int seed)
{
    Catalog catalog;
    catalog_init(&catalog, &(HubConfig){0});
    MazeChoice maze = {0};
    snprintf(maze.name, sizeof maze.name, "%s", plan.maze);
    GameSetup setup = {.seed = seed,
                       .mode = plan.mode,
                       .difficulty = (Difficulty)(seed % DIFFICULTY_COUNT),
                       .lives = modes[plan.mode].clock_ticks ? 0 : 30,
                       .skipped_levels = plan.level - 1};
    bool is_bot[MAX_PLAYERS] = {0};
    for (int id = 0; id < plan.people + plan.bots; id++) {
        setup.seated[id] = true;
        is_bot[id] = id >= plan.people;
    }
    Match match = {.catalog = &catalog};
    match_set_up(&match, &maze, setup);
    Rng rng = {seed};
    for (int tick = 0; tick < plan.seconds * TICKS_PER_SECOND && match.game.phase != GAME_OVER;
         tick++) {
        for (int id = 0; id < plan.people && tick % 2 == 0; id++)
            press_key(&match, id, &rng);
        if (plan.people > 0 && tick % (10 * TICKS_PER_SECOND) == 0)
            match_call_out(&match, 0, (Callout)rng_below(&rng, CALLOUT_COUNT));
        GameEvents events;
        match_tick(&match, is_bot, &events);
        add_state(&match.game, &events);
    }
    match_free(&match);
    catalog_free(&catalog);
}

static int begin_digest(void **cmocka_state)
{
    (void)cmocka_state;
    digest = 2166136261;
    return 0;
}

#define DIGEST_TEST(name) TEST_BETWEEN(begin_digest, NULL, name)

/* This digest was made by the source of release 2.0.0. */
DIGEST_TEST(classic_plays_exactly_as_released)
{
    for (int level = 1; level <= 22; level++)
        play((Plan){MODE_CLASSIC, "tour", level, .people = 1 + level % 4, .seconds = 90}, level);
    for (int people = 1; people <= MAX_PLAYERS; people++)
        play((Plan){MODE_CLASSIC, people % 2 ? "random" : "tour", 1, people, .seconds = 240},
             people);
    if (digest != 0x965f39b8)
        fail_msg("A game of classic goes otherwise than in release 2.0.0, but its rules must not "
                 "change. The digest is 0x%08" PRIx32 ".",
                 digest);
}

static void assert_digest(uint32_t expected)
{
    if (digest != expected)
        fail_msg("These games go otherwise than before. If you meant to change a rule, a maze or "
                 "the bots, replace 0x%08" PRIx32 " with 0x%08" PRIx32 " in " __FILE__ ".",
                 expected, digest);
}

/* From one bot to four, and then each number of bots beside a person who calls out. */
static void play_with_each_team(ModeId mode, const char *maze)
{
    for (int team = 0; team < 2 * MAX_PLAYERS - 1; team++)
        play((Plan){mode, maze, 1, team / MAX_PLAYERS, 1 + team % MAX_PLAYERS, .seconds = 245},
             team);
}

DIGEST_TEST(the_bots_play_classic_as_before)
{
    play_with_each_team(MODE_CLASSIC, "tour");
    assert_digest(0x5511cce8);
}

DIGEST_TEST(teamwork_goes_as_before)
{
    play_with_each_team(MODE_TEAMWORK, "gates");
    for (int level = 2; level <= 8; level++)
        play((Plan){MODE_TEAMWORK, level % 2 ? "tour" : "gates", level, .bots = 3, .seconds = 60},
             level);
    assert_digest(0x49c339b5);
}

DIGEST_TEST(each_stage_of_the_journey_goes_as_before)
{
    for (int stage = 1; stage <= JOURNEY_STAGES; stage++)
        for (int people = 0; people <= 1; people++)
            play((Plan){MODE_JOURNEY, "", stage, people, 2 - people + stage % 3, .seconds = 100},
                 stage + people);
    assert_digest(0x062d40bb);
}

DIGEST_TEST(a_rush_goes_as_before)
{
    play_with_each_team(MODE_RUSH, "random");
    assert_digest(0x7daceec9);
}

DIGEST_TEST(the_dailies_of_a_week_go_as_before)
{
    for (int day = 1; day <= 7; day++) {
        char date[16];
        snprintf(date, sizeof date, "2027-01-%02d", day);
        play((Plan){MODE_DAILY, date, 1, .bots = 1 + day % 3, .seconds = 120}, DIFFICULTY_NORMAL);
    }
    assert_digest(0xe61495be);
}

DIGEST_TEST(a_dailys_medals_are_as_before)
{
    Catalog catalog;
    catalog_init(&catalog, &(HubConfig){0});
    Pacesetter pacesetter = {.games = 2};
    for (int team_size = 1; team_size <= MAX_PLAYERS; team_size++) {
        const Medals *medals;
        while (
            !(medals = pacesetter_ask(&pacesetter, &catalog, daily_day("2027-01-05"), team_size)))
            pacesetter_work(&pacesetter);
        add_numbers(medals->scores, MEDAL_COUNT);
    }
    pacesetter_free(&pacesetter);
    catalog_free(&catalog);
    assert_digest(0x079cdc25);
}
