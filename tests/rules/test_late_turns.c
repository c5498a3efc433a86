#include <limits.h>

#include "tests/rules/scenario.h"

enum { JUNCTION_X = 8 * UNITS_PER_TILE };

static const char bare[] = "%%%%%%%%%%%%%%%%%%\n"
                           "%P             .G%\n"
                           "%%%%%%%% %%%%%%%%%\n"
                           "%%%%%%%% %%%%%%%%%\n"
                           "%%%%%%%% %%%%%%%%%\n"
                           "%%%%%%%% %%%%%%%%%\n"
                           "%%%%%%%%.%%%%%%%%%\n"
                           "%%%%%%%%%%%%%%%%%%\n";

/* Runs right until the junction shows, and returns that tick. */
static int run_to_junction(Scenario *s)
{
    press(s, 0, DIR_RIGHT);
    RUN_UNTIL(s, s->game.players[0].body.x >= JUNCTION_X, 60)
    return s->game.tick;
}

static void turn_down_late(Scenario *s, int seen_tick)
{
    s->tick.turns[0] = (Turn){DIR_DOWN, seen_tick};
    run(s, 1);
}

TEST(a_turn_up_to_200_ms_late_lands_where_it_would_have_on_time)
{
    for (int late = 0; late <= 6; late++) {
        Scenario *s = stage(bare, 1);
        press(s, 0, DIR_RIGHT);
        run(s, 1);
        press(s, 0, DIR_DOWN);
        RUN_UNTIL(s, s->game.players[0].body.x >= JUNCTION_X, 60)
        run(s, late + 1);
        Body on_time = s->game.players[0].body;

        s = stage(bare, 1);
        int seen = run_to_junction(s);
        run(s, late);
        turn_down_late(s, seen);
        assert_memory_equal(&s->game.players[0].body, &on_time, sizeof on_time);
    }
}

TEST(an_older_a_future_or_a_missing_tick_rewinds_nothing)
{
    for (int i = 0; i < 5; i++) {
        Scenario *s = stage(bare, 1);
        int seen = run_to_junction(s);
        run(s, i == 0 ? 7 : 3);
        turn_down_late(s, (int[]){seen, s->game.tick + 1, -1, INT_MAX, INT_MIN}[i]);
        assert_int_equal(s->game.players[0].body.dir, DIR_RIGHT);
    }
}

TEST(a_turn_pressed_after_the_junction_was_left_behind_waits_for_the_next)
{
    Scenario *s = stage(bare, 1);
    int seen = run_to_junction(s) + 2;
    run(s, 5);
    turn_down_late(s, seen);
    assert_int_equal(s->game.players[0].body.dir, DIR_RIGHT);
    assert_int_equal(s->game.players[0].steering.wanted, DIR_DOWN);
}

TEST(it_never_undoes_a_catch)
{
    Scenario *s = stage(bare, 1);
    int seen = run_to_junction(s);
    put_ghost(s, 0, 10, 1, DIR_LEFT, GHOST_CHASE);
    RUN_UNTIL(s, s->game.players[0].state == PLAYER_DOWN, 4)
    Body fallen = s->game.players[0].body;
    turn_down_late(s, seen);
    assert_int_equal(s->game.players[0].state, PLAYER_DOWN);
    assert_memory_equal(&s->game.players[0].body, &fallen, sizeof fallen);
}

TEST(it_never_crosses_a_ghost_in_the_side_corridor_or_on_the_way_back)
{
    for (int units = 1; units < 4 * UNITS_PER_TILE; units++) {
        Scenario *s = stage(bare, 1);
        int seen = run_to_junction(s);
        put_ghost(s, 0, 8, 1, DIR_UP, GHOST_CHASE);
        const Body *ghost = &s->game.ghosts[0].body;
        const Player *player = &s->game.players[0];
        s->game.ghosts[0].body.y += units;
        run(s, 6);
        turn_down_late(s, seen);
        run(s, 3);
        bool slipped_past = player->body.dir == DIR_DOWN && player->body.y > ghost->y;
        assert_false(player->state == PLAYER_ALIVE && slipped_past);
    }
}

/* Ticks to eat a dot beyond the junction, and then the one down the side corridor. */
static int ticks_to_clear(int level, bool by_late_turn)
{
    Scenario *s = stage(bare, 1);
    grid_set(&s->game.grid, (Point){15, 1}, TILE_FLOOR);
    grid_set(&s->game.grid, (Point){9, 1}, TILE_DOT);
    s->game.level = level;
    game_derive(&s->game);
    int seen = run_to_junction(s);
    RUN_UNTIL(s, s->game.food_left == 1, 20)
    if (by_late_turn) {
        turn_down_late(s, seen);
        assert_int_equal(s->game.players[0].body.dir, DIR_DOWN);
    } else {
        press(s, 0, DIR_LEFT);
        run(s, 1);
        press(s, 0, DIR_DOWN);
    }
    RUN_UNTIL(s, s->game.phase == GAME_CLEARED, 90)
    return s->game.tick;
}

TEST(it_is_no_way_to_clear_a_maze_faster)
{
    /* The one tick is what the honest player loses by overshooting the dot before it turns. */
    for (int level = 1; level <= 5; level++)
        assert_in_range(ticks_to_clear(level, false) - ticks_to_clear(level, true), 0, 1);
}

/* A player who presses only once its screen shows it on a junction, over a slow link. */
static void count_landings(int maze, Rng *rng, int *tried, int *landed)
{
    Scenario *s = stage_maze(maze_builtin(maze), 1, (GameSetup){.difficulty = DIFFICULTY_NORMAL});
    s->game.ghost_count = 0;
    const Body *body = &s->game.players[0].body;
    for (int tick = 0; tick < 6000 && s->game.food_left > 10; tick++) {
        Point tile = player_tile(s, 0);
        Direction dir = (body->dir + (rng_below(rng, 2) ? 1 : 3)) % DIRECTION_COUNT;
        if (!motion_is_open(&s->game.grid, tile, dir) ||
            s->game.players[0].steering.run.units <= 8) {
            press(s, 0, s->game.players[0].steering.running ? DIR_NONE : dir);
            run(s, 1);
            continue;
        }
        int seen = s->game.tick;
        run(s, 4 + rng_below(rng, 2)); /* 150 ms there and back, and part of a tick to press */
        s->tick.turns[0] = (Turn){dir, seen};
        run(s, 2);
        (*tried)++;
        *landed += body->dir == dir && (direction_dx(dir) ? body->y == tile.y * UNITS_PER_TILE
                                                          : body->x == tile.x * UNITS_PER_TILE);
        RUN_UNTIL(s, !point_equal(player_tile(s, 0), tile), 30)
    }
}

TEST(at_150_ms_of_round_trip_the_turns_land)
{
    Rng rng = {1};
    int tried = 0;
    int landed = 0;
    for (int maze = 0; maze < maze_builtin_count(); maze++)
        count_landings(maze, &rng, &tried, &landed);
    print_message("%d of %d late turns landed\n", landed, tried);
    assert_true(tried > 1000 && landed * 100 >= tried * 99);
}

AFTER_ALL(strike_stage);
