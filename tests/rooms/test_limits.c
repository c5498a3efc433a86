/* Bad lines, keys, and every limit. */
#include <string.h>

#include "common/base/array.h"
#include "tests/rooms/guests.h"

static Guest *join_room_from(const char *address, int room)
{
    Guest *guest = connect_from(address);
    say(guest, "{'type':'hello','protocol':1,'room':'r%d'}", room);
    return guest;
}

TEST(a_bad_line_is_explained_and_harms_nobody_else)
{
    static const char *const cases[][2] = {
        {"nonsense", "not valid JSON"},
        {"[1]", "not a JSON object"},
        {"{'type':'input','dir':'sideways'}", "must be up, right, down or left"},
        {"{'type':'chat','text':'\\u001b[2J'}", "must be printable"},
        {"{'type':'hello','protocol':1}", "Only the first message"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        MemoryServer *server = open_server(NULL);
        Guest *ann = join("ann");
        Guest *bob = join("bob");
        start_playing(ann, bob);
        say(bob, "%s", cases[i][0]);
        assert_turned_away(bob, "bad_message");
        assert_heard(bob, cases[i][1]);
        pass_ms(1000);
        assert_int_equal(times_heard(ann, "'tick':"), 30);
        assert_null(strchr(server->log.bytes, '\033'));
    }
}

TEST(hello_comes_first_and_names_this_version)
{
    open_server(NULL);
    Guest *eager = connect_from("x");
    say(eager, "{'type':'ready'}");
    assert_turned_away(eager, "bad_message");
    Guest *future = connect_from("x");
    say(future, "{'type':'hello','protocol':2,'name':{}}");
    assert_turned_away(future, "bad_version");
}

TEST(blank_lines_and_unknown_types_do_not_end_a_session)
{
    open_server(NULL);
    Guest *ann = join("ann");
    say(ann, "\r");
    say(ann, "{'type':'dance'}\r");
    assert_heard(ann, "'code':'unknown_type'");
    assert_false(ann->connection.closed);
}

TEST(a_line_may_be_exactly_as_long_as_the_limit)
{
    open_server(NULL);
    Guest *ann = join("ann");
    say(ann, "%-*s", MAX_CLIENT_LINE_BYTES, "{'type':'wake'}");
    assert_false(ann->connection.closed);
    say(ann, "%-*s", MAX_CLIENT_LINE_BYTES + 1, "{'type':'wake'}");
    assert_turned_away(ann, "line_too_long");
}

TEST(two_hundred_lines_a_second_are_no_flood_nor_is_a_stall_of_29_seconds_at_120)
{
    open_server(NULL);
    Guest *ann = join("ann");
    for (int line = 0; line < 200 * 20; line++) {
        say(ann, "{'type':'input','dir':'up'}");
        pass_ms(5);
    }
    for (int line = 0; line < 29 * 120; line++)
        say(ann, "{'type':'input','dir':'up'}");
    assert_false(ann->connection.closed);
    for (int line = 0; line < 200; line++)
        say(ann, "{'type':'input','dir':'up'}");
    assert_turned_away(ann, "flood");
}

TEST(hello_has_ten_seconds_however_it_trickles_and_silence_thirty)
{
    open_server(NULL);
    Guest *slow = connect_from("x");
    Guest *mute = join("mute");
    mute->silent = true;
    pass_ms(9900);
    say(slow, " ");
    assert_false(slow->connection.closed);
    pass_ms(200);
    assert_turned_away(slow, "timeout");
    pass_ms(19800);
    assert_false(mute->connection.closed);
    pass_ms(200);
    assert_turned_away(mute, "timeout");
}

TEST(clients_are_limited_in_all_and_by_address)
{
    HubConfig config = memory_server_defaults();
    config.max_clients = 3;
    config.max_per_address = 2;
    open_server(&config);
    Guest *first = join_room_from("a", 1);
    join_room_from("a", 1);
    Guest *third = join_room_from("a", 1);
    assert_turned_away(third, "address_limit");
    assert_false(join_room_from("b", 1)->connection.closed);
    Guest *fourth = join_room_from("c", 1);
    assert_turned_away(fourth, "server_full");
    hang_up(first);
    assert_false(join_room_from("a", 1)->connection.closed);
}

TEST(silent_connections_lock_nobody_out)
{
    HubConfig config = memory_server_defaults();
    config.max_clients = 4;
    config.key = "sesame";
    for (int addresses = 1; addresses <= 3; addresses++) {
        MemoryServer *server = open_server(&config);
        Guest *ann = join_with("ann", "'key':'sesame'");
        Guest *slow = connect_from("a friend's");
        for (int i = 0; i < 100; i++)
            connect_from((char[]){(char)('a' + i % addresses), '\0'});
        assert_int_equal(server->hub->addresses.connections, 4 + config.spare_connections);
        say(slow, "{'type':'hello','protocol':1,'key':'sesame'}");
        assert_heard(slow, "welcome");
        Guest *neighbour = connect_from("a");
        say(neighbour, "{'type':'hello','protocol':1,'key':'sesame'}");
        assert_heard(neighbour, "welcome");
        assert_false(ann->connection.closed);
    }
}

TEST(wrong_keys_do_not_starve_the_right_one_from_the_same_address)
{
    static const struct {
        const char *key;
        int wrong_every_ms, longest_wait_ms;
    } cases[] = {{"sixteen-letters!", 50, 0}, {"sesame", 500, 300}};
    for (int i = 0; i < COUNT_OF(cases); i++) {
        HubConfig config = memory_server_defaults();
        config.key = cases[i].key;
        open_server(&config);
        for (int tries = 0; tries < 60; tries++) {
            pass_ms(cases[i].wrong_every_ms);
            join_with("ann", "'key':'wrong'");
        }
        Guest *ann = connect_from("ann's address");
        say(ann, "{'type':'hello','protocol':1,'key':'%s'}", cases[i].key);
        pass_ms(cases[i].longest_wait_ms);
        assert_heard(ann, "welcome");
    }
}

TEST(one_address_opens_rooms_at_a_bounded_rate_unless_that_limit_is_off)
{
    for (int per_address = 0; per_address <= 32; per_address += 32) {
        HubConfig config = memory_server_defaults();
        config.max_per_address = per_address;
        MemoryServer *server = open_server(&config);
        int refused = 0;
        for (int room = 0; room < 200; room++) {
            Guest *guest = join_room_from("a", room);
            pass_ms(TURN_GAP_MS);
            refused += times_heard(guest, "address_limit");
            hang_up(guest);
        }
        assert_int_equal(refused, per_address ? 200 - NEW_ROOM_RATE.burst : 0);
        assert_true(server->hub->table.rooms.count <= MAX_ABANDONED_LOBBIES);
    }
}

TEST(rooms_and_spectators_are_limited)
{
    HubConfig config = memory_server_defaults();
    config.max_rooms = 1;
    config.max_per_address = 0;
    open_server(&config);
    for (int i = 0; i < MAX_SPECTATORS; i++) {
        assert_false(join_with("eve", "'role':'spectator'")->connection.closed);
        pass_ms(100);
    }
    Guest *late = join_with("eve", "'role':'spectator'");
    assert_turned_away(late, "room_full");
    Guest *elsewhere = join_room_from("a", 2);
    assert_turned_away(elsewhere, "server_full");
}

TEST(a_peer_that_never_reads_is_cut_off_at_the_queue_limit)
{
    HubConfig config = memory_server_defaults();
    config.lives = 99;
    open_server(&config);
    Guest *ann = join("ann");
    Guest *deaf = join("deaf");
    start_playing(ann, deaf);
    for (int second = 0; second < 300 && !deaf->connection.closed; second += 5) {
        say(ann, "{'type':'wake'}");
        pass_ms(5000);
        forget_heard(ann);
    }
    assert_turned_away(deaf, "too_slow");
    assert_in_range(deaf->connection.unread.length, MAX_QUEUED_BYTES, MAX_QUEUED_BYTES + 4096);
    assert_false(ann->connection.closed);
}

TEST(a_key_is_demanded_and_an_address_gets_five_guesses_a_second_at_a_short_one)
{
    HubConfig config = memory_server_defaults();
    config.key = "sesame";
    MemoryServer *server = open_server(&config);
    Guest *keyless = connect_from("x");
    say(keyless, "{'type':'query','protocol':1,'topic':'rooms'}");
    assert_turned_away(keyless, "bad_key");
    Guest *guesses[] = {join_with("eve", "'key':'sesam'"), join_with("eve", "'key':'sesamee'"),
                        join_with("eve", "'key':'Sesame'")};
    Guest *ann = join_with("ann", "'key':'sesame'");
    assert_heard(ann, "welcome");
    pass_ms(WRONG_KEY_DELAY_MS - 100);
    for (int turn = 0; turn <= 3; turn++) {
        assert_int_equal(guesses[0]->connection.closed + guesses[1]->connection.closed +
                             guesses[2]->connection.closed,
                         turn);
        pass_ms(GUESS_GAP_MS);
    }
    assert_turned_away(guesses[0], "bad_key");

    join_with("eve", "'key':'open'");
    Guest *right = join_with("eve", "'key':'sesame'");
    say(right, "{'type':'chat','text':'sent early'}");
    assert_string_equal(heard(right), "");
    pass_ms(1050);
    assert_heard(ann, "sent early");
    assert_null(strstr(server->log.bytes, "sesam"));
    assert_null(strstr(server->log.bytes, ann->token));
}

TEST(an_unlisted_room_is_not_listed_but_can_be_joined)
{
    open_server(NULL);
    join_with("ann", "'room':'secret','unlisted':true");
    join_with("bob", "'room':'open'");
    Guest *asker = connect_from("x");
    say(asker, "{'type':'query','protocol':1,'topic':'rooms'}");
    assert_heard(asker, "'total':1,'rooms':[{'name':'open','phase':'lobby','players':1,");
    assert_true(asker->connection.closed);
    assert_heard(join_with("cat", "'room':'secret'"), "'id':1,");
}

AFTER_ALL(close_server);
