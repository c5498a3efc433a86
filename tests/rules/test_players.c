/* Moving, eating, scoring and levels. */
#include "server/game/bots/bots.h"
#include "tests/rules/scenario.h"

static const char side_road[] = "%%%%%%%%%%%%\n"
                                "%%%%%%%.%%%%\n"
                                "%P        G%\n"
                                "%%%%%%% %%%%\n"
                                "%%%%%%%%%%%%\n";

TEST(a_player_stands_until_its_first_key_and_then_runs_to_the_wall)
{
    Scenario *s = stage(side_road, 1);
    run(s, 30);
    assert_int_equal(s->game.players[0].body.x, UNITS_PER_TILE);
    press(s, 0, DIR_RIGHT);
    run(s, 90);
    assert_int_equal(s->game.players[0].body.x, 10 * UNITS_PER_TILE);
}

TEST(a_turn_tapped_one_to_five_tiles_early_happens)
{
    for (int early = 1; early <= 5; early++) {
        Scenario *s = stage(side_road, 1);
        press(s, 0, DIR_RIGHT);
        RUN_UNTIL(s, s->game.players[0].body.x >= (7 - early) * UNITS_PER_TILE, 60)
        press(s, 0, DIR_DOWN);
        run(s, 60);
        assert_tile(player_tile(s, 0), 7, 3);
    }
}

TEST(a_newer_key_replaces_a_remembered_turn)
{
    Scenario *s = stage(side_road, 1);
    press(s, 0, DIR_RIGHT);
    run(s, 2);
    press(s, 0, DIR_DOWN);
    run(s, 2);
    press(s, 0, DIR_RIGHT);
    run(s, 60);
    assert_tile(player_tile(s, 0), 10, 2);
}

TEST(a_player_turns_round_at_once)
{
    Scenario *s = stage(side_road, 1);
    press(s, 0, DIR_RIGHT);
    run(s, 6);
    int x = s->game.players[0].body.x;
    press(s, 0, DIR_LEFT);
    run(s, 1);
    assert_true(s->game.players[0].body.x < x);
}

TEST(tunnels_wrap_both_ways_and_doors_stop_players)
{
    Scenario *s = stage("%%% %%%\n"
                        "%.% %G%\n"
                        "%.% %-%\n"
                        "   P   \n"
                        "%%% %%%\n",
                        1);
    press(s, 0, DIR_RIGHT);
    run(s, 1);
    press(s, 0, DIR_UP); /* not at the door */
    RUN_UNTIL(s, player_tile(s, 0).x == 0, 20)
    put_player(s, 0, 3, 3);
    press(s, 0, DIR_DOWN);
    RUN_UNTIL(s, player_tile(s, 0).y == 0, 9)
}

static double tiles_per_second(const char *drawing, int level)
{
    Scenario *s = stage(drawing, 1);
    s->game.level = level;
    game_derive(&s->game);
    press(s, 0, DIR_RIGHT);
    run(s, 4 * TICKS_PER_SECOND);
    return (s->game.players[0].body.x - UNITS_PER_TILE) / 4.0 / UNITS_PER_TILE;
}

TEST(the_pace_is_the_arcades)
{
    const char *bare = "%P                                        .G%\n";
    const char *dots = "%P.........................................G%\n";
    assert_float_equal(tiles_per_second(bare, 1), 9.47 * 0.80, 0.03);
    assert_float_equal(tiles_per_second(dots, 1), 9.47 * 0.71, 0.05);
    assert_float_equal(tiles_per_second(bare, 2), 9.47 * 0.90, 0.03);
    assert_float_equal(tiles_per_second(bare, 5), 9.47, 0.03);
    assert_float_equal(tiles_per_second(dots, 5), 9.47 * 0.87, 0.08);
}

TEST(clearing_the_food_leads_to_a_fresh_level_with_the_same_score)
{
    Scenario *s = stage("%PP.o. G%\n", 2);
    press(s, 0, DIR_RIGHT);
    RUN_UNTIL(s, s->game.phase == GAME_CLEARED, 30)
    assert_int_equal(s->game.score, 70);
    assert_int_equal(s->game.players[0].stats.dots, 3);
    assert_int_equal(s->game.players[1].body.x, 2 * UNITS_PER_TILE); /* passed through */
    RUN_UNTIL(s, game_awaits_next_level(&s->game), 90)
    apply(s, INPUT_NEXT_LEVEL, 0);
    assert_int_equal(s->game.level, 2);
    assert_int_equal(s->game.score, 70);
    assert_int_equal(s->game.food_left, 3);
    assert_int_equal(s->game.phase, GAME_COUNTDOWN);
    assert_int_equal(s->game.ghosts[0].state, GHOST_IN_BOX);
    assert_tile(player_tile(s, 0), 1, 0);
}

TEST(two_players_on_one_dot_score_it_once)
{
    Scenario *s = stage("%P.  .G%\n", 2);
    press(s, 0, DIR_RIGHT);
    press(s, 1, DIR_RIGHT);
    run(s, 8);
    assert_int_equal(s->game.score, 10);
}

TEST(fruit_comes_after_a_share_of_the_dots_and_goes_after_nine_to_ten_seconds)
{
    Scenario *s = stage("%P........................................G%\n", 1);
    press(s, 0, DIR_RIGHT);
    RUN_UNTIL(s, s->game.fruit_ticks > 0, 90)
    assert_int_equal(s->game.players[0].stats.dots, 40 * 70 / 244);
    assert_in_range(s->game.fruit_ticks, 9 * TICKS_PER_SECOND, 10 * TICKS_PER_SECOND);
    RUN_UNTIL(s, s->game.fruit_ticks == 0, 90)
    assert_int_equal(s->game.score, 10 * s->game.players[0].stats.dots + 100);
    RUN_UNTIL(s, s->game.fruit_ticks > 0, 90)
    assert_int_equal(s->game.players[0].stats.dots, 40 * 170 / 244);
    put_player(s, 0, 1, 0);
    RUN_UNTIL(s, s->game.fruit_ticks == 0, 10 * TICKS_PER_SECOND)
}

TEST(there_is_one_extra_life_at_ten_thousand)
{
    Scenario *s = stage("%P....  .G%\n", 1);
    s->game.score = 9980;
    press(s, 0, DIR_RIGHT);
    RUN_UNTIL(s, s->game.score == 9990, 10)
    assert_int_equal(s->game.lives, 3);
    RUN_UNTIL(s, s->game.score == 10020, 20)
    assert_int_equal(s->game.lives, 4);
}

TEST(the_level_table_follows_the_arcade_and_ends_at_21)
{
    static const int seconds[] = {6, 5, 4, 3, 2, 5, 2, 2, 1, 5, 2, 1, 1, 3, 1, 1, 0, 1, 0, 0, 0};
    for (int level = 1; level <= 21; level++)
        assert_int_equal(level_rules(level, DIFFICULTY_NORMAL, 1).hunted_ticks,
                         seconds[level - 1] * TICKS_PER_SECOND);
    assert_int_equal(level_rules(1, DIFFICULTY_NORMAL, 1).sight_tiles, 8);
    assert_true(level_rules(1, DIFFICULTY_NORMAL, 4).sight_tiles > 8);
    assert_int_equal(level_rules(8, DIFFICULTY_NORMAL, 1).fruit_points, 1000);
    LevelRules at_21 = level_rules(21, DIFFICULTY_HARD, 3);
    LevelRules at_300 = level_rules(300, DIFFICULTY_HARD, 3);
    assert_memory_equal(&at_21, &at_300, sizeof at_21);
    assert_int_equal(at_300.player_percent, 90);
}

static uint64_t digest_of_bot_game(uint64_t seed, bool watched_and_shared)
{
    Scenario *s = stage_maze(maze_builtin(0), 2, (GameSetup){.seed = seed, .lives = 3});
    if (watched_and_shared) /* neither may change a thing */
        board_share_fields(s->game.board);
    Bots *bots = bots_new(BOTS_COOPERATE);
    uint64_t digest = 0;
    for (int tick = 0; tick < 900; tick++) {
        bots_think(bots, &s->game, s->search, (bool[MAX_PLAYERS]){true, true}, s->tick.turns);
        run(s, 1);
        for (int id = 0; id < s->game.ghost_count; id++) {
            Route route;
            if (watched_and_shared)
                ghost_route(&s->game, s->search, id, &route);
            digest = digest * 31 + s->game.ghosts[id].body.x + s->game.score;
        }
    }
    bots_free(bots);
    return digest;
}

TEST(the_same_seed_and_keys_give_the_same_game_whoever_watches)
{
    assert_int_equal(digest_of_bot_game(7, false), digest_of_bot_game(7, true));
    assert_int_not_equal(digest_of_bot_game(7, false), digest_of_bot_game(8, false));
}

AFTER_ALL(strike_stage);
