/* Bots as teammates. The first player is a person, unless a test says otherwise. */
#include "server/game/bots/bots.h"
#include "tests/rules/scenario.h"

static Bots *bots;
static bool is_bot[MAX_PLAYERS];

static int strike(void **cmocka_state)
{
    bots_free(bots);
    bots = NULL;
    return strike_stage(cmocka_state);
}

static Scenario *begin(const char *drawing, int players, ModeId mode, BotManners manners)
{
    strike(NULL);
    bots = bots_new(manners);
    for (int id = 0; id < MAX_PLAYERS; id++)
        is_bot[id] = id > 0;
    return stage_mode(drawing, players, mode);
}

static void play(Scenario *s, int ticks)
{
    while (ticks-- > 0) {
        bots_think(bots, &s->game, s->search, is_bot, s->tick.turns);
        run(s, 1);
    }
}

static bool play_until(Scenario *s, GameEventKind kind, int seconds)
{
    for (int tick = 0; tick < seconds * TICKS_PER_SECOND; tick++) {
        play(s, 1);
        for (int i = 0; i < s->events.count; i++)
            if (s->events.items[i].kind == kind)
                return true;
    }
    return false;
}

/* In each maze with a gate, the plate is too far from it for one player to do both. */
TEST(a_bot_leaves_its_dots_to_hold_the_plate_for_a_person_at_the_gate)
{
    for (int at_gate = 0; at_gate <= 1; at_gate++) {
        Scenario *s = begin("%^ P          P....................................=  .%G%\n", 2,
                            MODE_TEAMWORK, BOTS_COOPERATE);
        put_player(s, 0, at_gate ? 50 : 3, 0);
        play(s, 3 * TICKS_PER_SECOND);
        assert_int_equal(s->game.gates_open, at_gate);
        assert_int_equal(player_tile(s, 1).x == 1, at_gate);
    }
}

TEST(a_bot_gives_up_the_plate_to_a_person_and_goes_through)
{
    Scenario *s =
        begin("%^ P          P                  =  .%G%\n", 2, MODE_TEAMWORK, BOTS_COOPERATE);
    play(s, 10 * TICKS_PER_SECOND);
    assert_tile(player_tile(s, 1), 1, 0);
    press(s, 0, DIR_LEFT);
    assert_true(play_until(s, EVENT_DOT, 7));
    assert_int_equal(s->game.players[1].stats.dots, 1);
}

TEST(two_bots_share_out_the_roles_if_they_cooperate)
{
    for (BotManners manners = BOTS_SHARE; manners <= BOTS_COOPERATE; manners++) {
        Scenario *s =
            begin("%G%.  =                  P          P ^%\n", 2, MODE_TEAMWORK, manners);
        is_bot[0] = true;
        assert_int_equal(play_until(s, EVENT_DOT, 5), manners == BOTS_COOPERATE);
    }
}

TEST(one_bot_holds_the_plate_while_another_rescues_somebody_behind_the_gate)
{
    Scenario *s = begin("%^ P    P     P                  =   %G%\n"
                        "%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%\n"
                        "%.%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%\n"
                        "%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%\n",
                        3, MODE_TEAMWORK, BOTS_COOPERATE);
    put_player(s, 0, 35, 0);
    s->game.players[0].state = PLAYER_DOWN;
    s->game.players[0].timer_ticks = REVIVE_TICKS;
    assert_true(play_until(s, EVENT_REVIVE, 5));
}

TEST(a_bot_steps_into_a_corridor_to_link_across_a_hunter)
{
    for (BotManners manners = BOTS_SHARE; manners <= BOTS_COOPERATE; manners++) {
        Scenario *s = begin("%%%%%%%%%%%%%%%%%%%%%%%%%%%%\n"
                            "%P           %%%%%%%%%%%%%G%\n"
                            "%%%%%%%%%%%% %%%%%%%%%%%%%%%\n"
                            "%%%%%%%%%%%% P.............%\n"
                            "%%%%%%%%%%%%%%%%%%%%%%%%%%%%\n",
                            2, MODE_TEAMWORK, manners);
        put_ghost(s, 0, 11, 1, DIR_LEFT, GHOST_CHASE);
        stand_ready(s);
        s->game.players[1].state = PLAYER_SAFE; /* so that the Hunter keeps to the person */
        s->game.players[1].timer_ticks = TICKS_PER_SECOND;
        for (int tick = 0; tick <= BOT_REACTION_TICKS; tick++) { /* it has been seen, going by */
            bots_think(bots, &s->game, s->search, (bool[MAX_PLAYERS]){false}, s->tick.turns);
            run(s, 1);
        }
        assert_int_equal(play_until(s, EVENT_LINK, 2), manners == BOTS_COOPERATE);
    }
}

static const char ring[] = "%%%%%%%%%%%%%%%%%\n"
                           "%  P P        %.%\n"
                           "% %%%%%%%%%%% %%%\n"
                           "% %%%%%%%%%%% %G%\n"
                           "%             %G%\n"
                           "%%%%%%%%%%%%%%%%%\n";

static Scenario *begin_hunt(BotManners manners)
{
    Scenario *s = begin(ring, 2, MODE_TEAMWORK, manners);
    s->game.power_ticks = 8 * TICKS_PER_SECOND;
    put_ghost(s, 0, 12, 1, DIR_RIGHT, GHOST_HUNTED);
    return s;
}

TEST(two_bots_come_at_a_hunted_ghost_from_both_sides)
{
    for (BotManners manners = BOTS_SHARE; manners <= BOTS_COOPERATE; manners++) {
        Scenario *s = begin_hunt(manners);
        is_bot[0] = true;
        assert_true(play_until(s, EVENT_GHOST, 6));
        assert_int_equal(s->game.teamwork.moves[GOAL_PINCERS], manners == BOTS_COOPERATE);
    }
}

TEST(a_bot_goes_round_to_drive_a_hunted_ghost_toward_a_person)
{
    Scenario *s = begin_hunt(BOTS_COOPERATE);
    put_player(s, 0, 9, 1);
    stand_ready(s);
    assert_true(play_until(s, EVENT_GHOST, 6));
    assert_int_equal(s->game.teamwork.moves[GOAL_PINCERS], 1);
}

TEST(the_bot_that_ate_the_last_ghost_leaves_the_next_to_its_partner)
{
    for (int last = 0; last <= 1; last++) {
        Scenario *s = begin_hunt(BOTS_COOPERATE);
        is_bot[0] = true;
        s->game.teamwork.last_eater = last;
        s->game.rules.ghost_percent[PACE_HUNTED] = 20; /* too slow to run into the one who waits */
        assert_true(play_until(s, EVENT_RELAY, 6));
        assert_int_equal(s->game.players[!last].stats.ghosts, 1);
    }
}

static const char corridor[] = "%P   o         P......................P...........%G%\n";

TEST(a_bot_fetches_a_power_up)
{
    Scenario *s = begin(corridor, 2, MODE_TEAMWORK, BOTS_COOPERATE);
    s->game.teamwork.item = ITEM_BOOST;
    s->game.teamwork.item_tile = (Point){7, 0};
    s->game.teamwork.item_ticks = 100;
    assert_true(play_until(s, item_event(ITEM_BOOST), 2));
}

TEST(help_brings_the_nearest_bot_which_then_goes_back_to_work)
{
    Scenario *s = begin(corridor, 3, MODE_CLASSIC, BOTS_COOPERATE);
    bots_hear(bots, &s->game, 0, CALLOUT_HELP);
    play(s, 50);
    assert_true(player_tile(s, 1).x <= 4 && player_tile(s, 2).x > 20);
    play(s, 30);
    assert_true(player_tile(s, 1).x > 6);
}

TEST(cookie_now_has_one_bot_take_one_cookie)
{
    for (int asked = 0; asked <= 1; asked++) {
        Scenario *s = begin("%Po          o   P.......................................%G%\n", 2,
                            MODE_CLASSIC, BOTS_COOPERATE);
        if (asked)
            bots_hear(bots, &s->game, 0, CALLOUT_COOKIE);
        play(s, 4 * TICKS_PER_SECOND);
        assert_int_equal(grid_count(&s->game.grid, TILE_COOKIE), 2 - asked);
    }
}

static Scenario *order(const char *drawing, Callout callout, const char *answer)
{
    Scenario *s = begin(drawing, 2, MODE_TEAMWORK, BOTS_COOPERATE);
    bots_hear(bots, &s->game, 0, callout);
    play(s, 1);
    assert_string_equal(bots_take_words(bots, 1), answer);
    assert_null(bots_take_words(bots, 1));
    play(s, 20 * TICKS_PER_SECOND);
    assert_int_equal(bots_order_of(bots, 1), callout);
    return s;
}

TEST(with_me_keeps_a_bot_a_few_tiles_off_until_it_is_told_to_go)
{
    Scenario *s = order(corridor, CALLOUT_FOLLOW, "with you!");
    assert_in_range(player_tile(s, 1).x, 3, 8);
    bots_hear(bots, &s->game, 0, CALLOUT_GO);
    play(s, 4 * TICKS_PER_SECOND);
    assert_true(player_tile(s, 1).x > 20 && bots_order_of(bots, 1) == CALLOUT_GO);
}

TEST(a_bot_waits_beside_a_cookie_until_it_is_told_to_eat_it)
{
    Scenario *s = order(corridor, CALLOUT_GUARD, "say when!");
    assert_in_range(player_tile(s, 1).x, 6, 8);
    assert_int_equal(grid_count(&s->game.grid, TILE_COOKIE), 1);
    bots_hear(bots, &s->game, 0, CALLOUT_COOKIE);
    assert_true(play_until(s, EVENT_COOKIE, 1));
    play(s, TICKS_PER_SECOND);
    assert_string_equal(bots_take_words(bots, 1), "no cookies left!");
    assert_int_equal(bots_order_of(bots, 1), CALLOUT_GO);
}

TEST(hold_takes_a_plate_or_else_stays_and_ends_when_its_caller_leaves)
{
    Scenario *s = order("%^ P     P..........=.%G%\n", CALLOUT_HOLD, "to the plate!");
    assert_true(s->game.gates_open && player_tile(s, 1).x == 1);
    s = order(corridor, CALLOUT_HOLD, "staying here!");
    assert_in_range(player_tile(s, 1).x, 14, 16);
    apply(s, INPUT_LEAVE, 0);
    play(s, 1);
    assert_int_equal(bots_order_of(bots, 1), CALLOUT_GO);
}

TEST(a_bot_asks_a_person_for_the_plate_but_not_too_often)
{
    Scenario *s = begin("%^P=P         =.%G%\n", 2, MODE_TEAMWORK, BOTS_COOPERATE);
    int asked = 0;
    for (int tick = 0; tick < 10 * TICKS_PER_SECOND; tick++) {
        play(s, 1);
        const char *words = bots_take_words(bots, 1);
        if (words)
            assert_string_equal(words, "take a plate!");
        asked += words != NULL;
    }
    assert_int_equal(asked, 2);
}

TEST(wait_has_them_leave_cookies_and_the_last_dots_for_five_seconds)
{
    static const struct {
        const char *maze;
        int food_left;
    } cases[] = {{"%P P...............%G%\n", 10}, {"%P P..o..............%G%\n", 15}};
    for (int i = 0; i < COUNT_OF(cases); i++) {
        Scenario *s = begin(cases[i].maze, 2, MODE_CLASSIC, BOTS_COOPERATE);
        bots_hear(bots, &s->game, 0, CALLOUT_WAIT);
        play(s, 5 * TICKS_PER_SECOND - 1);
        assert_int_equal(s->game.food_left, cases[i].food_left);
        play(s, 4 * TICKS_PER_SECOND);
        assert_int_equal(s->game.food_left, 0);
    }
}

TEST(an_order_ends_when_its_caller_is_away_or_a_bot_has_that_seat)
{
    for (int away = 0; away <= 1; away++) {
        Scenario *s = order(corridor, CALLOUT_HOLD, "staying here!");
        s->game.players[0].away = away;
        is_bot[0] = !away;
        play(s, 1);
        assert_int_equal(bots_order_of(bots, 1), CALLOUT_GO);
    }
}

AFTER_ALL(strike);
