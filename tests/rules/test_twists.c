/* What each weekday's twist changes in the rush. */
#include <string.h>

#include "common/terms/daily.h"
#include "server/game/modes/twists.h"
#include "tests/rules/scenario.h"

static Scenario *begin(const char *name, int players)
{
    GameSetup setup = {.mode = MODE_DAILY, .difficulty = DIFFICULTY_NORMAL};
    while (strcmp(twists[setup.twist].name, name) != 0)
        setup.twist++;
    Maze maze;
    assert_true(maze_generate(MAZE_DEFAULT_WIDTH, MAZE_DEFAULT_HEIGHT, 1, &maze, &(Problem){""}));
    Scenario *s = stage_maze(maze, players, setup);
    for (int id = 0; id < s->game.ghost_count; id++)
        s->game.ghosts[id].wait_ticks = RUSH_TICKS;
    return s;
}

static void put_hunter(Scenario *s, Point tile)
{
    put_ghost(s, 0, tile.x, tile.y, DIR_LEFT, GHOST_WANDER);
    s->game.ghosts[0].wait_ticks = 0;
}

/* Runs the last tick before the clock shows 3:00, which is a beat of every twist that has one. */
static const Game *after_beat(const char *name)
{
    Scenario *s = begin(name, 1);
    put_hunter(s, (Point){1, 1});
    s->game.rush.clock_ticks = 180 * TICKS_PER_SECOND + 2;
    run(s, 1);
    assert_true(s->game.multiplier == 1 && s->game.fruit_ticks == 0);
    assert_int_equal(ghost_contact(&s->game.ghosts[0]), CONTACT_DEADLY);
    run(s, 1);
    return &s->game;
}

TEST(the_week_runs_from_monday)
{
    assert_string_equal(twists[twist_of_day(daily_day("2027-01-04"))].name, "Lucky Dip");
    assert_string_equal(twists[twist_of_day(daily_day("2028-02-29"))].name, "Swarm");
    assert_string_equal(twists[twist_of_day(daily_day("2027-01-03"))].name, "Full Moon");
    const char *const others[] = {"",         "random",        "2027-02-29",
                                  "2027-1-4", "2027-01-04/..", "1969-12-31"};
    for (int i = 0; i < COUNT_OF(others); i++)
        assert_int_equal(daily_day(others[i]), NO_DAY);
}

TEST(three_twists_change_the_pace_and_the_crowd)
{
    LevelRules plain = begin("", 1)->game.rules;
    assert_int_equal(begin("Lucky Dip", 1)->game.rules.dots_per_item, 10);
    assert_int_equal(begin("Turbo", 1)->game.rules.player_percent, plain.player_percent + 35);
    const Game *swarm = &begin("Swarm", 1)->game;
    assert_int_equal(swarm->ghost_count, 8);
    assert_int_equal(swarm->rules.sight_tiles, plain.sight_tiles - 4);
    assert_true(swarm->rules.ghost_percent[PACE_HUNTER] < plain.ghost_percent[PACE_HUNTER]);
}

TEST(a_larger_team_gets_less_speed_and_fewer_ghosts_and_power_ups)
{
    int plain = begin("", 1)->game.rules.player_percent;
    assert_int_equal(begin("Turbo", 2)->game.rules.player_percent, plain + 35);
    assert_int_equal(begin("Turbo", 3)->game.rules.player_percent, plain + 30);
    assert_int_equal(begin("Turbo", 4)->game.rules.player_percent, plain + 12);
    assert_int_equal(begin("Swarm", 3)->game.ghost_count, 7);
    assert_int_equal(begin("Swarm", 4)->game.ghost_count, 6);
    assert_int_equal(begin("Lucky Dip", 4)->game.rules.dots_per_item, 50);
}

TEST(four_twists_keep_time_with_the_clock)
{
    assert_int_equal(after_beat("Statues")->ghosts[0].state, GHOST_STUNNED);
    assert_int_equal(after_beat("Full Moon")->ghosts[0].state, GHOST_HUNTED);
    assert_int_equal(after_beat("Tightrope")->multiplier, 2);
    const Game *orchard = after_beat("Orchard");
    assert_true(orchard->fruit_ticks > 0 && orchard->rules.fruit_points == 2000);
}

TEST(on_the_tightrope_a_team_shares_the_cost_of_a_catch)
{
    for (int players = 1; players <= MAX_PLAYERS; players++) {
        Scenario *s = begin("Tightrope", players);
        int left = s->game.rush.clock_ticks;
        put_player(s, 0, 1, 1);
        put_hunter(s, (Point){1, 1});
        run(s, 1);
        assert_int_equal(s->game.rush.clock_ticks, left - 1 - 12 * TICKS_PER_SECOND / players);
    }
    Scenario *s = begin("Tightrope", 1);
    s->game.rush.clock_ticks = TICKS_PER_SECOND;
    put_hunter(s, player_tile(s, 0));
    run(s, 2);
    assert_true(s->game.phase == GAME_OVER && s->game.rush.clock_ticks == 0);
}
