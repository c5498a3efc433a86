/* Neighbours with no key, who ask the leader for a seat. */
#include <stdio.h>

#include "common/base/text.h"
#include "tests/rooms/guests.h"

static Guest *open_keyed_room(const char *fields)
{
    HubConfig config = memory_server_defaults();
    config.key = "sixteen-letters!";
    open_server(&config);
    return join_with("ann", fields);
}

static Guest *knock_from(const char *address, const char *fields)
{
    Guest *guest = connect_from(address);
    say(guest, "{'type':'hello','protocol':1,'name':'bob',%s}", fields);
    return guest;
}

#define KEY "'key':'sixteen-letters!'"
#define KNOCK "'knock':true"

TEST(the_leader_lets_a_neighbour_in_who_gets_a_seat_but_not_the_key)
{
    Guest *ann = open_keyed_room(KEY);
    Guest *cat = join_with("cat", KEY);
    start_playing(ann, cat);
    Guest *bob = knock_from("lan 1", KNOCK);
    pass_ms(1000);
    assert_heard(ann, "'knock':{'id':1,'name':'bob'}");
    assert_int_equal(times_heard(ann, "'tick':"), 30);
    say(cat, "{'type':'answer','id':1,'admit':true}");
    assert_heard(cat, "not_allowed");
    assert_int_equal(times_heard(bob, "\n"), 1); /* only that it has knocked */

    say(ann, "{'type':'answer','id':1,'admit':true}");
    assert_heard(bob, "'type':'welcome','protocol':1,'id':2");
    assert_int_equal(times_heard(bob, "sixteen"), 0);
    TEXT_COPY(bob->token, room_named("lobby")->seats[2].token);
    pass_ms(2000);
    crash_and_restart();
    bob = rejoin(bob);
    assert_heard(bob, "'id':2,");

    /* Its token opens that seat and nothing else, and only while it has the seat. */
    char fields[128];
    snprintf(fields, sizeof fields, "'token':'%s','room':'other'", bob->token);
    assert_heard(join_with("bob", fields), "bad_key");
    snprintf(fields, sizeof fields, "'token':'%s','role':'spectator'", bob->token);
    assert_heard(join_with("bob", fields), "bad_key");
    say(bob, "{'type':'leave'}");
    assert_heard(rejoin(bob), "bad_key");
}

TEST(a_knock_ends_with_a_no_with_time_or_with_the_room)
{
    Guest *ann = open_keyed_room(KEY);
    Guest *refused = knock_from("lan 1", KNOCK);
    Guest *ignored = knock_from("lan 2", KNOCK);
    hang_up(knock_from("lan 3", KNOCK));
    say(ann, "{'type':'answer','id':3,'admit':true}");
    say(ann, "{'type':'answer','id':1,'admit':false}");
    assert_turned_away(refused, "not_admitted");
    assert_heard(ann, "'knock':{'id':2,");
    pass_ms(KNOCK_WAIT_MS + 100);
    assert_turned_away(ignored, "not_admitted");
    Guest *last = knock_from("lan 4", KNOCK);
    say(ann, "{'type':'leave'}");
    assert_turned_away(last, "not_admitted");
}

TEST(only_neighbours_may_knock_and_only_so_often)
{
    open_keyed_room(KEY);
    assert_heard(knock_from("far away", KNOCK), "bad_key");
    assert_heard(knock_from("loopback", KNOCK), "bad_key");
    assert_heard(knock_from("lan 1", KNOCK ",'role':'spectator'"), "bad_key");
    for (int i = 0; i < KNOCK_RATE.burst; i++)
        assert_false(knock_from("lan 1", KNOCK)->connection.closed);
    assert_heard(knock_from("lan 1", KNOCK), "too often");
    assert_false(knock_from("lan 2", KNOCK)->connection.closed);
    assert_heard(knock_from("lan 3", KNOCK), "Too many are knocking");
}

TEST(an_unlisted_room_answers_a_knock_like_no_room)
{
    Guest *ann = open_keyed_room(KEY ",'unlisted':true");
    assert_heard(knock_from("lan 1", KNOCK), "Nobody is there");
    assert_heard(knock_from("lan 1", KNOCK ",'room':'none'"), "Nobody is there");
    assert_null(room_named("none"));
    assert_int_equal(times_heard(ann, "knock"), 0);
}

TEST(two_at_one_keyboard_are_let_in_by_one_answer)
{
    Guest *ann = open_keyed_room(KEY);
    Guest *cat = connect_from("lan 1");
    say(cat, "{'type':'hello','protocol':1,'name':'cat','with':'bob'," KNOCK "}");
    assert_heard(ann, "'knock':{'id':1,'name':'cat'},'knock_with':'bob'");
    assert_int_equal(times_heard(knock_from("lan 1", KNOCK), "welcome"), 0); /* too early */
    say(ann, "{'type':'answer','id':1,'admit':true}");
    assert_int_equal(times_heard(knock_from("lan 2", KNOCK), "welcome"), 0);
    assert_heard(knock_from("lan 1", KNOCK ",'with':'bob'"), "'type':'welcome'");
    assert_int_equal(room_named("lobby")->seats[2].kind, SEAT_PERSON);
    assert_int_equal(times_heard(knock_from("lan 1", KNOCK), "welcome"), 0);
}

AFTER_ALL(close_server);
