/* Rooms with keys of their own. */
#include <stdio.h>
#include <string.h>

#include "protocol/room_names.h"
#include "tests/rooms/guests.h"

#define SERVER_KEY "'key':'sixteen-letters!'"

typedef struct {
    char name[ROOM_SIZE];
    char key[ROOM_KEY_SIZE];
    Guest *leader;
} Opened;

static void open_keyed_server(void)
{
    HubConfig config = memory_server_defaults();
    config.key = "sixteen-letters!";
    config.max_per_address = 4;
    open_server(&config);
}

static void read_key(Guest *guest, char key[ROOM_KEY_SIZE])
{
    assert_heard(guest, "'room_key':'");
    snprintf(key, ROOM_KEY_SIZE, "%s",
             strstr(heard(guest), "'room_key':'") + strlen("'room_key':'"));
}

static Opened open_private(const char *name)
{
    Opened room = {.leader = greet_from(name, name, SERVER_KEY ",'private':true,'route':'c0d'")};
    pass_ms(50);
    read_key(room.leader, room.key);
    assert_true(room_name_of_key(room.key, room.name));
    return room;
}

/* Waits for the answer, even to a wrong key. */
static Guest *enter(const char *name, const char *key, const char *more)
{
    char fields[256];
    snprintf(fields, sizeof fields, "'key':'%s'%s", key, more);
    Guest *guest = greet_from(name, name, fields);
    pass_ms(WRONG_KEY_DELAY_MS + 100);
    return guest;
}

TEST(its_key_leads_there_whatever_room_is_named_and_opens_nothing_else)
{
    open_keyed_server();
    join_with("other", SERVER_KEY ",'room':'den'");
    Opened room = open_private("ann");
    assert_memory_equal(room.key, "c0d", 3);
    assert_heard(enter("bob", room.key, ""), room.name);
    assert_heard(enter("cat", room.key, ",'room':'den'"), room.name);
    assert_heard(enter("dan", room.key, ",'private':true"), room.name);
    static const char *const topics[] = {"rooms", "scores", "status"};
    for (int i = 0; i < COUNT_OF(topics); i++) {
        Guest *asker = connect_from("bob");
        say(asker, "{'type':'query','protocol':1,'topic':'%s','key':'%s'}", topics[i], room.key);
        pass_ms(WRONG_KEY_DELAY_MS + 100);
        assert_turned_away(asker, "bad_key");
    }
}

TEST(no_other_key_opens_it_or_lists_it_whether_it_is_in_memory_or_not)
{
    for (int asleep = 0; asleep < 2; asleep++) {
        open_keyed_server();
        Opened room = open_private("ann");
        Opened other = open_private("bob");
        if (asleep)
            say(room.leader, "{'type':'leave'}");
        pass_ms(100);
        assert_true((room_named(room.name) == NULL) == asleep);
        char named[ROOM_SIZE + 16];
        snprintf(named, sizeof named, ",'room':'%s'", room.name);
        Guest *eve = enter("eve", "sixteen-letters!", named);
        assert_turned_away(eve, "bad_key");
        assert_heard(enter("eve", other.key, named), other.name);
        room.key[ROOM_KEY_SIZE - 2] = room.key[ROOM_KEY_SIZE - 2] == 'a' ? 'b' : 'a';
        eve = enter("eve", room.key, "");
        assert_turned_away(eve, "bad_key");
        eve = connect_from("eve");
        say(eve, "{'type':'query','protocol':1,'topic':'rooms','unlisted':true," SERVER_KEY "%s}",
            named);
        assert_heard(eve, "'total':0");
        assert_heard(enter("eve", "sixteen-letters!", ""), "'room':'lobby'");
    }
}

TEST(it_survives_a_restart_with_its_game_and_with_nobody_in_it)
{
    open_keyed_server();
    Opened room = open_private("ann");
    start_playing(room.leader, room.leader);
    crash_and_restart();
    assert_true(room_is_private(room_named(room.name)));
    assert_heard(enter("bob", room.key, ""), "'name':'ann','offline':true");
    crash_and_restart();
    pass_ms(SEAT_HOLD_MS + 1000);
    assert_int_equal(the_server()->hub->table.rooms.count, 0);
    assert_heard(enter("cat", room.key, ""), "'phase':'lobby'");
    assert_true(room_named(room.name)->unlisted);
}

TEST(its_leader_can_change_its_key_and_the_players_keep_their_seats)
{
    open_keyed_server();
    Opened room = open_private("ann");
    Guest *bob = enter("bob", room.key, "");
    Guest *eve = enter("eve", room.key, ",'role':'spectator'");
    char token[64];
    snprintf(token, sizeof token, ",'token':'%s'", room_named(room.name)->seats[1].token);
    say(bob, "{'type':'new_key'}");
    assert_heard(bob, "not_allowed");
    forget_heard(bob), forget_heard(eve);
    say(room.leader, "{'type':'new_key'}");
    char key[ROOM_KEY_SIZE];
    read_key(bob, key);
    assert_string_not_equal(key, room.key);
    assert_turned_away(eve, "bad_key");
    assert_int_equal(times_heard(eve, key), 0);
    crash_and_restart();
    assert_heard(enter("bob", room.key, token), key);
    for (int asleep = 0; asleep < 2; asleep++) {
        eve = enter("eve", room.key, "");
        assert_turned_away(eve, "bad_key");
        assert_heard(enter("cat", key, ""), "welcome");
        crash_and_restart();
        pass_ms(SEAT_HOLD_MS + 1000);
    }
}

TEST(it_shows_no_other_teams_names_and_gives_none_away)
{
    open_keyed_server();
    Opened room = open_private("ann");
    start_playing(room.leader, room.leader);
    Room *held = room_named(room.name);
    held->match.game.score = 10;
    held->match.standings = (Standings){.row_count = 1, .rows = {{1, 900, "strangers"}}};
    say(room.leader, "{'type':'pause'}");
    assert_heard(room.leader, "'standings':[{'rank':1,'score':900}]");
    say(room.leader, "{'type':'leave'}");
    assert_int_equal(the_server()->scores[0].entry.name_count, 0);
}

TEST(an_address_may_hold_only_so_many_and_it_takes_the_servers_key_and_a_working_disk)
{
    open_keyed_server();
    for (int i = 0; i < 4; i++)
        say(open_private("ann").leader, "{'type':'leave'}");
    Guest *guest = enter("ann", "sixteen-letters!", ",'private':true");
    assert_turned_away(guest, "address_limit");
    guest = enter("bob", "wrong", ",'private':true");
    assert_turned_away(guest, "bad_key");
    guest = enter("bob", "sixteen-letters!", ",'private':true,'room':'mine'");
    assert_turned_away(guest, "bad_message");
    hub_storage_report(the_server()->hub, "The disk is full.", the_server()->now_us);
    guest = enter("bob", "sixteen-letters!", ",'private':true");
    assert_turned_away(guest, "storage");
}

TEST(only_a_private_room_has_a_key_to_change_and_only_so_often)
{
    open_keyed_server();
    Guest *ann = join_with("ann", SERVER_KEY);
    Guest *eve = join_with("eve", SERVER_KEY ",'role':'spectator'");
    say(ann, "{'type':'new_key'}");
    assert_heard(ann, "not_allowed");
    assert_false(times_heard(ann, "room_key") || eve->connection.closed);

    Opened room = open_private("bob");
    for (int i = 0; i < 21; i++) {
        say(room.leader, "{'type':'new_key'}");
        pass_ms(20);
    }
    assert_int_equal(times_heard(room.leader, "'type':'room_key'"), 20);
    assert_heard(room.leader, "too_fast");
    const char *key = room_named(room.name)->key;
    assert_int_equal(strlen(key), ROOM_KEY_SIZE - 1);
    assert_memory_equal(key, room.key, ROOM_ID_LETTERS + 1);
}

TEST(a_look_up_answers_only_those_who_wait_for_that_room)
{
    open_keyed_server();
    MemoryServer *server = the_server();
    server->disk_hangs = true;
    Guest *ann = greet_from("ann", "ann", "'key':'c0dk2m7qx-b4n6c5d7e2f3gh'");
    Guest *bob = greet_from("bob", "bob", "'key':'c0dk2m7qy-b4n6c5d7e2f3gh'");
    Guest *cat = greet_from("cat", "cat", "'key':'c0dk2m7qz-b4n6c5d7e2f3gh'");
    StoreReply found = {{STORE_FIND_PRIVATE_ROOM, .key = "private-c0dk2m7qx"},
                        .room_key = "c0dk2m7qx-b4n6c5d7e2f3gh"};
    StoreReply failed = {{STORE_FIND_PRIVATE_ROOM, .key = "private-c0dk2m7qy"}, .failed = true};
    hub_store_replied(server->hub, &found, server->now_us);
    hub_store_replied(server->hub, &failed, server->now_us);
    failed.request = found.request; /* comes too late to matter */
    hub_store_replied(server->hub, &failed, server->now_us);
    pass_ms(2000);
    assert_heard(ann, "welcome");
    assert_turned_away(bob, "storage");
    assert_string_equal(heard(cat), "");
}

TEST(with_no_route_it_takes_the_default_rooms_and_a_token_does_not_lead_elsewhere)
{
    open_keyed_server();
    Guest *ann = join_with("ann", SERVER_KEY);
    char token[64];
    snprintf(token, sizeof token, ",'private':true,'token':'%s'", ann->token);
    assert_heard(enter("ann", "sixteen-letters!", token), "'room':'private-4b5");
    assert_false(ann->connection.closed);
}

TEST(each_game_keeps_it_open_and_a_new_database_learns_its_key)
{
    open_keyed_server();
    MemoryServer *server = the_server();
    Opened room = open_private("ann");
    for (int moment = 0; moment < 3; moment++) {
        server->private_rooms[0].key[0] = '\0';
        room_named(room.name)->match.game.score = 10;
        if (moment == 0)
            hub_storage_replaced(server->hub, server->now_us);
        else
            say(room.leader, "{'type':'%s'}", moment == 1 ? "ready" : "leave");
        assert_string_equal(server->private_rooms[0].key, room.key);
    }
}

TEST(a_room_that_is_in_memory_needs_no_disk_to_check_a_key)
{
    open_keyed_server();
    Opened room = open_private("ann");
    the_server()->disk_hangs = true;
    assert_heard(enter("bob", room.key, ""), "welcome");
}

AFTER_ALL(close_server);
