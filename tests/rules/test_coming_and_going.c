/* Coming and going never pays. Each wait and distance is tried on both sides of its edge. */
#include "tests/rules/scenario.h"

enum { SECOND = TICKS_PER_SECOND };

static const char corridor[] = "%P     P     P     P            .%G%\n";

static PlayerState state_on_joining(Scenario *s, int id)
{
    apply(s, INPUT_JOIN, id);
    return s->game.players[id].state;
}

static PlayerState state_after_absence(Scenario *s, int id, int ticks)
{
    apply(s, INPUT_AWAY, id);
    run(s, ticks);
    apply(s, INPUT_BACK, id);
    return s->game.players[id].state;
}

static void lay_down(Scenario *s, int id)
{
    s->game.players[id].state = PLAYER_DOWN;
    s->game.players[id].timer_ticks = 10 * SECOND;
}

TEST(a_newcomer_is_safe_unless_somebody_went_in_the_last_ten_seconds)
{
    for (int past = 0; past <= 1; past++) {
        for (int drops = 0; drops <= 1; drops++) {
            Scenario *s = stage(corridor, 2);
            apply(s, drops ? INPUT_AWAY : INPUT_LEAVE, 1);
            run(s, 10 * SECOND - 1 + past);
            if (drops)
                apply(s, INPUT_LEAVE, 1); /* its going is counted from when it dropped */
            assert_int_equal(state_on_joining(s, 2), past ? PLAYER_SAFE : PLAYER_ALIVE);
        }
    }
}

TEST(one_who_was_given_shelter_and_went_withholds_it_for_thirty_seconds)
{
    for (int past = 0; past <= 1; past++) {
        Scenario *s = stage(corridor, 1);
        assert_int_equal(state_on_joining(s, 1), PLAYER_SAFE);
        apply(s, INPUT_LEAVE, 1);
        run(s, 30 * SECOND - 1 + past);
        assert_int_equal(state_on_joining(s, 1), past ? PLAYER_SAFE : PLAYER_ALIVE);
    }
}

TEST(in_a_countdown_a_newcomer_needs_shelter_only_from_a_loose_ghost)
{
    Scenario *s = stage(corridor, 1);
    apply(s, INPUT_RESUME, 0);
    assert_int_equal(state_on_joining(s, 1), PLAYER_ALIVE);
    put_ghost(s, 0, 30, 0, DIR_LEFT, GHOST_WANDER);
    assert_int_equal(state_on_joining(s, 2), PLAYER_SAFE);
}

TEST(coming_back_is_safe_after_a_whole_second_and_once_in_thirty)
{
    for (int round = 0; round < 2 * MAX_PLAYERS; round++) {
        int id = round / 2, past = round % 2;
        Scenario *s = stage(corridor, 4);
        assert_int_equal(state_after_absence(s, id, SECOND - 1), PLAYER_ALIVE);
        assert_int_equal(state_after_absence(s, id, SECOND - 1), PLAYER_ALIVE);
        assert_int_equal(state_after_absence(s, id, SECOND), PLAYER_SAFE);
        assert_int_equal(state_after_absence(s, (id + 1) % MAX_PLAYERS, SECOND), PLAYER_SAFE);
        run(s, 28 * SECOND - 1 + past);
        assert_int_equal(state_after_absence(s, id, SECOND), past ? PLAYER_SAFE : PLAYER_ALIVE);
    }
}

TEST(a_fall_that_no_life_can_pay_for_passes_to_one_newcomer_within_thirty_seconds)
{
    for (int round = 0; round < 2 * MAX_PLAYERS; round++) {
        int id = round / 2, past = round % 2, other = (id + 1) % MAX_PLAYERS;
        Scenario *s = stage(corridor, 4);
        s->game.lives = 0;
        lay_down(s, id);
        apply(s, INPUT_LEAVE, id);
        apply(s, INPUT_LEAVE, other);
        run(s, 30 * SECOND - 1 + past);
        assert_int_equal(state_on_joining(s, other), past ? PLAYER_SAFE : PLAYER_DOWN);
        assert_true(past || player_tile(s, other).x == 1 + 6 * id);
        assert_int_equal(state_on_joining(s, id), PLAYER_SAFE);
    }
}

TEST(two_falls_pass_to_two_newcomers_and_none_outlasts_a_return_or_a_level)
{
    for (int round = 0; round < 3; round++) {
        Scenario *s = stage(corridor, 3);
        for (int id = 1; id <= 2; id++) {
            lay_down(s, id);
            apply(s, INPUT_AWAY, id);
            apply(s, round == 1 ? INPUT_BACK : INPUT_LEAVE, id);
        }
        if (round == 2) {
            s->game.food_left = 0;
            RUN_UNTIL(s, game_awaits_next_level(&s->game), 3 * SECOND)
            apply(s, INPUT_NEXT_LEVEL, 0);
        }
        assert_int_equal(state_on_joining(s, 3) == PLAYER_DOWN, round == 0);
        if (round == 0)
            assert_int_equal(state_on_joining(s, 1), PLAYER_DOWN);
    }
}

TEST(leaving_counts_as_a_fall_within_three_tiles_of_ones_own_chaser)
{
    for (int round = 0; round < 4; round++) {
        Scenario *s = stage(corridor, 2);
        put_ghost(s, 0, 4, 0, DIR_LEFT, GHOST_CHASE);
        s->game.ghosts[0].body.x += round == 1;
        s->game.ghosts[0].prey = round == 2;
        s->game.players[0].state = round == 3 ? PLAYER_SAFE : PLAYER_ALIVE;
        apply(s, INPUT_AWAY, 0);
        assert_int_equal(state_on_joining(s, 2) == PLAYER_DOWN, round == 0);
    }
}

TEST(a_player_who_is_away_neither_holds_a_plate_nor_counts_as_able_to_reach_one)
{
    for (int id = 0; id < 2; id++) {
        Scenario *s = stage_mode("%^  P =  .%G%\n", 2, MODE_TEAMWORK);
        put_player(s, id, 1, 0);
        apply(s, INPUT_AWAY, id);
        apply(s, INPUT_AWAY, 1 - id);
        run(s, 1);
        assert_false(s->game.gates_open);
        apply(s, INPUT_BACK, 1 - id);
        run(s, 1);
        assert_false(s->game.gates_open);
        put_player(s, 1 - id, 8, 0);
        run(s, 1);
        assert_true(s->game.gates_open);
    }
}

TEST(a_fall_that_is_left_behind_costs_one_life_when_its_ten_seconds_are_up)
{
    for (int round = 0; round < 2 * MAX_PLAYERS; round++) {
        int id = round / 2, was_down = round % 2;
        Scenario *s = stage(corridor, 4);
        if (was_down) {
            lay_down(s, id);
            run(s, 4 * SECOND);
        } else {
            put_ghost(s, 0, 3 + 6 * id, 0, DIR_LEFT, GHOST_CHASE);
            s->game.ghosts[0].prey = id;
        }
        apply(s, INPUT_LEAVE, id);
        s->game.ghost_count = 0;
        run(s, (was_down ? 6 : 10) * SECOND);
        assert_int_equal(s->game.lives, 3);
        run(s, 1);
        assert_int_equal(s->game.lives, 2);
        assert_tile(s->events.items[0].tile, 1 + 6 * id, 0);
        run(s, SECOND);
        assert_int_equal(s->game.lives, 2);
        assert_int_not_equal(state_on_joining(s, id), PLAYER_DOWN);
    }
}

TEST(a_wipe_pays_for_the_falls_that_were_left_behind_too)
{
    for (int gone = 0; gone < 2; gone++) {
        Scenario *s = stage(corridor, 2);
        lay_down(s, gone);
        apply(s, INPUT_LEAVE, gone);
        lay_down(s, 1 - gone);
        run(s, 20 * SECOND);
        assert_int_equal(s->game.lives, 2);
    }
}

TEST(a_fall_is_taken_over_where_it_lay_unless_that_is_no_plain_ground)
{
    static const Tile grounds[] = {TILE_FLOOR, TILE_DOT, TILE_GATE, TILE_WALL};
    for (int i = 0; i < COUNT_OF(grounds); i++) {
        Scenario *s = stage(corridor, 2);
        lay_down(s, 1);
        run(s, SECOND);
        apply(s, INPUT_LEAVE, 1);
        grid_set(&s->game.grid, (Point){7, 0}, grounds[i]);
        assert_int_equal(state_on_joining(s, 2), PLAYER_DOWN);
        assert_int_equal(s->game.players[2].timer_ticks, 9 * SECOND);
        assert_int_equal(player_tile(s, 2).x, i < 2 ? 7 : 13);
    }
}

AFTER_ALL(strike_stage);
