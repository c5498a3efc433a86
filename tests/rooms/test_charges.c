/* Each kind of work is charged to the address that causes it, and those who wait are served in
 * turn. A charge is read from the address's budget, in the units of budget.h. */
#include <stdio.h>
#include <string.h>

#include "tests/rooms/guests.h"

static int owed_by(const Guest *guest)
{
    int64_t owed_us = guest->connection.session->address->work.full_at_us - the_server()->now_us;
    return (int)(max_int64(owed_us, 0) / ADDRESS_WORK.unit_us);
}

static int cost_of(Guest *guest, const char *line)
{
    int before = owed_by(guest);
    say(guest, "%s", line);
    return owed_by(guest) - before;
}

static int cost_of_read(Guest *guest, const char *bytes, size_t length, size_t tls_bytes)
{
    int before = owed_by(guest);
    hub_receive(guest->connection.session, bytes, length, tls_bytes, the_server()->now_us);
    return owed_by(guest) - before;
}

static Guest *open_room_with(int spectators)
{
    open_server(NULL);
    Guest *ann = join("ann");
    for (int i = 0; i < spectators; i++)
        join_from("class", "pupil", "'role':'spectator'");
    pass_ms(2000);
    return ann;
}

TEST(keys_and_acks_are_free_and_other_reads_cost_by_their_size)
{
    char blanks[HUB_READ_BYTES];
    memset(blanks, ' ', sizeof blanks);
    Guest *ann = open_room_with(0);
    assert_int_equal(cost_of(ann, "{'type':'input','dir':'up'}"), 0);
    assert_int_equal(cost_of(ann, "{'type':'ack','tick':0}"), 0);
    assert_int_equal(cost_of(ann, "{'type':'ping','id':0}"), 1);
    assert_int_equal(cost_of(ann, "{'type':'unready'}"), 1);
    assert_int_equal(cost_of_read(ann, blanks, 1, 0), 1);
    assert_int_equal(cost_of_read(ann, blanks, sizeof blanks, 0), 1 + 8);
    assert_int_equal(cost_of_read(ann, blanks, 0, 1024), 1 + 16);
}

TEST(a_line_to_the_room_costs_one_for_each_who_gets_it_and_a_snapshot_no_less)
{
    Guest *ann = open_room_with(10);
    assert_int_equal(cost_of(ann, "{'type':'chat','text':'hi'}"), 1 + 11);
    start_playing(ann, ann);
    Guest *bob = join("bob");
    assert_in_range(owed_by(bob), 2 * 12, 3 * 12); /* a notice, and a snapshot at the next tick */
    pass_ms(1000);
    assert_int_equal(owed_by(bob), 0);
    const PeerAddress *address = bob->connection.session->address;
    hang_up(bob);
    assert_true(address->work.full_at_us - the_server()->now_us >= 11 * ADDRESS_WORK.unit_us);
}

TEST(setting_a_game_up_fetching_a_maze_and_the_overlay_cost_more_than_their_lines)
{
    Guest *ann = open_room_with(0);
    join("bob");
    pass_ms(2000);
    int with_save = cost_of(ann, "{'type':'ready'}");
    int plain = cost_of(ann, "{'type':'unready'}");
    assert_int_equal(plain, 1 + 3);
    assert_in_range(with_save - plain, 1, 4);
    assert_in_range(cost_of(ann, "{'type':'settings','bots':0}") - plain, 8, 11);
    assert_in_range(cost_of(ann, "{'type':'fetch_maze','name':'classic'}"), 10, 12);
    assert_in_range(cost_of(ann, "{'type':'overlay','on':true}"), 6, 10);
}

/* Its address has then used up all that it may for that long, and it has nothing of its own. */
static void run_into_debt(Guest *guest, int ms)
{
    Session *session = guest->connection.session;
    int64_t now_us = the_server()->now_us;
    session->address->work.full_at_us =
        now_us + 1000 * ms + 2 * ADDRESS_WORK.burst * ADDRESS_WORK.unit_us;
    session->own_requests.full_at_us = session->own_reading.full_at_us = now_us + 60000000;
}

TEST(in_debt_six_pings_and_then_three_a_second_are_answered_at_once)
{
    Guest *ann = open_room_with(0);
    run_into_debt(ann, 5000);
    for (int round = 0; round < 2; round++) {
        forget_heard(ann);
        for (int i = 0; i < 10; i++)
            say(ann, "{'type':'ping','id':1}");
        assert_int_equal(times_heard(ann, "pong"), round ? 3 : 6);
        pass_ms(1000);
    }
    memory_server_run(the_server(), 2900);
    assert_int_equal(times_heard(ann, "pong"), 3);
    memory_server_run(the_server(), 130);
    assert_int_equal(times_heard(ann, "pong"), 3 + 4 + 7);
    assert_int_equal(the_server()->hub->scheduler.queue.count, 0);
}

TEST(a_connection_in_debt_is_not_read_until_its_turn_and_leaves_the_queue_when_it_ends)
{
    Guest *ann = open_room_with(0);
    Guest *bob = join("bob");
    MemoryServer *server = the_server();
    for (int i = 0; i < 2; i++) {
        Guest *guest = i ? bob : ann;
        run_into_debt(guest, 500);
        assert_int_equal(memory_connection_offer(&guest->connection, server, "\n", 1), 0);
    }
    hang_up(bob);
    assert_int_equal(server->hub->scheduler.queue.count, 1);
    pass_ms(490);
    assert_true(ann->connection.paused);
    pass_ms(25);
    assert_false(ann->connection.paused);
    assert_int_equal(server->hub->scheduler.queue.count, 0);

    /* That read is paid for, and the next is not. */
    char blanks[2 * HUB_READ_BYTES];
    memset(blanks, ' ', sizeof blanks);
    int owed = owed_by(ann);
    assert_int_equal(memory_connection_offer(&ann->connection, server, blanks, sizeof blanks),
                     HUB_READ_BYTES);
    assert_int_equal(owed_by(ann), owed);
    assert_true(owed > 2 * ADDRESS_WORK.burst - 100);
}

TEST(a_greeting_that_never_gets_its_turn_is_told_why_and_a_waiting_query_is_owed_an_answer)
{
    open_server(NULL);
    Guest *guests[] = {connect_from("busy"), connect_from("busy")};
    run_into_debt(guests[0], 20000);
    say(guests[0], "{'type':'hello','protocol':1}");
    say(guests[1], "{'type':'query','protocol':1,'topic':'status'}");
    say(guests[1], "{'type':'ping','id':1}");
    assert_false(hub_owes_answer(guests[0]->connection.session));
    assert_true(hub_owes_answer(guests[1]->connection.session));
    pass_ms(10100);
    assert_heard(guests[0], "were ahead of yours");
    assert_int_equal(the_server()->hub->scheduler.queue.count, 0);
}

TEST(requests_may_wait_up_to_256_kb)
{
    Guest *ann = open_room_with(0);
    run_into_debt(ann, 20000);
    int lines = 0;
    for (; !ann->connection.closed && lines < 1000; lines++)
        say(ann, "{'type':'unready'}%1005s", "");
    assert_int_equal(lines, 256 + 2);
    assert_heard(ann, "More than 256 kB");
}

TEST(an_overlay_is_paid_for_by_its_viewer_and_skips_ticks_in_debt)
{
    Guest *ann = open_room_with(0);
    start_playing(ann, ann);
    say(ann, "{'type':'overlay','on':true}");
    pass_ms(1000);
    assert_int_equal(times_heard(ann, "'type':'plans'"), 30);
    assert_true(ann->connection.session->address->work.full_at_us > the_server()->now_us - 34000);
    run_into_debt(ann, 500);
    forget_heard(ann);
    pass_ms(500);
    assert_int_equal(times_heard(ann, "'type':'plans'"), 0);
    assert_int_equal(times_heard(ann, "'tick':"), 15);
    pass_ms(100);
    assert_heard(ann, "'type':'plans'");
}

TEST(an_address_gets_about_seven_percent_of_a_core_and_all_together_half)
{
    enum { UNIT_US = 15 };
    assert_int_equal(100 * UNIT_US / ADDRESS_WORK.unit_us, 7);
    assert_int_equal(100 * UNIT_US / SERVER_WORK.unit_us, 50);
    assert_in_range(PRIORITY_QUIET * SERVER_WORK.burst * UNIT_US, 20000, 30000);
}

TEST(rooms_tick_32_at_a_time_and_one_may_close_in_between)
{
    HubConfig config = memory_server_defaults();
    config.max_per_address = 0;
    MemoryServer *server = open_server(&config);
    Guest *guests[40];
    for (int i = 0; i < COUNT_OF(guests); i++) {
        char fields[32];
        snprintf(fields, sizeof fields, "'room':'r%d'", i);
        guests[i] = join_with("ann", fields);
        say(guests[i], "{'type':'ready'}");
        pass_ms(10);
    }
    server->now_us = ticker_due_us(&server->hub->env.ticker);
    for (int i = 0; i < COUNT_OF(guests); i++)
        forget_heard(guests[i]);
    hub_advance(server->hub, server->now_us);
    for (int i = 0; i < COUNT_OF(guests); i++)
        assert_int_equal(times_heard(guests[i], "'tick':"), i < 32);
    assert_true(hub_deadline_us(server->hub) <= server->now_us);
    say(guests[32], "{'type':'leave'}");
    join_with("bob", "'room':'r32'");
    hub_advance(server->hub, server->now_us);
    for (int i = 0; i < COUNT_OF(guests); i++)
        assert_int_equal(times_heard(guests[i], "'tick':"), i != 32);
}

TEST(an_answer_that_comes_later_is_charged_to_who_asked)
{
    MemoryServer *server = open_server(NULL);
    Guest *asker = connect_from("far");
    assert_int_equal(cost_of(asker, "{'type':'query','protocol':1,'topic':'scores'}"), 1);
    memory_server_run(server, 0);
    assert_int_equal(owed_by(asker), 2);
}

TEST(a_quiet_client_is_served_beside_a_loud_one_until_its_own_allowance_is_spent)
{
    Guest *ann = open_room_with(0);
    ann->connection.session->address->work.full_at_us = the_server()->now_us + 60000000;
    for (int i = 0; i < 30; i++)
        say(ann, "{'type':'unknown'}");
    assert_int_equal(times_heard(ann, "unknown_type"), 24 / 2);
    memory_server_run(the_server(), 1000);
    assert_int_equal(times_heard(ann, "unknown_type"), (24 + 20) / 2);
    assert_true(hub_may_read(ann->connection.session, the_server()->now_us));
}

TEST(a_server_in_debt_still_reads_keys_and_puts_off_requests_and_saves)
{
    Guest *ann = open_room_with(0);
    MemoryServer *server = the_server();
    say(ann, "{'type':'settings','bots':1}");
    say(ann, "{'type':'settings','bots':2}");
    server->hub->env.budget.full_at_us = server->now_us + 2000000;
    assert_true(hub_may_read(ann->connection.session, server->now_us));
    say(ann, "{'type':'unknown'}");
    memory_server_run(server, 1800);
    assert_int_equal(times_heard(ann, "unknown_type"), 0);
    assert_contains(memory_server_save_of(server, "lobby")->json.bytes, "\"bots\":1");
    memory_server_run(server, 300);
    assert_heard(ann, "unknown_type");
    assert_contains(memory_server_save_of(server, "lobby")->json.bytes, "\"bots\":2");
}

TEST(a_look_up_in_the_store_is_charged_before_it_is_answered)
{
    open_server(NULL)->disk_hangs = true;
    assert_int_equal(cost_of(connect_from("far"), "{'type':'hello','protocol':1,'private':true}"),
                     1 + WORK_OF_LOOK_UP);
}

TEST(ticks_bring_no_sweep_of_all_the_sessions)
{
    Guest *ann = open_room_with(0);
    start_playing(ann, ann);
    const Env *env = &the_server()->hub->env;
    int64_t swept_ms = env->last_sweep_ms;
    pass_ms(1000);
    assert_int_equal(env->last_sweep_ms, swept_ms);
}

TEST(a_long_answer_costs_for_each_kilobyte_that_is_encoded)
{
    open_server(NULL);
    for (int i = 0; i < 30; i++) {
        char fields[32];
        snprintf(fields, sizeof fields, "'room':'r%d'", i);
        join_with("ann", fields);
        pass_ms(10);
    }
    Guest *asker = connect_from("far");
    int cost = cost_of(asker, "{'type':'query','protocol':1,'topic':'rooms'}");
    assert_true(cost >= 2 + (int)asker->connection.unread.length / 1024);
    assert_true(asker->connection.unread.length > 3 * 1024);
}

TEST(a_brought_maze_costs_twenty_searches_of_its_tiles_even_if_it_is_refused)
{
    Guest *ann = open_room_with(0);
    const char *piece = "{'type':'maze','name':'big','height':128,'first_row':%d,'rows':['%128s']}";
    for (int row = 0; row < 127; row++)
        say(ann, piece, row, "");
    pass_ms(1000);
    say(ann, piece, 127, "");
    assert_heard(ann, "bad_maze");
    assert_in_range(owed_by(ann) - 20 * 128 * 128 / WORK_SEARCHED_TILES, 0, 8);
}

AFTER_ALL(close_server);
