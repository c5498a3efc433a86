/* Work is paid for by the address that causes it. These count lines and reads, not time. */
#include <stdio.h>
#include <string.h>

#include "tests/rooms/guests.h"

enum { WATCHERS = 30, LINES_PER_TICK = 8 /* within the limit on lines */ };

static int lines_sent;

static void count_line(MemoryConnection *connection, const char *bytes, size_t length)
{
    (void)bytes, (void)length;
    lines_sent++;
    buffer_clear(&connection->unread);
}

/* Under a name of 32 four-byte letters, which makes the snapshots large. */
static Guest *watch(const char *address)
{
    char name[NAME_SIZE];
    for (int i = 0; i < NAME_COLUMNS; i++)
        memcpy(name + 4 * i, "\U00010400", 5);
    Guest *guest = join_from(address, name, "'role':'spectator'");
    guest->connection.on_send = count_line;
    return guest;
}

static Guest *open_watched_room(const char *address)
{
    open_server(NULL);
    Guest *ann = join("ann");
    for (int i = 0; i < WATCHERS; i++)
        watch(address);
    pass_ms(2000);
    lines_sent = 0;
    return ann;
}

static int most_work(BudgetRate rate, Priority priority, int ms)
{
    return (int)priority * rate.burst + 1000 * ms / rate.unit_us;
}

TEST(no_kind_of_request_sends_more_lines_than_its_address_can_pay_for)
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
        Guest *ann = open_watched_room("eve's address");
        if (floods[i].in_game)
            start_playing(ann, ann);
        else
            join("bob"); /* who is never ready */
        lines_sent = 0;
        for (int tick = 1; tick <= 90; tick++) {
            for (int line = 0; line < (tick == 1 ? 3000 : LINES_PER_TICK); line++)
                say(ann, "%s", floods[i].lines[line % 2]);
            pass_ms(34);
            assert_in_range(lines_sent, 1, (SNAPSHOT_RATE.burst + 3 * tick) * WATCHERS);
            forget_heard(ann);
        }
        assert_false(ann->connection.closed);
    }
}

TEST(spectators_who_come_and_go_hold_up_no_call_and_no_key_even_from_the_same_address)
{
    static const char *const addresses[] = {"eve's address", "ann's address"};
    for (int i = 0; i < COUNT_OF(addresses); i++) {
        Guest *ann = open_watched_room(addresses[i]);
        start_playing(ann, ann);
        const Player *player = &room_named("lobby")->match.game.players[0];
        for (int step = 0; step < 50; step++) {
            Guest *eve = watch(addresses[i]);
            Direction dir = step % 2 ? DIR_LEFT : DIR_RIGHT;
            if (step % 25 == 24)
                say(ann, "{'type':'callout','kind':'help'}");
            say(ann, "{'type':'input','dir':'%s'}", direction_names[dir]);
            pass_ms(40);
            hang_up(eve);
            assert_int_equal(player->body.dir, dir);
        }
        assert_int_equal(times_heard(ann, "'type':'callout'"), 2);
        assert_in_range(times_heard(ann, "'type':'snapshot'"), 1, WATCHERS_RATE.burst + 3);
    }
}

TEST(requests_wait_in_order_and_keys_overtake_them)
{
    Guest *ann = open_watched_room("eve's address");
    Guest *bob = join_from("ann's address", "bob", "");
    start_playing(ann, bob);
    for (int id = 0; id < 3000; id++) {
        say(ann, "{'type':'ping','id':%d}", id);
        say(bob, "{'type':'ping','id':%d}", id);
    }
    say(ann, "{'type':'input','dir':'right'}");
    pass_ms(34);
    assert_int_equal(room_named("lobby")->match.game.players[0].body.dir, DIR_RIGHT);
    assert_in_range(times_heard(ann, "pong"), 1, 2000);
    say(join_from("ann's address", "cat", "'room':'next door'"), "{'type':'leave'}");
    pass_ms(100);
    assert_non_null(strstr(the_server()->log.bytes, "\"cat\" left"));
    assert_in_range(times_heard(ann, "pong") + times_heard(bob, "pong"), 1,
                    most_work(ADDRESS_WORK, PRIORITY_WAITED, 134) / 2 + 50);
    pass_ms(2000), pass_ms(2000);
    assert_int_equal(times_heard(ann, "pong"), 3000);
    assert_contains(strstr(heard(ann), "'id':2998}"), "'id':2999}"); /* a tick may come between */
}

TEST(another_address_is_served_meanwhile_and_a_backlog_has_a_limit)
{
    open_server(NULL);
    Guest *ann = join("ann");
    Guest *bob = join("bob");
    for (int line = 0; line < 3000 && !ann->connection.closed; line++)
        say(ann, "%-200s", "{'type':'ping','id':0}");
    assert_turned_away(ann, "flood");
    assert_heard(ann, "waiting their turn");
    pass_ms(500);
    say(bob, "{'type':'chat','text':'still here'}");
    assert_heard(bob, "still here");
}

/* Reads as a socket would whose peer sends only TLS's own records. Returns how many it read. */
static int offer_empty_records(Guest *guest)
{
    int reads = 0;
    while (!guest->connection.paused && !guest->connection.closed) {
        guest->connection.paused = !hub_may_read(guest->connection.session, the_server()->now_us);
        if (guest->connection.paused)
            break;
        hub_receive(guest->connection.session, "", 0, HUB_READ_BYTES, the_server()->now_us);
        reads++;
    }
    return reads;
}

TEST(records_that_hold_no_lines_are_read_in_turns_and_keys_are_read_at_once)
{
    static const int address_counts[] = {1, 300};
    for (int i = 0; i < COUNT_OF(address_counts); i++) {
        open_server(NULL);
        Guest *ann = join_from("address 0", "ann", "");
        Guest *pests[300];
        int reads[300] = {0};
        int count = address_counts[i] == 1 ? 30 : 300;
        for (int pest = 0; pest < count; pest++) {
            char address[32];
            snprintf(address, sizeof address, "address %d", pest % address_counts[i]);
            pests[pest] = connect_from(address);
        }
        int total = 0;
        for (int ms = 0; ms < 2000; ms += 10) {
            int before = total;
            for (int pest = 0; pest < count; pest++) {
                int now = offer_empty_records(pests[pest]);
                reads[pest] += now;
                total += now;
            }
            assert_in_range((total - before) * WORK_OF_FULL_READ, 0,
                            most_work(SERVER_WORK, PRIORITY_QUIET, 0));
            assert_true(hub_may_read(ann->connection.session, the_server()->now_us));
            say(ann, "{'type':'input','dir':'up'}");
            pass_ms(10);
        }
        assert_in_range(total * WORK_OF_FULL_READ, 1,
                        most_work(i ? SERVER_WORK : ADDRESS_WORK, PRIORITY_QUIET, 2000));
        for (int pest = 0; pest < count; pest++)
            assert_true(reads[pest] >= 5);
    }
}

static Buffer largest_maze_as_lines(void)
{
    Grid grid = grid_new(MAX_BROUGHT_SIDE_TILES, MAX_BROUGHT_SIDE_TILES, TILE_DOT);
    grid.tiles[0] = 'P';
    grid.tiles[grid_area(&grid) / 2] = 'G';
    Buffer lines = {0};
    for (int row = 0; row < grid.height;) {
        ClientMessage piece = client_message_maze_piece("big", &grid, row);
        client_message_encode(&piece, &lines);
        row += piece.maze.row_count;
    }
    grid_free(&grid);
    return lines;
}

static int rooms_with_own_maze(void)
{
    int count = 0;
    LIST_EACH (const Room, room, &the_server()->hub->table.rooms, in_table)
        count += room->brought.board != NULL;
    return count;
}

TEST(mazes_from_many_addresses_are_taken_a_few_at_a_time)
{
    enum { ROOMS = 40 };
    open_server(NULL);
    Buffer lines = largest_maze_as_lines();
    Guest *leaders[ROOMS];
    for (int i = 0; i < ROOMS; i++) {
        char name[16], fields[32];
        snprintf(name, sizeof name, "p%d", i);
        snprintf(fields, sizeof fields, "'room':'r%d'", i);
        leaders[i] = join_with(name, fields);
        leaders[i]->silent = true;
        /* All but the last byte, so that each is quiet when its maze is complete. */
        memory_connection_send(&leaders[i]->connection, the_server(), lines.bytes,
                               lines.length - 1);
        pass_ms(50);
    }
    pass_ms(9000);
    for (int i = 0; i < ROOMS; i++)
        say(leaders[i], "%s", "");
    for (int before = 0; before < ROOMS; pass_ms(20)) {
        assert_in_range(rooms_with_own_maze() - before, 0, 6);
        assert_true(the_server()->now_us < 1000000000 + 14000000);
        before = rooms_with_own_maze();
    }
    buffer_free(&lines);
}

TEST(a_class_of_thirty_behind_one_address_gets_in_and_talks)
{
    open_server(NULL);
    Guest *pupils[30];
    for (int i = 0; i < COUNT_OF(pupils); i++) {
        char fields[32];
        snprintf(fields, sizeof fields, "'room':'r%d'", i / 4);
        pupils[i] = join_from("school", "pupil", fields);
        say(pupils[i], "{'type':'overlay','on':true}");
    }
    pass_ms(50);
    for (int i = 0; i < COUNT_OF(pupils); i++)
        say(pupils[i], "{'type':'ready'}");
    for (int second = 0; second < 5; second++) {
        for (int i = 0; i < COUNT_OF(pupils); i++) {
            forget_heard(pupils[i]);
            say(pupils[i], "{'type':'chat','text':'from %d.'}", i);
            char text[32];
            snprintf(text, sizeof text, "from %d.", i);
            assert_heard(pupils[i], text);
        }
        pass_ms(1000);
    }
    for (int i = 0; i < COUNT_OF(pupils); i++)
        assert_in_range(times_heard(pupils[i], "'type':'plans'"), 5, 31);
}

AFTER_ALL(close_server);
