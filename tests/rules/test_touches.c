/* Catches, revives, lives and the end of the game. */
#include "tests/rules/scenario.h"

#include "common/base/array.h"

static const char corridor[] = "%P                        P.GG%\n";

static void catch_player(Scenario *s, int id)
{
    Point tile = player_tile(s, id);
    put_ghost(s, 0, tile.x, tile.y, DIR_LEFT, GHOST_WANDER);
    run(s, 1);
    assert_int_equal(s->game.players[id].state, PLAYER_DOWN);
    put_ghost(s, 0, 28, 0, DIR_LEFT, GHOST_IN_BOX);
    s->game.ghosts[0].wait_ticks = 100000;
}

TEST(nothing_passes_through_a_ghost_at_any_gap_or_speed)
{
    static const int levels[] = {1, 2, 5, 21};
    for (int i = 0; i < COUNT_OF(levels) * DIFFICULTY_COUNT * 2; i++) {
        for (int gap = TOUCH_UNITS; gap < 4 * UNITS_PER_TILE; gap++) {
            Scenario *s = stage(corridor, 1);
            bool hunted = i % 2;
            s->game.level = levels[i / 2 % COUNT_OF(levels)];
            s->game.difficulty = i / 2 / COUNT_OF(levels);
            game_derive(&s->game);
            put_player(s, 0, 22, 0);
            put_ghost(s, 0, 22, 0, DIR_RIGHT, hunted ? GHOST_HUNTED : GHOST_CHASE);
            Body *ghost = &s->game.ghosts[0].body;
            ghost->x -= gap;
            press(s, 0, DIR_LEFT);
            RUN_UNTIL(s, s->events.count > 0 || ghost->x > s->game.players[0].body.x, 120)
            assert_int_equal(s->events.count, 1);
            assert_int_equal(s->events.items[0].kind, hunted ? EVENT_GHOST : EVENT_CAUGHT);
        }
    }
}

TEST(a_ghost_catches_across_the_seam_of_a_tunnel)
{
    Scenario *s = stage("%%%%%%%%%\n"
                        "P   .   G\n"
                        "%%%%%%%%%\n",
                        1);
    put_ghost(s, 0, 8, 1, DIR_RIGHT, GHOST_CHASE);
    press(s, 0, DIR_LEFT);
    run(s, 2);
    assert_int_equal(s->game.players[0].state, PLAYER_DOWN);
}

TEST(an_edible_and_a_deadly_ghost_on_one_tile_give_one_result_in_any_order)
{
    for (int edible = 0; edible < 2; edible++) {
        Scenario *s = stage(corridor, 1);
        put_ghost(s, edible, 1, 0, DIR_LEFT, GHOST_HUNTED);
        put_ghost(s, 1 - edible, 1, 0, DIR_LEFT, GHOST_CHASE);
        run(s, 1);
        assert_int_equal(s->game.score, 200);
        assert_int_equal(s->game.ghosts[edible].state, GHOST_RETURNING);
        assert_int_equal(s->game.players[0].state, PLAYER_DOWN);
    }
}

TEST(the_ghost_chain_is_the_teams_and_a_new_cookie_starts_it_again)
{
    Scenario *s = stage("%oPo          P  .G%\n", 2);
    press(s, 0, DIR_LEFT);
    RUN_UNTIL(s, s->game.power_ticks > 0, 10)
    static const int points[] = {200, 400, 800, 1600, 1600};
    for (int i = 0; i < COUNT_OF(points); i++) {
        put_ghost(s, 0, player_tile(s, i % 2).x, 0, DIR_LEFT, GHOST_HUNTED);
        run(s, 1);
        assert_int_equal(s->events.items[0].points, points[i]);
        assert_int_equal(s->events.items[0].player, i % 2);
    }
    press(s, 0, DIR_RIGHT);
    RUN_UNTIL(s, s->game.food_left == 1, 15)
    put_ghost(s, 0, 14, 0, DIR_LEFT, GHOST_HUNTED);
    run(s, 1);
    assert_int_equal(s->events.items[0].points, 200);
}

TEST(a_teammates_touch_revives_for_free_where_the_player_fell)
{
    Scenario *s = stage(corridor, 2);
    put_player(s, 0, 10, 0);
    catch_player(s, 0);
    press(s, 0, DIR_RIGHT); /* the downed can't move */
    press(s, 1, DIR_LEFT);
    RUN_UNTIL(s, s->game.players[0].state == PLAYER_SAFE, 70)
    assert_tile(player_tile(s, 0), 10, 0);
    assert_int_equal(s->game.lives, 3);
    assert_int_equal(s->game.players[1].stats.revives, 1);
    RUN_UNTIL(s, s->game.players[0].state == PLAYER_ALIVE, 3 * TICKS_PER_SECOND)
}

TEST(after_ten_seconds_down_it_costs_a_life_and_returns_safe_to_its_start)
{
    Scenario *s = stage(corridor, 2);
    put_player(s, 0, 10, 0);
    catch_player(s, 0);
    run(s, 10 * TICKS_PER_SECOND - 1);
    assert_int_equal(s->game.lives, 3);
    run(s, 1);
    assert_int_equal(s->game.lives, 2);
    assert_tile(player_tile(s, 0), 1, 0);
    put_ghost(s, 0, 1, 0, DIR_LEFT, GHOST_WANDER);
    run(s, 1);
    assert_int_equal(s->game.players[0].state, PLAYER_SAFE);
}

TEST(everybody_down_at_once_costs_one_life_and_all_come_back)
{
    /* However long the first has been waiting when the last falls. */
    for (int team = 1; team <= MAX_PLAYERS; team++) {
        for (int waited = 0; waited < REVIVE_TICKS - 2 * MAX_PLAYERS; waited += 97) {
            Scenario *s = stage(corridor, team);
            s->game.lives = 1;
            for (int id = 0; id < team; id++)
                put_player(s, id, 2 + 3 * id, 0);
            for (int id = 0; id < team; id++) {
                run(s, id == team - 1 ? waited : 0);
                catch_player(s, id);
            }
            run(s, TICKS_PER_SECOND);
            assert_int_equal(s->game.lives, 0);
            assert_int_equal(s->events.count, 1);
            assert_int_equal(s->events.items[0].kind, EVENT_LIFE_LOST);
            for (int id = 0; id < team; id++)
                assert_int_equal(s->game.players[id].state, PLAYER_SAFE);
        }
    }
}

TEST(the_game_is_over_only_when_all_are_down_and_no_life_is_left)
{
    Scenario *s = stage(corridor, 2);
    s->game.lives = 0;
    catch_player(s, 0);
    run(s, 20 * TICKS_PER_SECOND);
    assert_int_equal(s->game.phase, GAME_PLAYING);
    press(s, 1, DIR_LEFT);
    RUN_UNTIL(s, s->game.players[0].state == PLAYER_ALIVE, 200)
    catch_player(s, 0);
    RUN_UNTIL(s, s->game.phase == GAME_OVER, TICKS_PER_SECOND + 1)
}

TEST(an_away_player_is_not_chased_or_caught_and_costs_no_life)
{
    Scenario *s = stage(corridor, 2);
    apply(s, INPUT_AWAY, 0);
    put_ghost(s, 0, 2, 0, DIR_LEFT, GHOST_WANDER);
    run(s, 8);
    assert_int_equal(s->game.ghosts[0].state, GHOST_WANDER);
    run(s, TICKS_PER_SECOND);
    apply(s, INPUT_BACK, 0);
    assert_int_equal(s->game.players[0].state, PLAYER_SAFE);

    put_player(s, 0, 5, 0);
    catch_player(s, 0);
    apply(s, INPUT_AWAY, 0);
    run(s, 20 * TICKS_PER_SECOND);
    assert_int_equal(s->game.lives, 3);
    apply(s, INPUT_BACK, 0); /* going away is no way to get up */
    assert_int_equal(s->game.players[0].state, PLAYER_DOWN);
}

TEST(a_teammate_who_drops_has_ten_seconds_to_come_back_before_the_game_ends)
{
    Scenario *s = stage(corridor, 2);
    s->game.lives = 0;
    catch_player(s, 0);
    run(s, 20 * TICKS_PER_SECOND);
    apply(s, INPUT_AWAY, 1);
    run(s, 10 * TICKS_PER_SECOND - 1);
    assert_int_equal(s->game.phase, GAME_PLAYING);
    run(s, 1);
    assert_int_equal(s->game.phase, GAME_OVER);
}

TEST(going_and_coming_brings_no_speed_no_lasting_safety_and_no_revive)
{
    Scenario *s = stage(corridor, 2);
    const Player *player = &s->game.players[0];
    press(s, 0, DIR_RIGHT);
    run(s, 3);
    Body before = player->body;
    apply(s, INPUT_AWAY, 0);
    run(s, 1);
    apply(s, INPUT_BACK, 0);
    assert_memory_equal(&player->body, &before, sizeof before);
    assert_int_equal(player->state, PLAYER_ALIVE);
    for (int absence = 0; absence < 2; absence++) {
        apply(s, INPUT_AWAY, 0);
        run(s, 2 * TICKS_PER_SECOND);
        apply(s, INPUT_BACK, 0);
        assert_int_equal(player->state, absence == 0 ? PLAYER_SAFE : PLAYER_ALIVE);
        run(s, SAFE_TICKS);
    }
    catch_player(s, 0);
    apply(s, INPUT_LEAVE, 0);
    apply(s, INPUT_JOIN, 2);
    apply(s, INPUT_JOIN, 3);
    assert_int_equal(s->game.players[2].state, PLAYER_DOWN);
    assert_int_equal(s->game.players[3].state, PLAYER_ALIVE);
}

TEST(leaving_just_before_a_catch_is_no_way_to_dodge_it)
{
    for (int tiles = 3; tiles <= 4; tiles++) {
        Scenario *s = stage(corridor, 2);
        put_ghost(s, 0, 1 + tiles, 0, DIR_LEFT, GHOST_CHASE);
        apply(s, INPUT_LEAVE, 0);
        apply(s, INPUT_JOIN, 0);
        assert_int_equal(s->game.players[0].state, tiles == 3 ? PLAYER_DOWN : PLAYER_ALIVE);
    }
}

AFTER_ALL(strike_stage);
