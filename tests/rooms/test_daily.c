/* The daily's twist and medals, as a server tells and keeps them. */
#include <string.h>

#include "protocol/state.h"
#include "server/game/modes/twists.h"
#include "tests/rooms/guests.h"

enum { MEDAL_MS = 5000 };

static Guest *open_daily(const char *date, int second, HubConfig config)
{
    MemoryServer *server = open_server(&config);
    server->unix_start_s =
        (int64_t)daily_day(date) * SECONDS_PER_DAY + second - server->now_us / 1000000;
    Guest *ann = join("ann");
    assert_false(pacesetter_is_busy(&server->hub->table.pacesetter));
    say(ann, "{'type':'settings','mode':'daily'}");
    return ann;
}

static Medals medals_shown(Guest *guest)
{
    Medals medals = room_named("lobby")->match.medals;
    const int *scores = medals.scores;
    assert_true(0 < scores[0] && scores[0] < scores[1] && scores[1] < scores[2]);
    assert_heard(guest, phrase_format("'medals':[%d,%d,%d]", scores[0], scores[1], scores[2]).text);
    return medals;
}

TEST(each_day_of_a_week_has_its_words_and_its_medals_in_order)
{
    for (int day = daily_day("2027-01-04"); day <= daily_day("2027-01-10"); day++) {
        const Twist *twist = &twists[twist_of_day(day)];
        assert_in_range(strlen(twist->name), 1, TWIST_SIZE - 1);
        Guest *ann = open_daily(daily_date(day).text, 0, memory_server_defaults());
        assert_heard(
            ann, phrase_format("'twist':'%s','twist_text':'%s'", twist->name, twist->text).text);
        pass_ms(MEDAL_MS);
        medals_shown(ann);
        assert_int_equal(hub_deadline_us(the_server()->hub) > the_server()->now_us + 1000, true);
    }
}

TEST(medals_depend_on_the_team_and_not_on_the_server)
{
    HubConfig config = memory_server_defaults();
    config.lockstep = true;
    config.seeded = false; /* or the seed would pick the date */
    Medals alone = medals_shown(open_daily("2027-01-06", 0, config));
    config.lockstep = false;
    config.seeded = true;
    config.seed = 99;
    Guest *ann = open_daily("2027-01-06", 80000, config);
    pass_ms(MEDAL_MS);
    Medals again = medals_shown(ann);
    assert_memory_equal(&again, &alone, sizeof alone);

    say(ann, "{'type':'settings','bots':1}");
    assert_int_equal(room_named("lobby")->match.medals.scores[0], 0);
    pass_ms(MEDAL_MS);
    assert_true(medals_shown(ann).scores[2] > alone.scores[2]);
    forget_heard(ann);
    say(ann, "{'type':'settings','bots':0}");
    assert_false(pacesetter_is_busy(&the_server()->hub->table.pacesetter));
    assert_int_equal(medals_shown(ann).scores[2], alone.scores[2]);
}

TEST(a_server_that_has_no_time_between_ticks_spends_none_on_medals)
{
    Guest *ann = open_daily("2027-01-06", 0, memory_server_defaults());
    say(ann, "{'type':'ready'}");
    MemoryServer *server = the_server();
    for (int ticks = 0; ticks < 30; ticks++) {
        server->now_us = ticker_due_us(&server->hub->env.ticker);
        hub_advance(server->hub, server->now_us - 1000);
        hub_advance(server->hub, server->now_us);
    }
    assert_int_equal(room_named("lobby")->match.game.tick, 30);
    assert_int_equal(server->hub->table.pacesetter.match.game.tick, 0);
    pass_ms(MEDAL_MS);
    medals_shown(ann);
}

TEST(a_game_keeps_its_twist_and_medals_through_midnight_and_a_crash)
{
    Guest *ann = open_daily("2027-01-05", SECONDS_PER_DAY - 5, memory_server_defaults());
    say(ann, "{'type':'ready'}");
    assert_heard(ann, "Swarm: There are more");
    pass_ms(2 * MEDAL_MS);
    Medals before = medals_shown(ann);
    crash_and_restart();
    ann = rejoin(ann);
    pass_ms(MEDAL_MS);
    assert_int_equal(medals_shown(ann).scores[2], before.scores[2]);
    assert_heard(ann, "'twist':'Swarm'");

    room_named("lobby")->match.game.rush.clock_ticks = 1;
    pass_ms(1000);
    say(ann, "{'type':'ready'}");
    assert_heard(ann, "Statues: The Hunters");
}

TEST(no_medals_are_worked_out_for_a_room_that_nobody_is_connected_to)
{
    open_daily("2027-01-06", 0, memory_server_defaults());
    pass_ms(2000);
    crash_and_restart();
    assert_true(room_named("lobby")->match.game.twist != NO_TWIST);
    assert_false(pacesetter_is_busy(&the_server()->hub->table.pacesetter));
}
