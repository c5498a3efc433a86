/* Which bot takes which job for the team: a call, a link, a pincer or a gate. */
#include "tests/rules/bot_scenario.h"

TEST(help_is_answered_by_the_nearest_bot_until_it_arrives_the_caller_leaves_or_ten_seconds_pass)
{
    for (int ending = 0; ending < 3; ending++) {
        begin(corridor, "bbbp", MODE_CLASSIC);
        for (int id = 0; id < 3; id++)
            put_player(s, id, id == ending ? 20 : 25, 0);
        offer(DOT, 21);
        call(3, CALLOUT_HELP);
        for (int id = 0; id < 3; id++)
            assert_int_equal(has_job(id), id == ending);
        assert_int_equal(bot(ending)->goal.x, 1);
        put_player(s, ending, 4, 0);
        think_for(8 * SECOND);
        assert_true(has_job(ending));
        if (ending == 0)
            put_player(s, 0, 3, 0);
        if (ending == 1)
            apply(s, INPUT_LEAVE, 3);
        think_for(ending == 2 ? 2 * SECOND : SECOND / 2);
        assert_false(has_job(ending));
    }
}

TEST(cookie_now_and_wait_take_each_other_back)
{
    begin(corridor, "pb", MODE_CLASSIC);
    set_tile(30, TILE_COOKIE);
    s->game.power_ticks = SECOND; /* an earlier cookie is no answer */
    call(0, CALLOUT_COOKIE);
    assert_true(has_job(1));
    call(0, CALLOUT_WAIT);
    assert_false(has_job(1));
    assert_true(bot_callouts_spare(&mind, (Point){30, 0}));
    assert_false(bot_callouts_spare(&mind, (Point){31, 0}));
    s->game.food_left = 11;
    assert_false(bot_callouts_spare(&mind, (Point){59, 0}));
    s->game.food_left = 10;
    assert_true(bot_callouts_spare(&mind, (Point){59, 0}));
    call(0, CALLOUT_COOKIE);
    assert_int_equal(bot(1)->goal.x, 30);
    s->game.power_ticks = 1;
    think();
    s->game.power_ticks = SECOND;
    think();
    assert_false(has_job(1));
}

TEST(while_a_stage_asks_for_stuns_a_bot_trails_the_hunter_that_is_after_its_teammate)
{
    for (int person = 0; person < 2; person++) {
        begin(ring, person ? "bp" : "pb", MODE_JOURNEY);
        int id = 1 - person;
        put_player(s, person, 2, 1);
        put_player(s, id, 17, 5);
        put_ghost(s, person, 6, 1, DIR_LEFT, GHOST_CHASE);
        put_ghost(s, id, 3, 1, DIR_LEFT, GHOST_STUNNED);
        think();
        assert_false(has_job(id));
        s->game.level = 5;
        s->game.stage.goal_count = 1;
        think();
        assert_true(has_job(id) && !has_job(person));
        assert_int_equal(bot(id)->job.field[grid_index(&s->game.grid, (Point){7, 1})], 0);
        put_ghost(s, id, 1, 2, DIR_UP, GHOST_CHASE);
        think();
        assert_int_equal(bot(id)->job.field[grid_index(&s->game.grid, (Point){1, 3})], 0);
        s->game.teamwork.link_ticks = 2 * SECOND;
        think();
        assert_false(has_job(id));
        s->game.teamwork.link_ticks = 0;
        s->game.power_ticks = 1;
        think();
        assert_false(has_job(id));
    }
}

TEST(a_bot_looks_for_a_link_only_if_it_is_charged_and_has_a_hunter_and_a_partner)
{
    for (int round = 0; round < 10; round++) {
        int id = round % 2, lack = round / 2;
        begin(ring, id ? "pb" : "bp", lack == 1 ? MODE_CLASSIC : MODE_TEAMWORK);
        put_player(s, id, 9, 3);
        put_player(s, 1 - id, 1, 1);
        put_ghost(s, id, 8, 1, DIR_LEFT, lack == 2 ? GHOST_STUNNED : GHOST_CHASE);
        put_ghost(s, 1 - id, 13, 5, DIR_RIGHT, GHOST_WANDER);
        s->game.teamwork.link_ticks = lack == 3;
        stand_ready(s);
        if (lack == 4)
            lay_down(1 - id, 1, 1);
        think();
        const FloodNode *found = bot_links_find(&mind, id, (Point){9, 3});
        assert_int_equal(found != NULL, lack == 0);
        if (found)
            assert_true(found->tile.y == 1 && found->steps == 4 &&
                        flood_trace_back(&mind.bots->flood, found, 1)->dir == DIR_UP);
    }
}

static void begin_hunt(const char *team, int chaser, int flanker)
{
    begin(ring, team, MODE_TEAMWORK);
    s->game.power_ticks = 5 * SECOND;
    put_ghost(s, 0, 6, 1, DIR_RIGHT, GHOST_HUNTED);
    put_player(s, chaser, 3, 1);
    put_player(s, flanker, 9, 5);
    stand_ready(s);
}

#define assert_heads_for(id, x, y)                                                                 \
    do {                                                                                           \
        assert_true(has_job(id));                                                                  \
        assert_tile(bot(id)->job.target, x, y);                                                    \
    } while (0)

TEST(in_a_pincer_the_nearer_bot_holds_back_until_it_is_armed_or_time_is_short)
{
    for (int chaser = 0; chaser < 2; chaser++) {
        int flanker = 1 - chaser;
        begin_hunt("bb", chaser, flanker);
        think();
        assert_heads_for(flanker, 6, 1);
        assert_tile(bot(flanker)->job.taken, 5, 1);
        assert_heads_for(chaser, 2, 1);
        put_player(s, chaser, 2, 1);
        think();
        assert_heads_for(chaser, 2, 1);
        put_player(s, chaser, 1, 1);
        think();
        assert_heads_for(chaser, 6, 1);

        put_player(s, chaser, 3, 1);
        put_player(s, flanker, 9, 4);
        arm_moves(s);
        think();
        assert_heads_for(chaser, 6, 1);
        s->game.teamwork.arming = (Arming){0};
        put_player(s, flanker, 9, 5);
        s->game.power_ticks = SECOND;
        think();
        assert_heads_for(chaser, 6, 1);
        put_player(s, flanker, 17, 5);
        think();
        assert_false(has_job(chaser) || has_job(flanker));
    }
}

TEST(a_person_is_never_counted_on_to_go_round_and_one_who_is_down_for_nothing)
{
    begin_hunt("pb", 1, 0);
    think();
    assert_false(has_job(0));
    assert_tile(bot(1)->job.taken, 6, 1);
    put_player(s, 1, 9, 2);
    put_player(s, 0, 9, 4);
    arm_moves(s);
    think();
    assert_heads_for(1, 6, 1);
    assert_tile(bot(1)->job.taken, 7, 1);
    lay_down(0, 9, 4);
    think();
    assert_false(has_job(1));
}

TEST(four_bots_make_two_pincers_and_two_take_the_nearer_ghost)
{
    for (int near = 0; near < 2; near++) {
        begin_hunt("bbbb", 0, 3);
        put_ghost(s, near, 5, 1, DIR_RIGHT, GHOST_HUNTED);
        put_ghost(s, 1 - near, 17, 3, DIR_UP, GHOST_HUNTED);
        put_player(s, 3, 8, 1);
        put_player(s, 1, 14, 1);
        put_player(s, 2, 14, 5);
        arm_moves(s);
        think();
        assert_heads_for(0, 5, 1);
        assert_heads_for(3, 5, 1);
        assert_heads_for(1, 17, 3);
        assert_heads_for(2, 17, 3);
        apply(s, INPUT_LEAVE, 1);
        apply(s, INPUT_LEAVE, 2);
        think();
        assert_heads_for(3, 5, 1);
    }
}

/* The plate is at 1 and the gate at 30, and there is one dot on each side, at 20 and at 35. */
static const char gated[] = "%^        P         .         =    .                            %G%\n";

static bool holds_plate(int id)
{
    return has_job(id) && bot(id)->job.field == s->game.board->steps_to_plate;
}

static bool goes_to(int id, int x)
{
    return has_job(id) && bot(id)->job.field[x] == 0;
}

TEST(the_bot_nearest_to_a_plate_holds_it_for_a_person_within_three_tiles_of_a_gate_and_stays)
{
    for (int near = 0; near < 2; near++) {
        begin(gated, "bbp", MODE_TEAMWORK);
        put_player(s, near, 8, 0);
        put_player(s, 2, 26, 0);
        think();
        assert_false(has_job(0) || has_job(1));
        put_player(s, 2, 27, 0);
        think();
        assert_true(holds_plate(near) && !has_job(1 - near));
        put_player(s, 1 - near, 5, 0);
        think();
        assert_true(holds_plate(near));
        put_player(s, near, 25, 0);
        think();
        assert_true(holds_plate(1 - near));
    }
}

TEST(a_person_who_stands_on_a_plate_sends_a_bot_through_and_may_step_off_for_five_seconds)
{
    for (int person = 0; person < 2; person++) {
        int id = 1 - person;
        begin(gated, person ? "bp" : "pb", MODE_TEAMWORK);
        put_player(s, person, 1, 0);
        s->game.players[person].body.dir = DIR_RIGHT;
        s->game.players[person].steering.running = true;
        think();
        assert_false(has_job(id));
        s->game.players[person].body.dir = DIR_LEFT;
        think();
        assert_true(goes_to(id, 35) && !goes_to(id, 20));
        put_player(s, person, 3, 0);
        think_for(9 * SECOND / 2);
        assert_true(goes_to(id, 35));
        think_for(SECOND);
        assert_false(has_job(id));

        put_player(s, person, 1, 0);
        think();
        put_player(s, person, 29, 0);
        think();
        assert_true(holds_plate(id));
    }
}

TEST(a_bot_leaves_its_own_dots_to_let_another_back_only_to_enough_food)
{
    for (int dots = 24; dots <= 25; dots++) {
        begin(gated, "bb", MODE_TEAMWORK);
        put_player(s, 1, 40, 0);
        set_tile(35, TILE_FLOOR);
        for (int x = 2; x < 2 + dots; x++)
            set_tile(x, TILE_DOT);
        think();
        assert_int_equal(holds_plate(0), dots == 25);
        assert_true(goes_to(1, 20));
    }
}

TEST(a_bot_with_no_dots_left_keeps_the_way_out_open_and_ignores_cookies_that_grew_back)
{
    begin(gated, "bp", MODE_TEAMWORK);
    put_player(s, 1, 50, 0);
    set_tile(20, TILE_COOKIE);
    think();
    assert_false(has_job(0));
    s->game.stage.overtime = true;
    think();
    assert_true(holds_plate(0));
    set_tile(35, TILE_FLOOR);
    think();
    assert_false(has_job(0));
}

TEST(once_only_a_goal_is_left_the_bots_gather_at_the_start_and_let_the_ghosts_in)
{
    begin(gated, "bb", MODE_JOURNEY);
    s->game.level = 9;
    s->game.stage.goal_count = 1;
    s->game.ghost_count = 1;
    set_tile(20, TILE_FLOOR);
    set_tile(35, TILE_FLOOR);
    think();
    assert_false(has_job(0) || has_job(1));
    put_player(s, 1, 50, 0);
    think();
    assert_true(holds_plate(0) && goes_to(1, 10));
    put_player(s, 1, 15, 0);
    put_ghost(s, 0, 50, 0, DIR_LEFT, GHOST_WANDER);
    think();
    assert_true(holds_plate(0) && !has_job(1));
    put_ghost(s, 0, 28, 0, DIR_RIGHT, GHOST_WANDER);
    think();
    assert_false(has_job(0) || has_job(1));
}

TEST(a_call_for_help_from_behind_a_gate_sends_one_bot_and_has_another_hold_the_plate)
{
    begin(gated, "bbp", MODE_TEAMWORK);
    put_player(s, 1, 15, 0);
    put_player(s, 2, 25, 0);
    call(2, CALLOUT_HELP);
    assert_true(goes_to(1, 25) && !has_job(0));
    put_player(s, 2, 50, 0);
    think();
    assert_true(goes_to(1, 50) && holds_plate(0));
}

TEST(whoever_is_down_behind_a_gate_is_fetched_by_one_bot_while_another_holds_the_plate)
{
    static const char *const teams[] = {"pbb", "bpb", "bbp"};
    for (int down = 0; down < 3; down++) {
        int near = (down + 1) % 3, far = (down + 2) % 3;
        begin(gated, teams[down], MODE_TEAMWORK);
        put_player(s, far, 25, 0);
        lay_down(down, 50, 0);
        think();
        assert_true(holds_plate(near) && goes_to(far, 50));
        lay_down(down, 28, 0);
        think();
        assert_false(has_job(near) || has_job(far));
    }
}

TEST(a_job_wins_over_a_dot_close_by_however_far_it_leads)
{
    begin(gated, "bp", MODE_TEAMWORK);
    put_player(s, 0, 21, 0);
    put_player(s, 1, 29, 0);
    think();
    assert_int_equal(bot(0)->goal.x, 1);
    offer(POWER_UP, 24);
    think();
    assert_int_equal(bot(0)->goal.x, 24);
}

TEST(on_the_way_to_a_link_a_bot_minds_hunters_and_walks_through_harmless_ghosts)
{
    for (int round = 0; round < 4; round++) {
        int ghost = round % 2, is_deadly = round / 2;
        begin(ring, "pb", MODE_TEAMWORK);
        put_player(s, 1, 9, 3);
        put_ghost(s, 1 - ghost, 8, 1, DIR_LEFT, GHOST_CHASE);
        put_ghost(s, ghost, 11, 1, DIR_LEFT, is_deadly ? GHOST_CHASE : GHOST_RETURNING);
        put_player(s, 0, 1, 1);
        stand_ready(s);
        think();
        assert_int_equal(bot_links_find(&mind, 1, (Point){9, 3}) != NULL, !is_deadly);
    }
}

TEST(in_a_large_maze_a_job_is_handed_out_within_a_second_and_kept)
{
    enum { SIDE = 100 };
    static char drawing[SIDE * (SIDE + 1) + 1];
    for (int i = 0; i < SIDE * (SIDE + 1); i++)
        drawing[i] = i % (SIDE + 1) == SIDE ? '\n' : '%';
    for (int x = 0; corridor[x] != '\n'; x++)
        drawing[x] = corridor[x];
    begin(drawing, "pb", MODE_CLASSIC);
    put_player(s, 1, 30, 0);
    call(0, CALLOUT_HELP);
    think();
    for (int tick = 0; tick < SECOND; tick++) {
        assert_true(has_job(1));
        think_for(1);
    }
}

TEST(a_person_who_is_far_behind_is_not_waited_for_in_a_pincer)
{
    begin_hunt("pb", 1, 0);
    put_player(s, 0, 12, 5);
    stand_ready(s);
    think();
    assert_true(has_job(1));
    put_player(s, 0, 16, 5);
    stand_ready(s);
    think();
    assert_false(has_job(1));
}

TEST(of_two_bots_that_could_go_round_the_nearer_does)
{
    for (int near = 1; near <= 2; near++) {
        begin_hunt("bbb", 0, near);
        put_player(s, 3 - near, 14, 5);
        think();
        assert_true(has_job(near) && !has_job(3 - near));
    }
}

AFTER_ALL(strike);
