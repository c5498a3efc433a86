/* Each limit and wait that the manual gives a host, at its very edge. The figures are written out
 * here and not taken from the code. */
#include <stdio.h>

#include "common/base/text.h"
#include "tests/rooms/guests.h"

#define KEY "'key':'sixteen-letters!'"
#define KNOCK "{'type':'hello','protocol':1,'name':'bob','knock':true}"

static Guest *open_keyed_room(void)
{
    HubConfig config = memory_server_defaults();
    config.key = "sixteen-letters!";
    open_server(&config);
    return join_with("ann", KEY);
}

static Guest *knock_from(const char *address)
{
    Guest *guest = connect_from(address);
    say(guest, KNOCK);
    return guest;
}

static void assert_closes_after(Guest *guest, int ms)
{
    pass_ms(ms - 100);
    assert_false(guest->connection.closed);
    pass_ms(200);
    assert_true(guest->connection.closed);
}

TEST(a_knock_waits_for_a_minute)
{
    Guest *ann = open_keyed_room();
    Guest *bob = knock_from("lan 1");
    assert_closes_after(bob, 60000);
    assert_heard(bob, "Nobody answered your knock");
    forget_heard(ann);
    say(ann, "{'type':'answer','id':1,'admit':true}");
    assert_int_equal(times_heard(ann, "bob"), 0);
}

TEST(four_may_knock_at_once_and_an_address_three_times_and_then_once_a_minute)
{
    open_keyed_room();
    for (int i = 0; i < 3; i++)
        assert_false(knock_from("lan 1")->connection.closed);
    assert_heard(knock_from("lan 1"), "knocked too often");
    assert_false(knock_from("lan 2")->connection.closed);
    assert_heard(knock_from("lan 3"), "Too many are knocking");
    pass_ms(59000);
    assert_heard(knock_from("lan 1"), "knocked too often");
    pass_ms(1200);
    assert_heard(knock_from("lan 1"), "Waiting to be let in");
    assert_heard(knock_from("lan 1"), "knocked too often");
}

TEST(an_address_that_hangs_up_is_remembered_until_it_owes_nothing)
{
    Guest *ann = open_keyed_room();
    for (int i = 0; i < 3; i++) {
        forget_heard(ann);
        hang_up(knock_from("lan 1"));
        assert_int_equal(times_heard(ann, "'type':'snapshot'"), 2);
        assert_int_equal(times_heard(ann, "'knock':"), 1);
    }
    pass_ms(30000);
    Guest *fourth = knock_from("lan 1");
    assert_turned_away(fourth, "not_admitted");
    hang_up(fourth);
    hang_up(ann);
    pass_ms(151000);
    assert_int_equal(the_server()->hub->addresses.all.count, 0);
}

TEST(a_wrong_key_is_refused_after_a_second_even_if_its_sender_has_finished)
{
    open_keyed_room();
    Guest *eve = join_with("eve", "'key':'sixteen-letters?'");
    assert_true(hub_owes_answer(eve->connection.session));
    assert_closes_after(eve, 1000);
    assert_turned_away(eve, "bad_key");
    assert_false(hub_owes_answer(connect_from("elsewhere")->connection.session));
    assert_false(hub_owes_answer(join_with("bob", KEY)->connection.session));
    assert_int_equal(times_heard(join_with("eve", "'key':'sixteen-letters!!'"), "welcome"), 0);
    assert_int_equal(times_heard(join_with("eve", "'key':'Sixteen-letters!'"), "welcome"), 0);
    assert_heard(join("eve"), "This server needs a key");
}

TEST(silence_ends_a_connection_with_the_reason)
{
    open_server(NULL);
    Guest *mute = connect_from("far");
    assert_closes_after(mute, 10000);
    assert_heard(mute, "No hello came within 10 s.");
    Guest *ann = join("ann");
    ann->silent = true;
    assert_closes_after(ann, 30000);
    assert_heard(ann, "No line came for 30 s.");
    assert_contains(the_server()->log.bytes, "ann's address: closed with timeout");
}

/* Returns how many of them were not refused. */
static int times_allowed(Guest *guest, const char *line, int tries)
{
    forget_heard(guest);
    for (int i = 0; i < tries; i++)
        say(guest, "%s", line);
    return tries - times_heard(guest, "'too_fast'");
}

static void assert_rate(Guest *guest, const char *line, int burst, int refill_ms)
{
    assert_int_equal(times_allowed(guest, line, burst + 2), burst);
    pass_ms(refill_ms - 1);
    assert_int_equal(times_allowed(guest, line, 1), 0);
    pass_ms(1);
    assert_int_equal(times_allowed(guest, line, 2), 1);
    assert_false(guest->connection.closed);
}

TEST(talk_settings_and_mazes_each_have_their_burst_and_their_rate)
{
    open_server(NULL);
    Guest *ann = join("ann");
    assert_rate(ann, "{'type':'chat','text':'hi'}", 6, 1000);
    assert_rate(join("bob"), "{'type':'callout','kind':'help'}", 6, 1000);
    assert_rate(join_with("cat", "'role':'spectator'"), "{'type':'chat','text':'hi'}", 6, 1000);
    assert_int_equal(
        times_allowed(join_with("dan", "'role':'spectator'"), "{'type':'chat','text':'hi'}", 7), 6);
    assert_rate(ann, "{'type':'maze','name':'m','height':2,'rows':['%P.G%']}", 20, 1000);
    open_server(NULL);
    assert_rate(join("ann"), "{'type':'settings','difficulty':'hard'}", 40, 100);
}

static bool may_pause(Guest *guest)
{
    bool allowed = times_allowed(guest, "{'type':'pause'}", 1);
    say(guest, "{'type':'resume'}");
    return allowed;
}

TEST(a_seat_has_three_pauses_and_one_more_every_two_minutes)
{
    open_server(NULL);
    Guest *ann = join("ann");
    Guest *bob = join("bob");
    assert_true(may_pause(ann)); /* in the lobby it does nothing, and costs nothing */
    start_playing(ann, bob);
    for (int i = 0; i < 4; i++)
        assert_int_equal(may_pause(ann), i < 3);
    assert_heard(ann, "one back every 2 minutes");
    say(bob, "{'type':'pause'}");
    assert_heard(bob, "'paused_by':1");
    pass_ms(119000);
    say(bob, "{'type':'resume'}");
    assert_false(may_pause(ann));
    pass_ms(1000);
    assert_true(may_pause(ann));
    assert_false(may_pause(ann));
    hang_up(bob);
    assert_true(may_pause(ann));
}

static Guest *open_numbered_room(const char *address, int number)
{
    char fields[32];
    snprintf(fields, sizeof fields, "'room':'r%d'", number);
    return join_from(address, "ann", fields);
}

TEST(an_address_opens_forty_rooms_and_then_one_in_three_seconds)
{
    HubConfig config = memory_server_defaults();
    config.max_per_address = 100;
    open_server(&config);
    for (int i = 0; i < 40; i++) {
        assert_heard(open_numbered_room("far", i), "welcome");
        pass_ms(10);
    }
    pass_ms(2500);
    assert_heard(open_numbered_room("far", 40), "address_limit");
    pass_ms(200);
    assert_heard(open_numbered_room("far", 40), "welcome");
    assert_heard(open_numbered_room("far", 41), "address_limit");
}

TEST(only_the_newest_64_lobbies_that_nobody_is_connected_to_are_kept)
{
    HubConfig config = memory_server_defaults();
    config.max_per_address = 0;
    open_server(&config);
    Guest *ann = join("ann");
    start_playing(ann, ann);
    hang_up(ann);
    join_with("bob", "'room':'used'");
    for (int i = 0; i <= 64; i++) {
        hang_up(open_numbered_room("far", i));
        pass_ms(10);
    }
    assert_null(room_named("r0"));
    assert_null(memory_server_save_of(the_server(), "r0"));
    assert_true(room_named("r1") && room_named("lobby") && room_named("used"));
}

TEST(a_returning_player_is_held_to_the_limits_on_clients_unless_it_replaces_itself)
{
    for (int by_address = 0; by_address <= 1; by_address++) {
        HubConfig config = memory_server_defaults();
        *(by_address ? &config.max_per_address : &config.max_clients) = 2;
        open_server(&config);
        char token[64];
        Guest *ann = join_from("home", "ann", "");
        snprintf(token, sizeof token, "'token':'%s'", ann->token);
        join_from("home", "bob", "");
        ann = join_from("home", "ann", token);
        assert_heard(ann, "'welcome','protocol':1,'id':0");
        hang_up(ann);
        Guest *cat = join_from("home", "cat", "");
        assert_heard(cat, "welcome");
        assert_heard(join_from("home", "ann", token), by_address ? "address_limit" : "server_full");
        hang_up(cat);
        assert_heard(join_from("home", "ann", token), "'welcome','protocol':1,'id':0");
    }
}

TEST(one_connection_too_many_closes_the_oldest_that_waits_at_the_busiest_address)
{
    for (int by_address = 0; by_address <= 1; by_address++) {
        HubConfig config = memory_server_defaults();
        config.spare_connections = 2;
        *(by_address ? &config.max_per_address : &config.max_clients) = 3;
        open_server(&config);
        Guest *guests[] = {join_from("busy", "ann", ""), connect_from("quiet"),
                           connect_from("busy"), connect_from("busy"), connect_from("busy")};
        for (int i = 0; i < COUNT_OF(guests); i++)
            assert_false(guests[i]->connection.closed);
        assert_false(connect_from("busy")->connection.closed);
        for (int i = 0; i < COUNT_OF(guests); i++)
            assert_int_equal(guests[i]->connection.closed, i == 2);
    }
}

TEST(lines_may_come_3600_at_once_and_then_250_a_second)
{
    open_server(NULL);
    Guest *ann = join("ann");
    for (int i = 1; i < 3600; i++)
        say(ann, " ");
    pass_ms(1000);
    for (int i = 0; i < 250; i++)
        say(ann, " ");
    assert_false(ann->connection.closed);
    say(ann, " ");
    assert_turned_away(ann, "flood");
    assert_heard(ann, "at most 250 lines a second");
}

TEST(a_kick_bars_for_five_minutes_and_a_room_remembers_the_last_32)
{
    open_server(NULL);
    Guest *ann = join("ann");
    char name[16];
    for (int i = 0; i <= 32; i++) {
        snprintf(name, sizeof name, "pest%d", i);
        join(name);
        say(ann, "{'type':'kick','id':1}");
        pass_ms(i < 32 ? 10 : 299000);
    }
    assert_heard(join("pest0"), "welcome");
    assert_heard(join("pest1"), "'kicked'");
    assert_heard(join("pest32"), "'kicked'");
    pass_ms(1000);
    assert_heard(join("pest32"), "welcome");
}

TEST(the_last_four_spectators_who_talked_and_left_can_be_kicked_for_thirty_seconds)
{
    static const char *const names[] = {"a", "b", "c", "d", "e", "mute"};
    open_server(NULL);
    Guest *ann = join("ann");
    for (int i = 0; i < COUNT_OF(names); i++) {
        Guest *guest = join_with(names[i], "'role':'spectator'");
        if (i < 5)
            say(guest, "{'type':'chat','text':'boo'}");
        hang_up(guest);
        pass_ms(100);
    }
    pass_ms(29000);
    for (int id = 1; id <= 6; id++) {
        if (id == 5)
            continue;
        forget_heard(ann);
        say(ann, "{'type':'kick','id':%d,'spectator':true}", id);
        assert_heard(ann, id == 1 || id == 6 ? "That spectator has left" : "was barred");
    }
    assert_heard(join_with("b", "'role':'spectator'"), "'kicked'");
    say(ann, "{'type':'settings','bots':0}");
    assert_heard(ann, "'watchers':[{'id':5,'name':'e'}]");
    forget_heard(ann);
    pass_ms(1000);
    assert_int_equal(times_heard(ann, "snapshot"), 1);
    assert_int_equal(times_heard(ann, "watchers"), 0);
}

TEST(a_key_of_under_sixteen_letters_gets_five_tries_a_second_from_an_address)
{
    for (int is_short = 0; is_short <= 1; is_short++) {
        HubConfig config = memory_server_defaults();
        config.key = is_short ? "fifteen-letters" : "sixteen-letters!";
        open_server(&config);
        hang_up(join_with("ann", "'key':'wrong'"));
        pass_ms(100);
        Guest *ann = join_with("ann", is_short ? "'key':'fifteen-letters'" : KEY);
        pass_ms(95);
        assert_int_equal(times_heard(ann, "welcome"), !is_short);
        pass_ms(20);
        assert_heard(ann, "welcome");
    }
}

TEST(nothing_but_the_goodbye_is_queued_past_one_megabyte)
{
    open_server(NULL);
    Guest *ann = join("ann");
    const Buffer *unread = &ann->connection.unread;
    while (unread->length < (1 << 20) - 40)
        buffer_append_text(&ann->connection.unread, "\n");
    say(ann, "{'type':'ping','id':1}");
    pass_ms(100);
    assert_false(ann->connection.closed);
    for (int id = 2; id <= 3; id++)
        say(ann, "{'type':'ping','id':%d}", id);
    pass_ms(100);
    assert_int_equal(times_heard(ann, "pong"), 2);
    assert_heard(ann, "More than 1024 kB");
}

TEST(a_server_that_is_over_five_seconds_late_has_slept_and_counts_no_time_for_it)
{
    for (int late_ms = 4900; late_ms <= 5100; late_ms += 200) {
        MemoryServer *server = open_server(NULL);
        Guest *mute = connect_from("far");
        pass_ms(9000);
        server->now_us = hub_deadline_us(server->hub) + 1000 * late_ms;
        hub_advance(server->hub, server->now_us);
        assert_true(mute->connection.closed);
        assert_int_equal(server->hub->env.now_ms - server->hub->env.started_us / 1000,
                         late_ms < 5000 ? 10000 + late_ms : 10000);
    }
}

TEST(a_full_server_gives_up_a_lobby_that_nobody_is_connected_to_but_no_game)
{
    for (int plays = 0; plays <= 1; plays++) {
        HubConfig config = memory_server_defaults();
        config.max_rooms = 1;
        open_server(&config);
        Guest *ann = join("ann");
        if (plays)
            start_playing(ann, ann);
        hang_up(ann);
        assert_heard(join_with("bob", "'room':'den'"), plays ? "server_full" : "welcome");
    }
}

TEST(a_knock_is_refused_if_the_knocker_is_barred_or_the_server_is_full_or_everybody_leaves)
{
    Guest *ann = open_keyed_room();
    join_from("lan 1", "eve", KEY);
    say(ann, "{'type':'kick','id':1}");
    assert_heard(knock_from("lan 1"), "'kicked'");
    Guest *second = knock_from("lan 2");
    Guest *third = knock_from("lan 3");
    assert_contains(the_server()->log.bytes, "lan 3: knocks");
    the_server()->hub->env.config.max_clients = 1;
    say(ann, "{'type':'answer','id':1,'admit':true}");
    assert_turned_away(second, "server_full");
    the_server()->hub->env.config.max_clients = 9;
    join_with("cat", KEY ",'role':'spectator'");
    say(ann, "{'type':'leave'}");
    assert_heard(third, "Everybody has left");
}

TEST(greetings_that_wait_behind_a_wrong_guess_are_all_answered_in_turn)
{
    HubConfig config = memory_server_defaults();
    config.key = "short";
    open_server(&config);
    Guest *guests[4];
    for (int i = 0; i < COUNT_OF(guests); i++)
        guests[i] = join_with("ann", i < 3 ? "'key':'wrong'" : "'key':'short'");
    pass_ms(590);
    assert_string_equal(heard(guests[3]), "");
    pass_ms(60);
    assert_heard(guests[3], "welcome");
    assert_int_equal(the_server()->hub->scheduler.queue.count, 0);
}

TEST(an_address_with_too_many_games_waiting_is_told_why_it_gets_no_new_room)
{
    HubConfig config = memory_server_defaults();
    config.max_per_address = 1;
    open_server(&config);
    Guest *ann = open_numbered_room("far", 0);
    start_playing(ann, ann);
    hang_up(ann);
    ann = open_numbered_room("far", 1);
    assert_turned_away(ann, "address_limit");
    assert_heard(ann, "waiting for your address");
}

TEST(a_spectator_who_talked_and_was_kicked_is_no_longer_listed)
{
    open_server(NULL);
    Guest *ann = join("ann");
    say(join_with("eve", "'role':'spectator'"), "{'type':'chat','text':'boo'}");
    forget_heard(ann);
    say(ann, "{'type':'kick','id':1,'spectator':true}");
    assert_heard(ann, "snapshot");
    assert_int_equal(times_heard(ann, "watchers"), 0);
}

TEST(each_kind_of_debt_keeps_an_address_until_it_ends_and_no_longer)
{
    const PeerAddress debtors[] = {{.new_rooms = {5000}},
                                   {.knocks = {5000}},
                                   {.talk = {5000}},
                                   {.work = {5000000}},
                                   {.next_key_try_ms = 5000}};
    for (int i = 0; i < COUNT_OF(debtors); i++) {
        PeerAddresses addresses = {0};
        PeerAddress *address = addresses_find_or_add(&addresses, "");
        ListNode node = address->node;
        *address = debtors[i];
        address->node = node;
        assert_int_equal(addresses_prune(&addresses, 4999, 0), 5000);
        assert_int_equal(addresses_prune(&addresses, 5000, 0), INT64_MAX);
        assert_true(addresses.all.count == 0 && !addresses.by_text);
    }
}

TEST(with_no_limits_by_address_a_rooms_spectators_share_their_talk_and_no_guess_waits)
{
    HubConfig config = memory_server_defaults();
    config.max_per_address = 0;
    config.key = "short";
    open_server(&config);
    join_from("far", "ann", "'key':'wrong'");
    Guest *ann = join_from("far", "ann", "'key':'short'");
    for (int i = 0; i < 8; i++)
        say(join_with(phrase_format("eve %d", i).text, "'key':'short','role':'spectator'"),
            "{'type':'chat','text':'hi'}");
    assert_int_equal(times_heard(ann, "'type':'chat'"), 6);
}

TEST(an_overlay_that_is_switched_on_in_a_lobby_is_answered_forty_times_at_once)
{
    open_server(NULL);
    Guest *ann = join("ann");
    for (int i = 0; i < 45; i++)
        say(ann, "{'type':'overlay','on':true}");
    assert_int_equal(times_heard(ann, "'type':'plans'"), 40);
}

TEST(nobody_can_knock_at_a_room_whose_seats_are_only_held)
{
    hang_up(open_keyed_room());
    assert_heard(knock_from("lan 1"), "Nobody is there");
}

TEST(a_talker_who_comes_and_goes_keeps_one_place_among_the_watchers)
{
    open_server(NULL);
    Guest *ann = join("ann");
    for (int i = 0; i < 2 * MAX_DEPARTURES; i++) {
        Guest *guest =
            join_with(phrase_format("%c", 'a' + i % MAX_DEPARTURES).text, "'role':'spectator'");
        say(guest, "{'type':'chat','text':'boo'}");
        hang_up(guest);
    }
    forget_heard(ann);
    say(ann, "{'type':'settings','bots':0}");
    assert_heard(ann, "'watchers':[{'id':1,'name':'a'},{'id':2,'name':'b'},{'id':3,'name':'c'},"
                      "{'id':4,'name':'d'}]");
}

AFTER_ALL(close_server);
