/* What appears, where and for how long, and what each power-up does to the whole team. */
#include "tests/rules/scenario.h"

enum { SECOND = TICKS_PER_SECOND };

static const char corridor[] = "%P     P     P     P            ....%G%\n";

static Scenario *take(Scenario *s, Item item)
{
    s->game.teamwork.item = item;
    s->game.teamwork.item_tile = player_tile(s, 0);
    s->game.teamwork.item_ticks = SECOND;
    run(s, 1);
    assert_int_equal(s->game.teamwork.item_ticks, 0);
    assert_int_equal(s->events.items[0].player, 0);
    assert_int_equal(s->events.items[0].points, 0);
    return s;
}

static void lay_down(Scenario *s, int id)
{
    s->game.players[id].state = PLAYER_DOWN;
    s->game.players[id].timer_ticks = 10 * SECOND;
}

TEST(every_kind_appears_about_as_often_and_lies_for_twelve_seconds_where_players_can_go)
{
    enum { EACH = 50 };
    Scenario *s = stage_mode("%P.         .%   G%\n", 1, MODE_TEAMWORK);
    Teamwork *teamwork = &s->game.teamwork;
    int times[ITEM_COUNT] = {0};
    put_player(s, 0, 2, 0);
    run(s, 1);
    apply(s, INPUT_AWAY, 0);
    for (int i = 0; i < EACH * ITEM_COUNT; i++) {
        teamwork->item_dots = 70;
        RUN_UNTIL(s, teamwork->item_ticks > 0, 5)
        times[teamwork->item]++;
        assert_in_range(teamwork->item_tile.x, 1, 11);
        assert_int_equal(teamwork->item_dots, 0);
        teamwork->item_dots = 70; /* the next must wait until this one is gone */
        run(s, 12 * SECOND - 1);
        assert_int_equal(teamwork->item_ticks, 1);
        teamwork->item_dots = 0;
        run(s, 1);
    }
    for (Item item = 0; item < ITEM_COUNT; item++)
        assert_in_range(times[item], EACH / 2, 2 * EACH);
}

TEST(only_dots_count_toward_the_next_and_classic_has_none)
{
    Scenario *s = stage_mode("%.P..o.   %G%\n", 1, MODE_TEAMWORK);
    press(s, 0, DIR_RIGHT);
    run(s, 2 * SECOND);
    assert_int_equal(s->game.teamwork.item_dots, 3);
    assert_int_equal(s->game.teamwork.bonus_dots, 3);

    s = stage(corridor, 1);
    s->game.teamwork.item_dots = 70;
    run(s, SECOND);
    assert_int_equal(s->game.teamwork.item_ticks, 0);
}

TEST(a_freeze_stops_every_hunter_for_four_seconds)
{
    Scenario *s = stage_mode(corridor, 1, MODE_TEAMWORK);
    put_ghost(s, 0, 25, 0, DIR_LEFT, GHOST_WANDER);
    int x = take(s, ITEM_FREEZE)->game.ghosts[0].body.x;
    run(s, 4 * SECOND - 1);
    assert_int_equal(s->game.ghosts[0].state, GHOST_STUNNED);
    assert_int_equal(s->game.ghosts[0].body.x, x);
    run(s, 1);
    assert_int_equal(s->game.ghosts[0].state, GHOST_WANDER);
}

TEST(a_shield_keeps_all_who_stand_safe_for_five_seconds_and_raises_nobody)
{
    Scenario *s = stage_mode(corridor, 4, MODE_TEAMWORK);
    lay_down(s, 1);
    take(s, ITEM_SHIELD);
    run(s, 5 * SECOND - 1);
    for (int id = 0; id < MAX_PLAYERS; id++)
        assert_int_equal(s->game.players[id].state, id == 1 ? PLAYER_DOWN : PLAYER_SAFE);
    run(s, 1);
    for (int id = 0; id < MAX_PLAYERS; id++)
        assert_int_equal(s->game.players[id].state, id == 1 ? PLAYER_DOWN : PLAYER_ALIVE);
}

TEST(a_boost_lasts_six_seconds)
{
    Scenario *s = take(stage_mode(corridor, 2, MODE_TEAMWORK), ITEM_BOOST);
    run(s, 6 * SECOND - 1);
    assert_int_equal(game_player_percent(&s->game), 100);
    run(s, 1);
    assert_int_equal(game_player_percent(&s->game), 80);
}

TEST(a_medic_waits_for_a_fall_shows_it_for_half_a_second_and_raises_all_who_are_down)
{
    for (int first = 0; first < MAX_PLAYERS; first++) {
        Scenario *s = take(stage_mode(corridor, 4, MODE_TEAMWORK), ITEM_MEDIC);
        int second = (first + 1) % MAX_PLAYERS;
        run(s, 20 * SECOND);
        lay_down(s, first);
        run(s, SECOND / 2);
        assert_int_equal(s->game.players[first].state, PLAYER_DOWN);
        lay_down(s, second);
        run(s, 1);
        for (int id = 0; id < MAX_PLAYERS; id++)
            assert_int_equal(s->game.players[id].state,
                             id == first || id == second ? PLAYER_SAFE : PLAYER_ALIVE);
        assert_int_equal(s->events.count, 2);
        assert_int_equal(s->events.items[0].kind, EVENT_REVIVE);
        assert_int_equal(s->events.items[0].points, 0);
    }
}

TEST(a_player_who_is_down_takes_nothing_and_two_on_the_spot_take_it_once)
{
    Scenario *s = stage_mode(corridor, 3, MODE_TEAMWORK);
    put_player(s, 1, 1, 0);
    assert_int_equal(take(s, ITEM_BOOST)->events.count, 1);
    lay_down(s, 2);
    s->game.teamwork.item_tile = player_tile(s, 2);
    s->game.teamwork.item_ticks = SECOND;
    run(s, 1);
    assert_int_equal(s->events.count, 0);
}

AFTER_ALL(strike_stage);
