/* The stages: that they are sound, that they take two, and that a bot will do as the second. */
#include <string.h>

#include "server/game/bots/bots.h"
#include "server/game/modes/stage.h"
#include "tests/rules/journey_try.h"
#include "tests/rules/scenario.h"

enum {
    MOST_TILES = MAZE_DEFAULT_WIDTH * MAZE_DEFAULT_HEIGHT,
    MINUTE_TICKS = 60 * TICKS_PER_SECOND
};

static Scenario *begin(int number, int players, Difficulty difficulty)
{
    return stage_maze(journey_maze(number), players,
                      (GameSetup){number, difficulty, .lives = 999, .mode = MODE_JOURNEY,
                                  .skipped_levels = number - 1});
}

/* Steps to the nearest tile of a kind. Returns how many there are. */
static int map_way_to(const Scenario *s, Tile tile, bool gates_open, uint16_t steps[MOST_TILES])
{
    const Grid *grid = tile == TILE_GATE ? board_grid(s->game.board) : &s->game.grid;
    Point goals[MOST_TILES];
    int count = 0;
    for (int i = 0; i < grid_area(grid); i++)
        if (grid->tiles[i] == (char)tile)
            goals[count++] = grid_point(grid, i);
    dijkstra_field(s->search, s->game.board->navigation[gates_open].graph, goals, count, MOST_TILES,
                   steps);
    return count;
}

/* In a corner, so that one stops on it from either side, and can flee by the other. */
static bool is_corner(const Grid *grid, Point tile)
{
    return motion_is_open(grid, tile, DIR_UP) != motion_is_open(grid, tile, DIR_DOWN) &&
           motion_is_open(grid, tile, DIR_LEFT) != motion_is_open(grid, tile, DIR_RIGHT);
}

TEST(every_stage_fits_the_screen_and_can_be_finished)
{
    for (int number = 1; number <= JOURNEY_STAGES; number++) {
        const Game *game = &begin(number, MAX_PLAYERS, DIFFICULTY_NORMAL)->game;
        const Board *board = game->board;
        const Grid *grid = &game->grid;
        Problem problem;
        if (!maze_is_playable(&board->maze, &problem))
            fail_msg("stage %d: %s", number, problem.text);
        assert_true(grid->width <= MAZE_DEFAULT_WIDTH && grid->height <= MAZE_DEFAULT_HEIGHT);
        assert_in_range(strlen(journey_stage(number)->lesson), 1, 70);
        assert_int_equal(board->maze.player_start_count, MAX_PLAYERS);
        for (int id = 0; id < MAX_PLAYERS && board->steps_to_plate; id++)
            assert_int_not_equal(
                board->steps_to_plate[grid_index(grid, board_player_start(board, id))], STEPS_FAR);
        for (int id = 0; id < game->ghost_count; id++) { /* a boss in the open, and others boxed */
            int steps = board->steps_outside[grid_index(grid, board_ghost_start(board, id))];
            assert_true(id < game_boss(game)->parts ? steps == 0 : steps >= 2 && steps <= 9);
        }
        assert_int_equal(journey_stage(number)->boss != BOSS_NONE, number % STAGES_PER_WORLD == 0);
        for (int i = 0; i < grid_area(grid); i++) {
            assert_true(!tile_is_food(grid->tiles[i]) || board->steps_outside[i] == 0);
            assert_true(grid->tiles[i] != TILE_PLATE || is_corner(grid, grid_point(grid, i)));
        }
    }
}

TEST(a_stage_has_as_many_ghosts_as_its_table_gives_the_team)
{
    for (int number = 1; number <= JOURNEY_STAGES; number++)
        for (int players = 2; players <= MAX_PLAYERS; players++)
            assert_int_equal(begin(number, players, DIFFICULTY_NORMAL)->game.ghost_count,
                             journey_stage(number)->ghosts[players - 2].count +
                                 bosses[journey_stage(number)->boss].parts);
}

/* At a player's fastest, which is with a cookie and a boost. */
static int tiles_run_in(const Game *game, int ticks, int less_percent)
{
    int percent = game->rules.powered_percent + BOOST_PERCENT - less_percent;
    return ticks * percent * EFFORT_PER_PERCENT / EFFORT_PER_UNIT / UNITS_PER_TILE;
}

TEST(no_gate_is_near_a_start_and_none_can_be_reached_from_a_plate_before_it_shuts)
{
    uint16_t steps[MOST_TILES];
    for (int number = 1; number <= JOURNEY_STAGES; number++) {
        Scenario *s = begin(number, MAX_PLAYERS, DIFFICULTY_EASY);
        const Game *game = &s->game;
        map_way_to(s, TILE_GATE, true, steps);
        for (int id = 0; id < MAX_PLAYERS; id++)
            assert_true(steps[grid_index(&game->grid, player_tile(s, id))] > 3);
        for (int i = 0; i < grid_area(&game->grid); i++)
            if (game->grid.tiles[i] == TILE_PLATE)
                assert_true(steps[i] > tiles_run_in(game, game->rules.gate_ticks, 0) + 1);
    }
}

TEST(no_throne_is_within_one_carry_of_its_crown)
{
    int crowns = 0;
    for (int number = 1; number <= JOURNEY_STAGES; number++) {
        const JourneyStage *stage = journey_stage(number);
        Scenario *s = begin(number, 2, DIFFICULTY_EASY);
        assert_int_equal(stage_wants_crown(&s->game), journey_has_crown(stage));
        if (!journey_has_crown(stage))
            continue;
        crowns++;
        SearchResult way = astar_find(s->search, s->game.board->navigation[true].graph,
                                      &(SearchQuery){.from = stage->crown, .to = stage->throne});
        assert_true(way.found);
        assert_true(way.cost / COST_STRAIGHT >
                    tiles_run_in(&s->game, CARRY_TICKS, CROWN_PERCENT) + 1);
    }
    assert_int_equal(crowns, STAGES_PER_WORLD);
}

TEST(nobody_who_stands_still_is_caught_in_the_first_five_seconds)
{
    for (int number = 1; number <= JOURNEY_STAGES; number++) {
        Scenario *s = begin(number, MAX_PLAYERS, DIFFICULTY_HARD);
        run(s, 5 * TICKS_PER_SECOND);
        for (int id = 0; id < MAX_PLAYERS; id++)
            assert_int_equal(s->game.players[id].state, PLAYER_ALIVE);
    }
}

TEST(no_move_fires_before_its_lesson)
{
    const int lessons[EVENT_KINDS] = {
        [EVENT_LINK] = 5, [EVENT_PINCER] = 9, [EVENT_RELAY] = 10, [EVENT_CROWN] = 17};
    bool is_seen[EVENT_KINDS] = {false};
    for (int number = 1; number <= 17; number++) {
        Scenario *s = begin(number, MAX_PLAYERS, DIFFICULTY_NORMAL);
        Bots *bots = bots_new(BOTS_COOPERATE);
        for (int tick = 0; tick < MINUTE_TICKS && !s->game.stage.stars; tick++) {
            bots_think(bots, &s->game, s->search, (bool[]){true, true, true, true}, s->tick.turns);
            run(s, 1);
            for (int i = 0; i < s->events.count; i++) {
                GameEventKind kind = s->events.items[i].kind;
                assert_true(number >= lessons[kind]);
                is_seen[kind] |= number == lessons[kind];
            }
        }
        bots_free(bots);
    }
    for (int kind = 0; kind < EVENT_KINDS; kind++)
        assert_int_equal(is_seen[kind], lessons[kind] > 0);
}

TEST(the_rules_arm_just_the_pincers_that_a_screen_measures)
{
    Scenario *s = begin(11, MAX_PLAYERS, DIFFICULTY_NORMAL);
    const Game *game = &s->game;
    Bots *bots = bots_new(BOTS_COOPERATE);
    int held = 0;
    while (game->tick < 2 * MINUTE_TICKS) {
        s->game.teamwork.moves[GOAL_PINCERS] = 0; /* so that the stage goes on */
        bots_think(bots, game, s->search, (bool[]){true, true, true, true}, s->tick.turns);
        run(s, 1);
        Movers movers;
        for (int id = 0; id < MAX_PLAYERS; id++)
            movers.bodies[id] =
                player_can_team_up(&game->players[id]) ? &game->players[id].body : NULL;
        bool holds[MAX_PAIRS] = {false};
        Jaw jaws[MAX_PLAYERS];
        for (int id = 0; id < game->ghost_count; id++)
            if (game->ghosts[id].state == GHOST_HUNTED &&
                pincer_measure(&game->grid, &movers, ghost_tile(s, id), jaws))
                pincer_note_holds(jaws, holds);
        for (int pair = 0; pair < MAX_PAIRS; pair++) {
            assert_int_equal(game->teamwork.arming.pincer_ticks[pair] > 0, holds[pair]);
            held += holds[pair];
        }
    }
    bots_free(bots);
    assert_true(held > 100);
}

TEST(a_goal_fits_the_team_that_began_the_stage_whoever_leaves)
{
    int count = journey_stage(6)->goal_count;
    assert_int_equal(stage_goal_left(&begin(6, 2, DIFFICULTY_NORMAL)->game), count);
    Scenario *s = begin(6, MAX_PLAYERS, DIFFICULTY_NORMAL);
    apply(s, INPUT_LEAVE, 3);
    assert_int_equal(stage_goal_left(&s->game), 2 * count);
}

TEST(the_catacombs_are_dark_but_for_a_while_after_a_plate_is_stood_on)
{
    for (int number = 1; number <= JOURNEY_STAGES; number++)
        assert_int_equal(stage_is_dark(&begin(number, 2, DIFFICULTY_NORMAL)->game),
                         (number >= 13 && number <= 16) || number == 18);
    Scenario *s = begin(14, 2, DIFFICULTY_NORMAL);
    s->game.ghost_count = 0;
    put_player(s, 0, 1, 1);
    run(s, 1);
    put_player(s, 0, 2, 1);
    run(s, 6 * TICKS_PER_SECOND - 1);
    assert_false(stage_is_dark(&s->game));
    run(s, 1);
    assert_true(stage_is_dark(&s->game));
}

TEST(the_gates_open_at_once_for_one_who_is_down_beyond_them)
{
    Scenario *s = begin(2, 2, DIFFICULTY_NORMAL);
    put_player(s, 0, 3, 4);
    run(s, 1);
    assert_false(s->game.gates_open);
    s->game.players[0].state = PLAYER_DOWN;
    s->game.players[0].timer_ticks = REVIVE_TICKS;
    run(s, 1);
    assert_true(s->game.gates_open);
}

/* Returns whether one of the tries clears it. None may get stuck. */
static bool is_cleared_in(int tries, int number, Team team)
{
    Scenario *s = begin(number, 2, DIFFICULTY_NORMAL);
    board_share_fields(s->game.board);
    for (int seed = 1; seed <= tries; seed++) {
        Try try = journey_try(s->game.board, s->search, number, team, seed);
        if (try.is_stuck && !team.one_stands)
            fail_msg("%d players are stuck in stage %d, with seed %d", team.size, number, seed);
        if (try.stars)
            return true;
    }
    return false;
}

TEST(bots_with_a_persons_lapses_clear_every_stage_in_teams_of_each_size)
{
    for (int number = 1; number <= JOURNEY_STAGES; number++)
        for (int size = 2; size <= MAX_PLAYERS; size++)
            if (!is_cleared_in(8, number, (Team){size, .lapses = true}))
                fail_msg("stage %d, %d players", number, size);
}

TEST(a_bot_does_its_half_of_every_stage_beside_one_whose_plans_it_does_not_know)
{
    for (int number = 1; number <= JOURNEY_STAGES; number++)
        if (!is_cleared_in(12, number, (Team){2, .as_strangers = true}))
            fail_msg("stage %d", number);
}

TEST(beside_one_who_only_stands_there_a_bot_clears_only_the_first_stage)
{
    for (int number = 1; number <= JOURNEY_STAGES; number++)
        assert_int_equal(is_cleared_in(2, number, (Team){2, .one_stands = true}), number == 1);
}

typedef enum { ROLE_HOLDER, ROLE_RUNNER } Role;

static bool is_chased_closely(const Game *game)
{
    for (const Ghost *ghost = game->ghosts; ghost < game->ghosts + game->ghost_count; ghost++)
        if (ghost->prey == 0 && body_units_apart(&ghost->body, &game->players[0].body,
                                                 &game->grid) < 6 * UNITS_PER_TILE)
            return true;
    return false;
}

/* A person who keeps to one role for as long as there are dots, but for dodging. */
static void play_role(Scenario *s, Role role)
{
    uint16_t steps[MOST_TILES];
    Point next = body_next_tile(&s->game.players[0].body, &s->game.grid);
    if (is_chased_closely(&s->game))
        return;
    if (map_way_to(s, TILE_DOT, true, steps) == 0 && map_way_to(s, TILE_COOKIE, true, steps) == 0)
        return;
    press(s, 0,
          board_downhill(s->game.board, role == ROLE_HOLDER ? s->game.board->steps_to_plate : steps,
                         next));
}

TEST(a_person_and_a_bot_get_through_the_gates_whichever_role_the_person_takes)
{
    for (int number = 2; number <= 3; number++) {
        for (Role role = ROLE_HOLDER; role <= ROLE_RUNNER; role++) {
            Scenario *s = begin(number, 2, DIFFICULTY_NORMAL);
            /* Otherwise the person plays well enough, but knows nothing of teamwork. */
            Bots *person = bots_new(BOTS_SHARE), *partner = bots_new(BOTS_COOPERATE);
            while (!s->game.stage.stars) {
                if (s->game.tick > 10 * MINUTE_TICKS)
                    fail_msg("stage %d, role %d", number, role);
                bots_think(person, &s->game, s->search, (bool[MAX_PLAYERS]){true}, s->tick.turns);
                play_role(s, role);
                bots_think(partner, &s->game, s->search, (bool[MAX_PLAYERS]){false, true},
                           s->tick.turns);
                run(s, 1);
            }
            bots_free(person);
            bots_free(partner);
        }
    }
}

TEST(once_cookies_have_grown_back_only_dots_pay)
{
    Scenario *s = begin(9, 2, DIFFICULTY_NORMAL);
    Game *game = &s->game;
    game->ghost_count = 0;
    grid_replace(&game->grid, TILE_COOKIE, TILE_FLOOR);
    game_derive(game);
    RUN_UNTIL(s, game->stage.overtime, 8 * TICKS_PER_SECOND)
    put_player(s, 0, 4, 6);
    put_player(s, 1, 3, 6);
    run(s, 1);
    assert_true(game->power_ticks > 0 && game->score == DOT_POINTS);
}

AFTER_ALL(strike_stage);
