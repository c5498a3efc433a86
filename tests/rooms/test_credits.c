/* Who counts as one of the team, and how those who left are listed. */
#include <stdio.h>
#include <string.h>

#include "common/base/text.h"
#include "tests/rooms/guests.h"

static Credits credits;
static Game game;
static Seat seats[MAX_PLAYERS];

static void play(int ticks, bool second_is_bot)
{
    while (ticks-- > 0)
        credits_count_tick(&credits, &game, (bool[MAX_PLAYERS]){false, second_is_bot});
}

static void seat(int id, const char *name, PlayerStats stats)
{
    game.players[id] = (Player){.state = PLAYER_ALIVE, .stats = stats};
    seats[id].kind = SEAT_PERSON;
    TEXT_COPY(seats[id].name, name);
}

static void begin(void)
{
    credits = (Credits){0};
    game = (Game){.phase = GAME_PLAYING};
    memset(seats, 0, sizeof seats);
    seat(0, "ann", (PlayerStats){0});
}

static void leave(int id)
{
    credits_note_departure(&credits, &game, id, seats[id].name);
    game.players[id] = (Player){0};
    seats[id] = (Seat){0};
}

static Team name_team(void)
{
    Team team;
    credits_name_team(&credits, &game, seats, &team);
    return team;
}

TEST(a_share_is_a_fifth_of_the_play_or_30_seconds_a_twentieth_of_the_score_or_a_rescue)
{
    static const struct {
        int ticks, score, own_ticks, own_score, revives;
    } least[] = {
        {1000, 0, 200, 0, 0},    {9000, 0, 900, 0, 0}, {9000, 1000, 0, 200, 0},
        {9000, 8000, 0, 400, 0}, {9000, 0, 0, 0, 1},
    };
    for (int i = 0; i < COUNT_OF(least); i++) {
        for (int round = 0; round < 4; round++) {
            int lacks = round % 2, leaves = round / 2;
            begin();
            game.score = least[i].score;
            play(least[i].ticks - max_int(least[i].own_ticks - lacks, 0), false);
            seat(1, "bob",
                 (PlayerStats){.score = max_int(least[i].own_score - lacks, 0),
                               .revives = max_int(least[i].revives - lacks, 0)});
            play(least[i].own_ticks - lacks, false);
            if (leaves)
                leave(1);
            Team team = name_team();
            assert_int_equal(team.size, 2 - lacks);
            assert_int_equal(team.bots, 0);
            assert_string_equal(team.names[0], "ann");
            assert_string_equal(team.names[1], lacks ? "" : "bob");
        }
    }
}

TEST(only_play_counts_and_a_seat_is_a_bots_if_a_bot_played_a_share_of_it)
{
    begin();
    seat(1, "bot", (PlayerStats){0});
    assert_int_equal(name_team().size, 2);
    game.players[1].away = true;
    play(100, true);
    game.players[1].away = false;
    game.phase = GAME_COUNTDOWN;
    play(100, true);
    assert_int_equal(name_team().size, 1);
    game.phase = GAME_PLAYING;
    play(30, true);
    assert_int_equal(name_team().bots, 1);
    leave(1);
    seat(1, "bob", (PlayerStats){0});
    assert_string_equal(name_team().names[1], "bot");
    assert_string_equal(name_team().names[2], "");
}

TEST(one_who_leaves_twice_has_one_row_and_one_who_did_nothing_has_none)
{
    begin();
    play(1000, false);
    seat(1, "cat", (PlayerStats){0});
    leave(1);
    for (int i = 0; i < 2; i++) {
        seat(1, "bob", (PlayerStats){.score = 10, .dots = 2, .ghosts = 3, .revives = 4});
        play(5, false);
        leave(1);
    }
    const DepartedEntry *row = credits.departed;
    assert_int_equal(credits.departed_count, 1);
    assert_true(row->stats.score == 20 && row->stats.dots == 4 && row->stats.ghosts == 6 &&
                row->stats.revives == 8);
    assert_int_equal(row->ticks, 10);
}

TEST(in_any_order_of_leaving_the_best_keep_their_names_and_the_rest_are_summed_up_first)
{
    Rng rng = {1};
    for (int round = 0; round < 200; round++) {
        int ranks[] = {1, 2, 3, 4, 5, 6, 7};
        begin();
        play(100, false);
        game.players[0].stats.score = 9000;
        for (int left = COUNT_OF(ranks); left > 0; left--) {
            int *rank = &ranks[rng_below(&rng, left)];
            seat(1, (char[]){(char)('0' + *rank), '\0'}, (PlayerStats){.score = 1000 * *rank});
            leave(1);
            *rank = ranks[left - 1];
            assert_int_equal(credits.departed_count, min_int(8 - left, 4));
        }
        assert_string_equal(credits.departed[0].name, "");
        assert_int_equal(credits.departed[0].stats.score, 10000);
        seat(2, "low", (PlayerStats){.score = 500});
        seat(3, "lower", (PlayerStats){.score = 400});
        Team team = name_team();
        assert_string_equal(team.names[0], "ann");
        for (int i = 1; i < MAX_PLAYERS; i++) {
            assert_in_range(credits.departed[i].name[0], '5', '7');
            assert_in_range(team.names[i][0], '5', '7');
        }
    }
}
