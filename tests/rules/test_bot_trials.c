/* A few of the games of which `make bench-bots` plays many. */
#include "tests/rules/trials.h"
#include "tests/support/check.h"

static Search *new_search(void)
{
    return search_new(MAZE_DEFAULT_WIDTH, MAZE_DEFAULT_HEIGHT);
}

TEST(heedless_players_seldom_make_a_pincer_and_those_who_cooperate_outscore_them)
{
    Search *search = new_search();
    Tally tallies[BOTS_COOPERATE + 1] = {0};
    for (BotManners manners = BOTS_IGNORE; manners <= BOTS_COOPERATE; manners++)
        for (int seed = 1; seed <= 4; seed++)
            trial_rush(search, seed, MAX_PLAYERS, MAX_PLAYERS, manners, &tallies[manners]);
    for (const Tally *heedless = tallies; heedless < tallies + BOTS_COOPERATE; heedless++) {
        assert_true(heedless->events[EVENT_GHOST] > 100);
        assert_true(10 * heedless->events[EVENT_PINCER] <= heedless->events[EVENT_GHOST]);
        assert_true(10 * tallies[BOTS_COOPERATE].score >= 13 * heedless->score);
    }
    search_free(search);
}

TEST(a_seat_that_never_moves_has_no_part_in_the_teams_moves)
{
    Search *search = new_search();
    Tally tally = {0};
    for (int seed = 1; seed <= 4; seed++)
        trial_rush(search, seed, 3, 2, BOTS_COOPERATE, &tally);
    assert_true(tally.events[EVENT_LINK] > 0 && tally.events[EVENT_PINCER] > 0);
    assert_int_equal(tally.last_seat_moves, 0);
    search_free(search);
}

/* In these mazes, a bot whose goal depends on the zone that it is in turns to and fro for ever. */
TEST(bots_do_not_dither_in_a_gateway)
{
    static const int seeds[] = {894, 1338, 1794, 3086, 3666};
    Search *search = new_search();
    for (size_t i = 0; i < sizeof seeds / sizeof *seeds; i++)
        assert_int_equal(trial_gated_level(search, seeds[i]), GAME_CLEARED);
    search_free(search);
}

TEST(teams_of_every_size_clear_the_built_in_mazes_with_gates)
{
    Search *search = new_search();
    for (int maze = TOUR_MAZES; maze < maze_builtin_count(); maze++)
        for (int team_size = 2; team_size <= MAX_PLAYERS; team_size++)
            for (int seed = 1; seed <= 5; seed++)
                assert_int_equal(trial_level(search, maze_builtin(maze), seed, team_size, true),
                                 GAME_CLEARED);
    search_free(search);
}
