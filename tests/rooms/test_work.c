/* Whatever a room is asked, the work that it causes is bounded. These count lines, not time. */
#include "tests/rooms/guests.h"

enum { WATCHERS = 24, LINES_PER_TICK = 8 /* within the limit on lines */ };

static int lines_sent;

static void count_line(MemoryLink *link, const char *bytes, size_t length)
{
    (void)bytes, (void)length;
    lines_sent++;
    buffer_clear(&link->unread);
}

static Guest *watch(void)
{
    Guest *guest = join_with("eve", "'role':'spectator'");
    guest->link.on_send = count_line;
    return guest;
}

static Guest *open_watched_room(void)
{
    HubConfig config = memory_server_defaults();
    config.max_per_address = 0;
    open_server(&config);
    Guest *ann = join("ann");
    for (int i = 0; i < WATCHERS; i++)
        watch();
    pass_ms(2000);
    lines_sent = 0;
    return ann;
}

/* Over that time: the burst, the steady rate, one request too many, and the ticks. */
static int most_lines(int ticks)
{
    return WORK_RATE.burst + ticks * 34 / WORK_RATE.refill_ms + (ticks + 2) * (WATCHERS + 1);
}

TEST(no_kind_of_request_makes_a_room_send_more_than_its_budget)
{
    static const struct {
        bool in_game;
        const char *lines[2];
    } floods[] = {
        {true, {"{'type':'pause'}", "{'type':'resume'}"}},
        {false, {"{'type':'ready'}", "{'type':'unready'}"}},
        {false, {"{'type':'settings','bots':1}", "{'type':'settings','bots':0}"}},
    };
    for (int i = 0; i < COUNT_OF(floods); i++) {
        Guest *ann = open_watched_room();
        if (floods[i].in_game)
            start_playing(ann, ann);
        else
            join("bob"); /* who is never ready */
        lines_sent = 0;
        for (int tick = 1; tick <= 90; tick++) {
            for (int line = 0; line < (tick == 1 ? 3000 : LINES_PER_TICK); line++)
                say(ann, "%s", floods[i].lines[line % 2]);
            assert_in_range(lines_sent, 1, most_lines(tick));
            pass_ms(34);
        }
        assert_false(ann->link.closed);
    }
}

TEST(coming_and_going_is_work_too)
{
    open_watched_room();
    for (int i = 0; i < 400; i++)
        hang_up(watch());
    assert_in_range(lines_sent, 1, most_lines(0) + WATCHERS);
}

TEST(requests_wait_in_order_and_take_turns_while_keys_act_at_once)
{
    Guest *ann = open_watched_room();
    Guest *bob = join("bob");
    Guest *eve = join_with("eve", "'role':'spectator'");
    start_playing(ann, bob);
    forget_heard(eve);
    for (int id = 0; id < 3000; id++)
        say(eve, "{'type':'ping','id':%d}", id);
    assert_in_range(times_heard(eve, "pong"), 1, WORK_RATE.burst);

    say(bob, "{'type':'chat','text':'hello'}");
    assert_heard(ann, "'text':'hello'");
    for (int id = 0; id < 1500; id++)
        say(bob, "{'type':'ping','id':%d}", id);
    say(ann, "{'type':'ping','id':1}");
    say(ann, "{'type':'input','dir':'right'}");
    pass_ms(34);
    assert_int_equal(room_named("lobby")->match.game.players[0].body.dir, DIR_RIGHT);
    assert_in_range(times_heard(eve, "pong"), 1, 2000);
    pass_ms(2000), pass_ms(2000), pass_ms(2000);
    assert_int_equal(times_heard(eve, "pong"), 3000);
    assert_heard(eve, "'id':2998}\n{'type':'pong','id':2999}");
}

TEST(another_room_is_served_meanwhile_and_a_backlog_has_a_limit)
{
    Guest *ann = open_watched_room();
    Guest *bob = join_with("bob", "'room':'next door'");
    for (int line = 0; line < 100000 && !ann->link.closed; line++)
        say(ann, "{'type':'ping','id':0}");
    assert_turned_away(ann, "flood");
    say(bob, "{'type':'ping','id':7}");
    assert_heard(bob, "{'type':'pong','id':7}");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_kind_of_request_makes_a_room_send_more_than_its_budget),
        cmocka_unit_test(coming_and_going_is_work_too),
        cmocka_unit_test(requests_wait_in_order_and_take_turns_while_keys_act_at_once),
        cmocka_unit_test(another_room_is_served_meanwhile_and_a_backlog_has_a_limit),
    };
    return cmocka_run_group_tests(tests, NULL, close_server);
}
