/* A hello that names no room. */
#include <stdio.h>

#include "protocol/room_names.h"
#include "tests/rooms/guests.h"

static Guest *drop_in(const char *name, const char *fields)
{
    return greet_from(name, name, fields);
}

static const char *room_of(const Guest *guest)
{
    assert_non_null(guest->connection.session->room);
    return guest->connection.session->room->name;
}

static void fill(const char *room)
{
    char fields[64];
    snprintf(fields, sizeof fields, "'room':'%s'", room);
    for (int i = 0; i < MAX_PLAYERS; i++)
        join_with("filler", fields);
}

static Guest *start_in(const char *room, const char *mode)
{
    char fields[64];
    snprintf(fields, sizeof fields, "'room':'%s'", room);
    Guest *leader = join_with("leader", fields);
    say(leader, "{'type':'settings','mode':'%s'}", mode);
    say(leader, "{'type':'ready'}");
    return leader;
}

TEST(ten_get_seats_as_four_four_and_two)
{
    static const char *const rooms[] = {"lobby", "lobby-2", "lobby-3"};
    open_server(NULL);
    for (int i = 0; i < 10; i++) {
        Guest *guest = drop_in("club", "");
        char welcome[32];
        snprintf(welcome, sizeof welcome, "'room':'%s'", rooms[i / 4]);
        assert_heard(guest, welcome);
    }
}

TEST(those_who_wait_come_before_a_running_game_and_that_before_a_new_room)
{
    open_server(NULL);
    fill("lobby");
    start_in("running", "classic");
    join_with("ann", "'room':'hidden','unlisted':true");
    join_with("bob", "'room':'waiting'");
    static const char *const rooms[] = {"waiting", "running", "lobby-2"};
    for (int i = 0; i < 7; i++)
        assert_string_equal(room_of(drop_in("new", "")), rooms[i / 3]);
}

TEST(nobody_is_dropped_into_a_journey_or_a_daily)
{
    open_server(NULL);
    start_in("lobby", "journey");
    start_in("today", "daily");
    assert_string_equal(room_of(drop_in("new", "")), "lobby-2");
    assert_string_equal(room_of(join("friend")), "lobby");
}

TEST(an_empty_default_room_comes_before_named_rooms_but_after_its_own_overflow)
{
    open_server(NULL);
    join_with("ann", "'room':'den'");
    Guest *first = drop_in("first", "");
    assert_string_equal(room_of(first), "lobby");
    say(first, "{'type':'leave'}");
    join_with("bob", "'room':'lobby-2'");
    assert_string_equal(room_of(drop_in("second", "")), "lobby-2");
}

TEST(a_pair_gets_a_room_with_two_seats_and_one_who_was_kicked_another_room)
{
    open_server(NULL);
    Guest *ann = join("ann");
    drop_in("pest", "");
    say(ann, "{'type':'kick','id':1}");
    join("bob"), join("cat");
    assert_string_equal(room_of(drop_in("pair", "'with':'jo'")), "lobby-2");
    assert_string_equal(room_of(drop_in("pest", "")), "lobby-2");
    assert_string_equal(room_of(drop_in("single", "")), "lobby");
}

TEST(a_token_with_no_room_leads_back_to_its_seat)
{
    open_server(NULL);
    fill("lobby");
    fill("lobby-2");
    Guest *ann = drop_in("ann", "");
    hang_up(ann);
    join_with("bob", "'room':'den'");
    char fields[64];
    snprintf(fields, sizeof fields, "'token':'%s'", ann->token);
    Guest *back = drop_in("ann", fields);
    assert_string_equal(room_of(back), "lobby-3");
    assert_string_equal(back->token, ann->token);
}

TEST(a_hosts_friends_come_to_the_hosts_room_even_in_a_journey)
{
    HubConfig config = memory_server_defaults();
    config.host_key = "the-hosts-own-key";
    open_server(&config);
    Guest *host = join_with("host", "'room':'den','key':'the-hosts-own-key'");
    say(host, "{'type':'settings','mode':'journey'}");
    say(host, "{'type':'ready'}");
    assert_string_equal(room_of(drop_in("friend", "")), "den");
}

static const char *route_of(const char *room, const char *key)
{
    static char route[ROUTE_SIZE];
    room_route(room, key, route);
    return route;
}

TEST(a_proxy_finds_a_room_by_its_name_or_its_key)
{
    assert_string_equal(route_of("den", "any-other-key"), "8a8");
    assert_string_equal(route_of("lobby", ""), "4b5");
    assert_string_equal(route_of("", ""), "4b5");
    assert_string_equal(route_of("lobby-27", ""), "4b5");
    assert_string_not_equal(route_of("lobby-", ""), "4b5");
    assert_string_equal(route_of("private-c0dk3x9qz", ""), "c0d");
    assert_string_equal(route_of("lobby", "c0dk3x9qz-0123456789abcd"), "c0d");
    assert_false(room_name_is_private("private-party"));
}

TEST(a_spectator_watches_the_default_room_even_if_it_is_full_and_a_spent_token_gets_a_seat)
{
    open_server(NULL);
    fill("lobby");
    assert_string_equal(room_of(drop_in("eve", "'role':'spectator'")), "lobby");
    assert_string_equal(room_of(drop_in("ann", "'token':'5be0c2d1'")), "lobby-2");
}

TEST(a_host_who_names_no_room_gets_the_default_one_even_if_it_is_full)
{
    HubConfig config = memory_server_defaults();
    config.host_key = "host";
    open_server(&config);
    fill("lobby");
    assert_string_equal(room_of(drop_in("host", "'key':'host'")), "lobby");
}

TEST(a_pair_looks_at_eight_rooms_of_a_kind_and_no_more)
{
    for (int tight = 7; tight <= 8; tight++) {
        open_server(NULL);
        fill("lobby");
        for (int i = 0; i < 3 * tight; i++) {
            char fields[32];
            snprintf(fields, sizeof fields, "'room':'r%d'", i / 3);
            join_with("three", fields);
            pass_ms(10);
        }
        join_with("one", "'room':'roomy'");
        assert_string_equal(room_of(drop_in("pair", "'with':'jo'")),
                            tight == 7 ? "roomy" : "lobby-2");
    }
}

TEST(a_new_room_takes_the_next_number_until_lobby_2_has_closed)
{
    static const char *const rooms[] = {"lobby-2", "lobby-3", "lobby-5", "lobby-6", "lobby-2"};
    Guest *leaders[COUNT_OF(rooms)];
    open_server(NULL);
    fill("lobby");
    fill("lobby-4");
    for (int i = 0; i < COUNT_OF(rooms); i++) {
        if (i >= 3)
            say(leaders[4 - i], "{'type':'leave'}");
        pass_ms(100);
        leaders[i] = drop_in("ann", "'unlisted':true");
        assert_string_equal(room_of(leaders[i]), rooms[i]);
    }
}

TEST(a_running_quick_room_comes_before_an_empty_default_room_and_an_abandoned_one_never)
{
    open_server(NULL);
    Guest *leader = start_in("lobby-2", "classic");
    Guest *ann = drop_in("ann", "");
    assert_string_equal(room_of(ann), "lobby-2");
    hang_up(leader), hang_up(ann);
    assert_string_equal(room_of(drop_in("bob", "")), "lobby");
}

TEST(a_default_room_with_people_and_a_seat_comes_before_one_that_has_waited_longer)
{
    open_server(NULL);
    join_with("ann", "'room':'lobby-2'");
    join("bob");
    assert_string_equal(room_of(drop_in("new", "")), "lobby");
}

AFTER_ALL(close_server);
