/* What a bot alone believes, which prizes it prefers, and which keys it presses. */
#include "tests/rules/bot_scenario.h"

/* In the first row. It asks about that tile alone, so no ghost that matters may be left out. */
static int threat_at(int x)
{
    return bot_sight_threats(&mind, (Point){x, 0}, 0)[x];
}

TEST(a_ghost_is_seen_267_ms_late_and_believed_to_have_gone_on)
{
    for (int id = 0; id < 2; id++) {
        begin(corridor, "b", MODE_CLASSIC);
        think();
        put_ghost(s, id, 30, 0, DIR_LEFT, GHOST_WANDER);
        think_for(8);
        assert_int_equal(threat_at(30), STEPS_FAR);
        think_for(1);
        for (int x = 20; x <= 40; x++)
            assert_int_equal(threat_at(x), x < 30 ? 29 - x : x - 30);
        for (int step = 0; step < TRAJECTORY_TILES; step++)
            assert_tile(bot_sight_forecast(&mind)[id].tiles[step], 28 - step, 0);
    }
}

TEST(in_the_dark_only_a_ghost_that_is_near_a_player_or_gives_chase_is_seen)
{
    static const struct {
        int x;
        GhostStateId state;
        int light_ticks;
        Contact seen;
    } cases[] = {{6, GHOST_WANDER, 0, CONTACT_DEADLY},
                 {7, GHOST_WANDER, 0, CONTACT_NONE},
                 {7, GHOST_HUNTED, 0, CONTACT_NONE},
                 {30, GHOST_CHASE, 0, CONTACT_DEADLY},
                 {30, GHOST_HUNTED, 1, CONTACT_EDIBLE}};
    for (int i = 0; i < COUNT_OF(cases); i++) {
        begin(corridor, "b", MODE_JOURNEY);
        s->game.level = 13;
        s->game.stage.light_ticks = cases[i].light_ticks;
        put_ghost(s, 0, cases[i].x, 0, DIR_LEFT, cases[i].state);
        think();
        assert_int_equal(bot_sight_noticed(&mind)[0].contact, cases[i].seen);
    }
}

TEST(a_hunted_ghost_is_a_threat_only_when_its_time_is_nearly_up)
{
    begin(corridor, "b", MODE_CLASSIC);
    put_ghost(s, 0, 30, 0, DIR_LEFT, GHOST_HUNTED);
    put_ghost(s, 1, 30, 0, DIR_LEFT, GHOST_STUNNED);
    s->game.power_ticks = SECOND;
    think();
    assert_int_equal(threat_at(30), STEPS_FAR);
    s->game.power_ticks = SECOND / 2;
    think_for(1);
    assert_int_equal(threat_at(30), 0);
    s->game.ghosts[0].state = GHOST_RETURNING;
    think();
    assert_int_equal(threat_at(30), STEPS_FAR);
}

TEST(a_ghost_is_expected_to_turn_toward_the_nearest_player_who_stands)
{
    static const Point places[] = {{9, 5}, {15, 1}};
    for (int id = 0; id < 2; id++) {
        for (int place = 0; place < 2; place++) {
            begin(ring, "pp", MODE_TEAMWORK);
            put_player(s, id, places[place].x, places[place].y);
            lay_down(1 - id, places[1 - place].x, places[1 - place].y);
            put_ghost(s, 0, 7, 1, DIR_RIGHT, GHOST_CHASE);
            think();
            assert_tile(bot_sight_forecast(&mind)[0].tiles[2], place ? 11 : 9, place ? 1 : 3);
        }
    }
}

TEST(a_person_is_expected_to_run_on_to_the_wall_and_a_bot_to_follow_its_plan)
{
    begin(ring, "pb", MODE_TEAMWORK);
    put_player(s, 0, 5, 1);
    put_player(s, 1, 15, 1);
    think();
    for (int step = 0; step < TRAJECTORY_TILES; step++) {
        s->game.players[0].steering.running = false;
        assert_tile(bot_sight_trajectory_of(&mind, 0).tiles[step], 5, 1);
        s->game.players[0].steering.running = true;
        assert_tile(bot_sight_trajectory_of(&mind, 0).tiles[step], max_int(5 - step, 1), 1);
        assert_tile(bot_sight_trajectory_of(&mind, 1).tiles[step], min_int(15 + step, 17),
                    clamp_int(step - 1, 1, 5));
    }
}

TEST(a_teammate_comes_before_a_power_up_a_ghost_fruit_and_a_dot_even_if_those_are_nearer)
{
    for (Prize better = FRUIT; better < PRIZE_COUNT; better++) {
        for (Prize worse = DOT; worse < better; worse++) {
            begin(corridor, "pb", MODE_CLASSIC);
            put_player(s, 1, 30, 0);
            offer(worse, 27);
            think();
            assert_tile(bot(1)->goal, 27, 0);
            offer(better, 36);
            think();
            assert_tile(bot(1)->goal, 36, 0);
            assert_int_equal(s->tick.turns[1].dir, DIR_RIGHT);
            assert_int_equal(s->tick.turns[0].dir, DIR_NONE);
        }
    }
}

TEST(no_prize_but_a_teammate_is_worth_crossing_the_maze_for)
{
    for (Prize prize = FRUIT; prize < PRIZE_COUNT; prize++) {
        begin(corridor, "pb", MODE_CLASSIC);
        put_player(s, 1, 30, 0);
        offer(DOT, 29);
        offer(prize, prize == FRUIT ? 42 : 49);
        think();
        assert_int_equal(bot(1)->goal.x, prize == TEAMMATE ? 49 : 29);
    }
}

TEST(a_ghost_that_will_be_a_hunter_before_the_bot_gets_there_is_no_prize)
{
    begin(corridor, "b", MODE_CLASSIC);
    put_player(s, 0, 30, 0);
    offer(DOT, 28);
    offer(GHOST, 38);
    s->game.power_ticks = 3 * SECOND;
    think();
    assert_int_equal(bot(0)->goal.x, 38);
    s->game.power_ticks = 5 * SECOND / 2;
    think();
    assert_int_equal(bot(0)->goal.x, 28);
}

TEST(a_cookie_is_saved_until_a_ghost_is_near)
{
    for (int ghost_x = 37; ghost_x <= 41; ghost_x += 4) {
        begin(corridor, "b", MODE_CLASSIC);
        put_player(s, 0, 30, 0);
        set_tile(29, TILE_DOT);
        set_tile(ghost_x == 37 ? 26 : 31, TILE_COOKIE);
        put_ghost(s, 0, ghost_x, 0, DIR_LEFT, GHOST_WANDER);
        think();
        assert_int_equal(bot(0)->goal.x, ghost_x == 37 ? 26 : 29);
    }
}

TEST(dots_near_a_teammate_who_stands_are_left_to_it)
{
    for (int mate = 0; mate < 2; mate++) {
        begin(corridor, mate ? "bp" : "pb", MODE_CLASSIC);
        put_player(s, 1 - mate, 30, 0);
        offer(DOT, 28);
        offer(DOT, 38);
        for (int x = 18; x <= 26; x += 8) {
            put_player(s, mate, x, 0);
            think();
            assert_int_equal(bot(1 - mate)->goal.x, x == 26 ? 38 : 28);
        }
        apply(s, INPUT_AWAY, mate);
        think();
        assert_int_equal(bot(1 - mate)->goal.x, 28);
    }
}

TEST(a_bot_takes_only_what_it_can_reach_first_unless_it_is_safe_or_has_waited_half_a_minute)
{
    begin(corridor, "b", MODE_CLASSIC);
    put_player(s, 0, 30, 0);
    put_ghost(s, 0, 40, 0, DIR_LEFT, GHOST_WANDER);
    offer(DOT, 33);
    think();
    assert_int_equal(bot(0)->goal.x, 33);
    set_tile(33, TILE_FLOOR);
    offer(DOT, 34);
    think();
    assert_true(bot(0)->goal.x < 30);
    s->game.players[0].timer_ticks = 2 * SECOND;
    think();
    assert_int_equal(bot(0)->goal.x, 34);
    s->game.players[0].timer_ticks = SECOND / 2;
    think_for(28 * SECOND);
    assert_true(bot(0)->goal.x < 30);
    think_for(SECOND);
    assert_int_equal(bot(0)->goal.x, 34);
    s->game.food_left--;
    think();
    assert_true(bot(0)->goal.x < 30);
}

TEST(with_teamwork_a_bot_keeps_out_of_a_dead_end_while_a_ghost_is_near_unless_it_has_a_cookie)
{
    static const char pocket[] = "%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%\n"
                                 "%               P                  %G%\n"
                                 "%%%%%%%%%%%%%%%%.%%%%%%%%%%%%%%%%%%%%%\n"
                                 "%%%%%%%%%%%%%%%% %%%%%%%%%%%%%%%%%%%%%\n"
                                 "%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%\n";
    for (int round = 0; round < 4; round++) {
        begin(pocket, "b", round == 0 ? MODE_CLASSIC : MODE_TEAMWORK);
        put_ghost(s, 0, round == 1 ? 26 : 25, 1, DIR_LEFT, GHOST_WANDER);
        if (round == 2)
            grid_set(&s->game.grid, (Point){16, 3}, TILE_COOKIE);
        think();
        assert_int_equal(s->tick.turns[0].dir, round == 3 ? DIR_LEFT : DIR_DOWN);
    }
}

TEST(bots_forget_the_last_mazes_ghosts_but_not_those_of_a_rush_that_changes_shape)
{
    for (int rush = 0; rush <= 1; rush++) {
        begin(corridor, "b", rush ? MODE_RUSH : MODE_CLASSIC);
        put_ghost(s, 0, 30, 0, DIR_LEFT, GHOST_WANDER);
        think();
        s->game.level++;
        think_for(1);
        assert_int_equal(threat_at(30), rush ? 0 : STEPS_FAR);
    }
}

TEST(a_bot_presses_a_key_on_each_new_tile_and_every_fourth_tick_but_only_in_play)
{
    begin(corridor, "b", MODE_CLASSIC);
    think();
    int keys[3] = {0};
    for (int tick = 0; tick < 3 * 12; tick++) {
        if (tick >= 12)
            put_player(s, 0, tick, 0);
        s->game.phase = tick < 24 ? GAME_PLAYING : GAME_COUNTDOWN;
        s->tick = TICK_WITHOUT_KEYS;
        think_for(1);
        keys[tick / 12] += s->tick.turns[0].dir != DIR_NONE;
    }
    assert_true(keys[0] == 3 && keys[1] == 12 && keys[2] == 0);
}

TEST(a_bot_that_has_only_just_passed_a_centre_waits_before_it_turns_round)
{
    for (int units = 0; units <= 8; units++) {
        begin(corridor, "b", MODE_CLASSIC);
        put_player(s, 0, 30, 0);
        s->game.players[0].body.x -= units;
        think();
        assert_int_equal(s->tick.turns[0].dir, units >= 1 && units <= 5 ? DIR_NONE : DIR_RIGHT);
    }
}

TEST(a_bot_that_was_asked_to_wait_takes_the_cookie_only_if_it_is_cornered)
{
    for (int ghost_x = 34; ghost_x <= 35; ghost_x++) {
        begin(corridor, "pb", MODE_CLASSIC);
        put_player(s, 1, 30, 0);
        set_tile(29, TILE_COOKIE);
        put_ghost(s, 0, ghost_x, 0, DIR_LEFT, GHOST_CHASE);
        call(0, CALLOUT_WAIT);
        assert_int_equal(bot(1)->goal.x, ghost_x == 34 ? 29 : 30);
    }
}

TEST(the_games_seed_decides_between_two_ways_that_are_as_good)
{
    int lefts = 0;
    for (int seed = 0; seed < 40; seed++) {
        begin(corridor, "b", MODE_CLASSIC);
        s->game.rng.state = seed;
        put_player(s, 0, 30, 0);
        offer(DOT, 28);
        offer(DOT, 32);
        think();
        lefts += s->tick.turns[0].dir == DIR_LEFT;
    }
    assert_in_range(lefts, 10, 30);
}

AFTER_ALL(strike);
