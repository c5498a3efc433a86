/* What a server says of itself: to queries, to its rooms when the disk fails, and in its log. */
#include <stdlib.h>

#include "common/base/text.h"
#include "tests/rooms/guests.h"

static Guest *ask(const char *fields)
{
    Guest *guest = connect_from("asker");
    say(guest, "{'type':'query','protocol':1,%s}", fields);
    return guest;
}

#define STATUS "'topic':'status'"
#define assert_logged(text) assert_contains(the_server()->log.bytes, text)

TEST(the_status_counts_rooms_people_and_time)
{
    open_server(NULL);
    join("ann");
    join("bob");
    hang_up(join_with("cat", "'room':'den'"));
    join_with("dan", "'role':'spectator'");
    pass_ms(7000);
    say(join_with("eve", "'room':'gone'"), "{'type':'leave'}");
    Guest *asker = ask(STATUS);
    assert_heard(asker, "'uptime_s':7,'rooms':2,'players':2,'spectators':1,'clients':3,"
                        "'ticks':0,'late_ticks':0,'tick_us':0,'tick_max_us':0}");
    assert_true(asker->connection.closed);
}

/* Each tick begins that late, and takes that long. */
static void tick(int times, int late_us, int work_us)
{
    MemoryServer *server = the_server();
    while (times-- > 0) {
        server->now_us = ticker_due_us(&server->hub->env.ticker) + late_us;
        hub_advance(server->hub, server->now_us);
        hub_note_work(server->hub, work_us);
    }
}

TEST(the_status_times_the_last_five_seconds_of_ticks_and_counts_the_late_ones)
{
    open_server(NULL);
    Guest *ann = join("ann");
    hub_note_work(the_server()->hub, 9999); /* no room ticks yet */
    say(ann, "{'type':'ready'}");
    tick(1, 0, 400);
    tick(3, 16000, 100);
    assert_heard(ask(STATUS), "'ticks':4,'late_ticks':0,'tick_us':200,'tick_max_us':400");
    tick(146, 0, 100);
    tick(2, 17000, 50);
    tick(148, 0, 50);
    assert_heard(ask(STATUS), "'ticks':300,'late_ticks':2,'tick_us':102,'tick_max_us':400");
    tick(1, 0, 50);
    assert_heard(ask(STATUS), "'tick_us':50,'tick_max_us':50");
    say(ann, "{'type':'pause'}");
    pass_ms(100);
    assert_heard(ask(STATUS), "'tick_us':0,'tick_max_us':0");
}

TEST(a_server_catches_up_on_five_ticks_and_no_more)
{
    for (int late_ms = 160; late_ms <= 170; late_ms += 10) {
        open_server(NULL);
        Guest *ann = join("ann");
        start_playing(ann, ann);
        tick(1, 1000 * late_ms, 0);
        pass_ms(1);
        assert_int_equal(times_heard(ann, "'tick':"), late_ms == 160 ? 5 : 1);
    }
}

TEST(the_room_list_describes_each_room_and_shows_an_unlisted_one_only_to_who_names_it)
{
    open_server(NULL);
    say(join_with("ann", "'room':'den'"), "{'type':'settings','bots':2,'difficulty':'hard'}");
    join_with("bob", "'room':'den','role':'spectator'");
    join_with("cat", "'room':'attic','unlisted':true");
    hang_up(join_with("dan", "'room':'left'"));
    Guest *asker = ask("'topic':'rooms','room':'attic'");
    assert_heard(asker, "'total':2");
    assert_heard(asker, "'phase':'lobby','players':1,'bots':2,'spectators':1,'level':1,'score':0,"
                        "'maze':'tour','difficulty':'hard'");
    assert_heard(ask("'topic':'rooms','room':'attic','unlisted':true"), "'name':'attic'");
    assert_heard(ask("'topic':'rooms','room':'cellar','unlisted':true"), "'total':2");

    /* The network hears only of rooms in which somebody could answer a knock. */
    RoomList nearby = hub_list_rooms(the_server()->hub);
    assert_true(nearby.total == 1 && nearby.count == 1);
    assert_string_equal(nearby.rooms[0].name, "den");
    assert_string_equal(nearby.rooms[0].leader, "ann");
    free(nearby.rooms);
}

TEST(each_page_of_scores_is_read_once_for_all_who_wait_for_it)
{
    MemoryServer *server = open_server(NULL);
    server->disk_hangs = true;
    Guest *ann = join("ann");
    Guest *first = ask("'topic':'scores','page':1");
    assert_true(server->scores_wanted && hub_owes_answer(first->connection.session));
    server->scores_wanted = false;
    Guest *other = ask("'topic':'scores'");
    Guest *second = ask("'topic':'scores','page':1");
    assert_false(server->scores_wanted);

    StoreReply reply = {.request = {STORE_READ_SCORES, .page = 1}};
    hub_store_replied(server->hub, &reply, server->now_us);
    assert_heard(first, "'type':'scores'");
    assert_heard(second, "'type':'scores'");
    assert_true(first->connection.closed && !other->connection.closed && server->scores_wanted);
    reply = (StoreReply){.request = {STORE_READ_SCORES}, .failed = true};
    hub_store_replied(server->hub, &reply, server->now_us);
    assert_turned_away(other, "storage");
    assert_false(ann->connection.closed);

    Guest *late = ask("'topic':'scores'");
    pass_ms(10100);
    assert_heard(late, "took too long to read");
}

static void report_storage(const char *problem)
{
    hub_storage_report(the_server()->hub, problem, the_server()->now_us);
}

TEST(trouble_with_the_disk_is_told_once_when_it_begins_and_once_when_it_ends)
{
    open_server(NULL);
    Guest *ann = join("ann");
    report_storage(NULL);
    assert_int_equal(times_heard(ann, "notice"), 0);
    report_storage("The disk is full.");
    report_storage("The file is locked.");
    assert_int_equal(times_heard(ann, "can't save just now"), 1);
    assert_heard(join_with("bob", "'room':'den'"), "can't save just now");
    assert_heard(ask(STATUS), "'storage_problem':'The file is locked.'");
    assert_logged("storage: The disk is full.");
    report_storage(NULL);
    report_storage(NULL);
    assert_int_equal(times_heard(ann, "saving again"), 1);
    assert_logged("storage: working again");
    assert_int_equal(times_heard(join("cat"), "can't save"), 0);
}

TEST(a_database_that_was_replaced_gets_the_rooms_anew)
{
    MemoryServer *server = open_server(NULL);
    Guest *ann = join("ann");
    pass_ms(5000);
    hub_storage_replaced(server->hub, server->now_us);
    pass_ms(100);
    assert_true(memory_server_save_of(server, "lobby")->saved_us >= server->now_us - 100000);
    assert_heard(ann, "deleted or replaced");
    assert_logged("deleted or replaced");
}

TEST(a_plain_line_from_afar_is_told_to_use_tls)
{
    MemoryServer *server = open_server(NULL);
    Guest *old = connect_from("far");
    hub_refuse_plain(old->connection.session, server->now_us);
    assert_turned_away(old, "needs_tls");
}

TEST(the_log_and_the_room_are_told_who_comes_and_goes)
{
    HubConfig config = memory_server_defaults();
    config.maze = CORRIDOR;
    open_server(&config);
    Guest *ann = join("ann");
    Guest *bob = join("bob");
    Guest *cat = join_with("cat", "'role':'spectator'");
    assert_logged("room \"lobby\": opened");
    assert_logged("bob's address: takes seat 1");
    assert_logged("cat's address: watches");
    assert_heard(ann, "bob joined.");
    hang_up(bob);
    assert_logged("\"bob\" disconnected");
    bob = rejoin(bob);
    assert_heard(ann, "bob is back.");
    start_playing(ann, bob);
    assert_logged("game started with a team of 2");
    say(ann, "{'type':'input','dir':'right'}");
    pass_ms(200);
    say(bob, "{'type':'leave'}");
    assert_heard(ann, "bob left.");
    assert_true(bob->connection.closed);
    say(ann, "{'type':'leave'}");
    assert_logged("game left off at level 1 with 10 points");
    hang_up(cat);
    pass_ms(100);
    assert_logged("room \"lobby\": closed");
}

TEST(the_room_list_has_500_of_its_total_and_none_that_is_empty)
{
    HubConfig config = memory_server_defaults();
    config.max_per_address = 0;
    open_server(&config);
    for (int i = 0; i < 501; i++) {
        join_with("ann", phrase_format("'room':'r%d'", i).text);
        pass_ms(2);
    }
    say(join("bob"), "{'type':'leave'}");
    Guest *asker = ask("'topic':'rooms'");
    assert_heard(asker, "'total':501");
    assert_int_equal(times_heard(asker, "'name':"), 500);
}

AFTER_ALL(close_server);
