/* The rush's multiplier, and its halves. */
#include "common/maze/maze.h"
#include "server/game/modes/rush.h"
#include "tests/rules/scenario.h"

static Scenario *begin(int multiplier)
{
    Scenario *s = stage_mode("%.P       P                   ..%G%\n", 2, MODE_RUSH);
    s->game.multiplier = multiplier;
    return s;
}

static void catch_second_player(Scenario *s)
{
    put_player(s, 1, 20, 0);
    put_ghost(s, 0, 20, 0, DIR_RIGHT, GHOST_WANDER);
    run(s, 1);
    assert_int_equal(s->game.multiplier, 1);
    put_ghost(s, 0, 33, 0, DIR_UP, GHOST_WANDER);
}

static void rescue_second_player(Scenario *s)
{
    put_player(s, 0, 20, 0);
    run(s, 1);
    assert_int_equal(s->game.players[1].state, PLAYER_SAFE);
    put_player(s, 0, 2, 0);
}

TEST(a_rescue_restores_the_multiplier_to_one_below_what_it_was)
{
    Scenario *s = begin(8);
    for (int left = 7; left >= 0; left--) {
        catch_second_player(s);
        rescue_second_player(s);
        assert_int_equal(s->game.multiplier, max_int(left, 1));
        assert_int_equal(s->game.rush.lost_multiplier, 0);
    }
}

TEST(a_multiplier_that_nobody_rescued_is_gone_and_no_life_with_it)
{
    Scenario *s = begin(5);
    s->game.lives = 0;
    catch_second_player(s);
    RUN_UNTIL(s, s->game.players[1].state == PLAYER_SAFE, 11 * TICKS_PER_SECOND)
    assert_int_equal(s->game.lives, 0);
    assert_int_equal(s->game.rush.lost_multiplier, 0);
    catch_second_player(s);
    rescue_second_player(s);
    assert_int_equal(s->game.multiplier, 1);
}

static Scenario *make_link(int multiplier, int dots)
{
    Scenario *s = begin(multiplier);
    s->game.teamwork.bonus_dots = dots;
    put_ghost(s, 0, 6, 0, DIR_RIGHT, GHOST_WANDER);
    arm_moves(s);
    run(s, 1);
    assert_int_equal(s->game.ghosts[0].state, GHOST_STUNNED);
    return s;
}

TEST(a_link_raises_the_multiplier_only_if_it_pays_and_up_to_eight)
{
    assert_int_equal(make_link(3, 14)->game.multiplier, 3);
    assert_int_equal(make_link(3, 15)->game.multiplier, 4);
    assert_int_equal(make_link(3, 15)->game.score, 3 * 500);
    assert_int_equal(make_link(8, 15)->game.multiplier, 8);
}

TEST(a_pincer_raises_it_and_a_ghost_alone_does_not)
{
    for (int x = 7; x <= 10; x += 3) {
        Scenario *s = begin(2);
        s->game.power_ticks = TICKS_PER_SECOND;
        put_player(s, 0, x, 0);
        put_player(s, 1, 15, 0);
        arm_moves(s);
        s->game.players[0].body.dir = DIR_RIGHT;
        put_ghost(s, 0, x, 0, DIR_RIGHT, GHOST_HUNTED);
        run(s, 1);
        assert_int_equal(s->game.multiplier, x == 10 ? 3 : 2);
    }
}

TEST(each_step_makes_players_and_hunters_alike_faster_and_cookies_shorter)
{
    LevelRules last = level_rules(1, DIFFICULTY_NORMAL, 2);
    assert_memory_equal(&begin(1)->game.rules, &last, sizeof last);
    for (int multiplier = 1; multiplier < 8; multiplier++) {
        LevelRules next = make_link(multiplier, 15)->game.rules;
        int gain = next.player_percent - last.player_percent;
        assert_in_range(gain, 1, 5);
        assert_int_equal(next.powered_percent - last.powered_percent, gain);
        assert_int_equal(next.ghost_percent[PACE_HUNTER] - last.ghost_percent[PACE_HUNTER], gain);
        assert_in_range(next.hunted_ticks, 3 * TICKS_PER_SECOND, last.hunted_ticks - 1);
        last = next;
    }
}

TEST(ten_thousand_points_bring_no_life_where_lives_are_endless)
{
    Scenario *s = begin(1);
    s->game.score = 9990;
    put_player(s, 1, 30, 0);
    run(s, 1);
    assert_int_equal(s->game.score, 10000);
    assert_int_equal(s->events.count, 1);
}

static int food_between(const Grid *grid, int from_x, int to_x)
{
    int count = 0;
    for (int i = 0; i < grid_area(grid); i++)
        count +=
            i % grid->width >= from_x && i % grid->width < to_x && tile_is_food(grid->tiles[i]);
    return count;
}

/* The first player eats all that lies in those columns but for `spared` pieces. */
static void eat_between(Scenario *s, int from_x, int to_x, int spared)
{
    const Grid *grid = &s->game.grid;
    for (int i = 0; food_between(grid, from_x, to_x) > spared; i++) {
        Point at = grid_point(grid, i);
        if (at.x < from_x || at.x >= to_x || !tile_is_food(grid->tiles[i]))
            continue;
        assert_false(game_awaits_new_shape(&s->game));
        put_player(s, 0, at.x, at.y);
        run(s, 1);
    }
}

TEST(only_the_half_that_is_bare_refills_and_a_fruit_comes_with_it)
{
    enum { WIDTH = MAZE_DEFAULT_WIDTH, HALF = WIDTH / 2 };
    for (int from_x = 0; from_x < WIDTH - 1; from_x += WIDTH - HALF) {
        Maze maze;
        assert_true(maze_generate(WIDTH, MAZE_DEFAULT_HEIGHT, 1, &maze, &(Problem){""}));
        Scenario *s = stage_maze(maze, 1, (GameSetup){.mode = MODE_RUSH});
        Game *game = &s->game;
        int other_x = WIDTH - HALF - from_x;
        game->ghost_count = 0;
        eat_between(s, other_x, other_x + HALF, 1);
        eat_between(s, from_x, from_x + HALF, 0);
        assert_int_equal(game->fruit_ticks, 0);

        Board *board = board_new(rush_next_shape(game, 1), s->search);
        game_step(game, &(GameInput){INPUT_NEW_SHAPE, .board = board}, s->search, &s->events);
        assert_int_equal(food_between(&game->grid, from_x, from_x + HALF),
                         food_between(board_grid(board), from_x, from_x + HALF));
        board_release(board);
        assert_int_equal(food_between(&game->grid, other_x, other_x + HALF), 1);
        assert_int_equal(game->food_left, food_between(&game->grid, 0, WIDTH));
        assert_int_equal(game->fruit_ticks, 9 * TICKS_PER_SECOND);
        assert_true(game->level == 2 && game->multiplier == 2);
        const GameEvent *refill = &s->events.items[s->events.count - 1];
        assert_int_equal(refill->kind, EVENT_REFILL);
        assert_int_equal(refill->points, 0);
        assert_in_range(refill->tile.x, from_x + HALF / 2 - 1, from_x + HALF / 2 + 1);
        assert_int_equal(refill->tile.y, MAZE_DEFAULT_HEIGHT / 2);
    }
}

TEST(a_rush_ends_with_its_clock_at_zero)
{
    Scenario *s = begin(1);
    run(s, 4 * 60 * TICKS_PER_SECOND - 1);
    assert_int_equal(s->game.phase, GAME_PLAYING);
    run(s, 1);
    assert_int_equal(s->game.phase, GAME_OVER);
    assert_int_equal(s->game.rush.clock_ticks, 0);
}

AFTER_ALL(strike_stage);
