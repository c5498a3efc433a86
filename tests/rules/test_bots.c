#include "server/game/bots.h"
#include "tests/rules/scenario.h"

/* Lets the bots play until `done`, and returns whether that came in time. */
static bool play(Scenario *s, const bool is_bot[MAX_PLAYERS], bool (*done)(const Game *), int ticks)
{
    Bots *bots = bots_new(BOTS_COOPERATE);
    while (!done(&s->game) && ticks-- > 0) {
        bots_think(bots, &s->game, s->search, is_bot, s->tick.turns);
        run(s, 1);
    }
    bots_free(bots);
    return done(&s->game);
}

static bool cleared(const Game *game)
{
    return game->phase == GAME_CLEARED;
}

static bool first_player_is_up(const Game *game)
{
    return player_is_standing(&game->players[0]);
}

static bool first_player_is_down(const Game *game)
{
    return game->players[0].state == PLAYER_DOWN;
}

TEST(two_bots_share_out_every_maze)
{
    for (int maze = 0; maze < maze_builtin_count(); maze++) {
        Scenario *s = stage_maze(maze_builtin(maze), 2, (GameSetup){.lives = 99});
        assert_true(play(s, (bool[MAX_PLAYERS]){true, true}, cleared, 180 * TICKS_PER_SECOND));
        for (int id = 0; id < 2; id++)
            assert_true(s->game.players[id].stats.dots * 4 > s->game.board->food_count);
    }
}

TEST(a_bot_leaves_its_dots_to_revive_a_teammate)
{
    Scenario *s = stage("%P            P.............................................G%\n", 2);
    s->game.players[0].state = PLAYER_DOWN;
    s->game.players[0].timer_ticks = REVIVE_TICKS;
    assert_true(play(s, (bool[MAX_PLAYERS]){false, true}, first_player_is_up, 70));
    assert_int_equal(s->game.lives, 3);
}

TEST(a_bot_dodges_a_ghost_in_time_but_not_one_that_it_has_not_noticed_yet)
{
    const char *corridor = "%                    P         .G%\n";
    Scenario *s = stage(corridor, 1);
    put_ghost(s, 0, 30, 0, DIR_LEFT, GHOST_CHASE);
    assert_false(play(s, (bool[MAX_PLAYERS]){true}, first_player_is_down, 60));
    assert_true(player_tile(s, 0).x < 21);

    s = stage(corridor, 1);
    put_ghost(s, 0, 24, 0, DIR_LEFT, GHOST_CHASE);
    assert_true(play(s, (bool[MAX_PLAYERS]){true}, first_player_is_down, BOT_REACTION_TICKS));
}

TEST(a_bot_does_not_hide_for_ever_from_a_ghost_that_guards_the_last_dot)
{
    Scenario *s = stage("%P                           .G%\n", 1);
    Bots *bots = bots_new(BOTS_COOPERATE);
    for (int tick = 0; tick < 40 * TICKS_PER_SECOND && !cleared(&s->game); tick++) {
        put_ghost(s, 0, 30, 0, DIR_RIGHT, GHOST_WANDER);
        bots_think(bots, &s->game, s->search, (bool[MAX_PLAYERS]){true}, s->tick.turns);
        run(s, 1);
        assert_true(tick > 30 * TICKS_PER_SECOND || !cleared(&s->game));
    }
    bots_free(bots);
    assert_true(cleared(&s->game));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(two_bots_share_out_every_maze),
        cmocka_unit_test(a_bot_leaves_its_dots_to_revive_a_teammate),
        cmocka_unit_test(a_bot_dodges_a_ghost_in_time_but_not_one_that_it_has_not_noticed_yet),
        cmocka_unit_test(a_bot_does_not_hide_for_ever_from_a_ghost_that_guards_the_last_dot),
    };
    return cmocka_run_group_tests(tests, NULL, strike_stage);
}
