/* A server for grading bots, whose rooms tick when their players have acked. */
#include "common/base/text.h"
#include "tests/rooms/guests.h"

static char report[1024]; /* the latest, with each " turned into ' */
static int reports;

static void take_report(void *context, const char *line)
{
    (void)context;
    reports++;
    TEXT_COPY(report, line);
    for (char *letter = report; *letter; letter++)
        if (*letter == '"')
            *letter = '\'';
}

static HubConfig grading(int most_ticks)
{
    HubConfig config = memory_server_defaults();
    config.lockstep = true;
    config.most_ticks = most_ticks;
    config.seed = UINT64_MAX;
    config.max_per_address = 0;
    config.seat_hold_ms = 0;
    return config;
}

static Guest *open_grader(HubConfig config, const char *fields)
{
    reports = 0;
    open_server(&config)->hub->env.callbacks.report_game = take_report;
    return join_with("ann", fields);
}

static const Game *game(void)
{
    return &room_named("lobby")->match.game;
}

static void ack(Guest *guest)
{
    say(guest, "{'type':'ack','tick':%d}", game()->tick);
}

static void play(Guest *guest, int ticks)
{
    say(guest, "{'type':'ready'}");
    while (--ticks > 0)
        ack(guest);
}

TEST(a_room_ticks_once_each_player_has_acked_and_never_by_the_clock)
{
    Guest *ann = open_grader(grading(0), "");
    Guest *bob = join("bob");
    join_with("eve", "'role':'spectator'");
    assert_heard(ann, "'lockstep':true");
    ann->silent = bob->silent = true;
    say(ann, "{'type':'ready'}");
    ack(ann), ack(bob);
    pass_ms(120000);
    assert_int_equal(game()->tick, 0);
    say(bob, "{'type':'ready'}");
    for (int tick = 1; tick < 4; tick++) {
        ack(ann), ack(ann);
        say(bob, "{'type':'ack','tick':%d}", tick - 1);
        pass_ms(120000);
        assert_int_equal(game()->tick, tick);
        ack(bob);
    }
    assert_false(game()->players[0].away || game()->players[1].away);
    ack(ann);
    hang_up(bob);
    assert_int_equal(game()->tick, 5);
}

TEST(a_pause_stops_the_ticks_and_resuming_needs_no_ack)
{
    Guest *ann = open_grader(grading(0), "");
    play(ann, 1);
    say(ann, "{'type':'pause'}");
    ack(ann);
    assert_int_equal(game()->tick, 1);
    say(ann, "{'type':'resume'}");
    assert_int_equal(game()->tick, 2);
}

TEST(every_tick_brings_a_line_on_either_feed_and_no_rate_is_limited)
{
    for (int courses = 0; courses < 2; courses++) {
        Guest *ann = open_grader(grading(0), courses ? "'feed':'courses'" : "");
        play(ann, 1);
        for (int tick = 0; tick < 200; tick++) {
            forget_heard(ann);
            ack(ann);
            assert_int_equal(times_heard(ann, "\n"), 1);
        }
        for (int line = 0; line < 4000; line++)
            say(ann, "{'type':'chat','text':'hi'}");
        assert_int_equal(times_heard(ann, "'type':'chat'"), 4000);
    }
}

TEST(a_connection_that_never_greets_is_still_closed)
{
    open_grader(grading(0), "");
    Guest *mute = connect_from("loopback");
    pass_ms(10100);
    assert_turned_away(mute, "timeout");
}

TEST(a_game_ends_after_its_ticks_is_reported_and_plays_again_as_it_did)
{
    Guest *ann = open_grader(grading(200), "");
    say(ann, "{'type':'settings','bots':1,'difficulty':'hard'}");
    for (int round = 0; round < 2; round++) {
        Phrase first = phrase_format("%s", report);
        forget_heard(ann);
        play(ann, 199);
        assert_int_equal(reports, round);
        ack(ann);
        assert_int_equal(reports, round + 1);
        assert_heard(ann, "'phase':'over'");
        assert_true(game()->score > 0);
        assert_contains(report, "{'room':'lobby','names':['ann','Bolt (bot)'],'settings':{"
                                "'maze':'tour','difficulty':'hard','bots':1,'mode':'classic'},");
        assert_contains(report, phrase_format("'lives':3,'seed':'18446744073709551615',"
                                              "'ticks':200,'level':1,'score':%d}",
                                              game()->score)
                                    .text);
        if (round)
            assert_string_equal(report, first.text);
    }
    assert_int_equal(the_server()->save_count + the_server()->score_count, 0);
}

TEST(a_game_that_its_players_leave_is_reported_even_with_no_score)
{
    Guest *ann = open_grader(grading(0), "");
    play(ann, 5);
    hang_up(ann);
    assert_int_equal(reports, 1);
    assert_contains(report, "'ticks':5,'level':1,'score':0}");
}

TEST(a_journey_begins_at_the_chosen_stage_each_time)
{
    Guest *ann = open_grader(grading(5), "");
    say(ann, "{'type':'settings','mode':'journey','stage':2}");
    play(ann, 1);
    room_named("lobby")->match.game.level++;
    play(ann, 5);
    assert_int_equal(reports, 1);
    play(ann, 1);
    assert_int_equal(game()->level, 2);
}

TEST(a_bot_that_names_no_room_joins_only_one_whose_game_has_not_begun)
{
    Guest *ann = open_grader(grading(0), "");
    Guest *bob = greet_from("loopback", "bob", "");
    assert_heard(bob, "'room':'lobby'");
    play(ann, 1), play(bob, 1);
    assert_heard(greet_from("loopback", "cat", ""), "'room':'lobby-2'");
}

enum { SEED, MAZE, LIVES, MODE, DIFFICULTY, BOTS, FLAG_COUNT };

static HubConfig grading_with_flag(int flag)
{
    HubConfig config = grading(0);
    config.seeded = flag == SEED;
    config.maze = flag == MAZE ? "pocket" : NULL;
    config.has_lives = flag == LIVES;
    config.lives = 7;
    config.fixed = (SettingsChange){{.mode = MODE_TEAMWORK, .difficulty = DIFFICULTY_HARD},
                                    .has_mode = flag == MODE,
                                    .has_difficulty = flag == DIFFICULTY,
                                    .has_bots = flag == BOTS};
    return config;
}

/* Starts a game on that day, and says whether the request was refused. */
static bool ask_and_start(int flag, const char *request, int day)
{
    Guest *ann = open_grader(grading_with_flag(flag), "'feed':'courses'");
    the_server()->now_us += day * INT64_C(1000000) * SECONDS_PER_DAY;
    the_server()->rng.state += (uint64_t)day;
    say(ann, "{'type':'settings',%s}", request);
    bool refused = times_heard(ann, "not_allowed") > 0;
    assert_int_equal(times_heard(ann, request) > 0, !refused);
    play(ann, 1);
    assert_int_equal(game()->tick, 1);
    return refused;
}

TEST(what_a_flag_names_holds_whatever_a_client_asks_and_it_may_change_the_rest)
{
    static const struct {
        const char *request;
        bool refused[FLAG_COUNT];
    } rows[] = {
        {"'mode':'classic'", {[MODE] = true}},
        {"'mode':'teamwork'", {false}},
        {"'mode':'journey'", {[MAZE] = true, [MODE] = true}},
        {"'mode':'rush'", {[MAZE] = true, [LIVES] = true, [MODE] = true}},
        {"'mode':'daily'", {[MAZE] = true, [LIVES] = true, [MODE] = true, [DIFFICULTY] = true}},
        {"'maze':'pocket'", {false}},
        {"'maze':'random'", {[MAZE] = true}},
        {"'difficulty':'hard'", {false}},
        {"'difficulty':'easy'", {[DIFFICULTY] = true}},
        {"'bots':0", {false}},
        {"'bots':2", {[BOTS] = true}},
    };
    for (int row = 0; row < COUNT_OF(rows); row++) {
        for (int flag = 0; flag < FLAG_COUNT; flag++) {
            ask_and_start(flag, rows[row].request, 0);
            Game earlier = *game();
            assert_int_equal(ask_and_start(flag, rows[row].request, 3), rows[row].refused[flag]);
            const bool holds[] = {
                [SEED] = game()->rng.state == earlier.rng.state && game()->twist == earlier.twist,
                [MAZE] = strcmp(room_named("lobby")->match.level_name, "pocket") == 0,
                [LIVES] = game()->lives == 7,
                [MODE] = game()->mode == MODE_TEAMWORK,
                [DIFFICULTY] = game()->difficulty == DIFFICULTY_HARD,
                [BOTS] = game_team_size(game()) == 1,
            };
            if (!holds[flag])
                fail_msg("Flag %d does not hold after %s.", flag, rows[row].request);
        }
    }
}

TEST(the_bots_that_a_flag_names_keep_their_seats)
{
    HubConfig config = grading_with_flag(BOTS);
    config.fixed.values.bots = 2;
    open_grader(config, "");
    assert_heard(join("bob"), "'type':'welcome'");
    assert_turned_away(join("cat"), "room_full");
    assert_heard(greet_from("loopback", "dan", ""), "'room':'lobby-2'");
    assert_int_equal(seats_count(room_named("lobby")->seats, SEAT_BOT), 2);
}

AFTER_ALL(close_server);
