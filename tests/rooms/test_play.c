/* A room from its lobby to its results, and what each tick brings. */
#include <string.h>

#include "tests/rooms/guests.h"

static int state_lines(Guest *guest)
{
    return times_heard(guest, "'type':'tick'") + times_heard(guest, "'type':'snapshot'");
}

TEST(play_starts_when_all_are_ready_or_fifteen_seconds_after_the_first)
{
    open_server(NULL);
    Guest *ann = join("ann");
    join("bob");
    say(ann, "{'type':'ready'}");
    assert_heard(ann, "'timer':450");
    pass_ms(14900);
    assert_int_equal(times_heard(ann, "countdown"), 0);
    pass_ms(200);
    assert_heard(ann, "'phase':'countdown'");
    pass_ms(2900);
    assert_heard(ann, "'phase':'playing'");
}

TEST(ready_can_be_taken_back)
{
    open_server(NULL);
    Guest *ann = join("ann");
    Guest *bob = join("bob");
    say(ann, "{'type':'ready'}");
    pass_ms(14000);
    forget_heard(bob);
    say(ann, "{'type':'unready'}");
    assert_heard(bob, "'roster':[{'id':0,'name':'ann'},");
    pass_ms(30000);
    assert_int_equal(times_heard(bob, "timer"), 0);
}

TEST(a_countdown_can_be_paused)
{
    open_server(NULL);
    Guest *ann = join("ann");
    say(ann, "{'type':'ready'}");
    pass_ms(1000);
    say(ann, "{'type':'pause'}");
    pass_ms(10000);
    assert_heard(ann, "'phase':'paused'");
    assert_int_equal(times_heard(ann, "'phase':'playing'"), 0);
}

TEST(ticks_do_not_drift_and_each_brings_one_line)
{
    HubConfig config = memory_server_defaults();
    config.lives = 99;
    open_server(&config);
    Guest *ann = join("ann");
    Guest *bob = join("bob");
    start_playing(ann, bob);
    int first_tick = room_named("lobby")->match.game.tick;
    pass_ms(20000);
    Guest *cat = join("cat");
    assert_heard(cat, "]}\n{'type':'snapshot'");
    say(bob, "{'type':'ready'}");
    pass_ms(30000);
    assert_int_equal(state_lines(ann), 50 * TICKS_PER_SECOND);
    assert_int_equal(room_named("lobby")->match.game.tick - first_tick, 50 * TICKS_PER_SECOND);
    assert_heard(ann, "{'id':2,'name':'cat'}");
}

TEST(a_server_far_behind_slows_down_instead_of_rushing)
{
    MemoryServer *server = open_server(NULL);
    Guest *ann = join("ann");
    start_playing(ann, ann);
    server->now_us += 2000000;
    pass_ms(50);
    assert_int_equal(state_lines(ann), 2);
    Guest *asker = connect_from("x");
    say(asker, "{'type':'query','protocol':1,'topic':'status'}");
    assert_heard(asker, "'late_ticks':1,");
}

TEST(an_idle_server_has_no_deadline_and_a_lobby_only_a_heartbeat)
{
    MemoryServer *server = open_server(NULL);
    assert_true(hub_deadline_us(server->hub) == HUB_NEVER);
    Guest *ann = join("ann");
    pass_ms(20000);
    assert_int_equal(state_lines(ann), 1);
    assert_int_equal(times_heard(ann, "heartbeat"), 5);
    start_playing(ann, ann);
    say(ann, "{'type':'leave'}");
    pass_ms(40000);
    assert_null(room_named("lobby"));
    assert_true(hub_deadline_us(server->hub) == HUB_NEVER);
}

TEST(sending_faster_or_claiming_a_position_gains_nothing)
{
    open_server(NULL);
    Guest *ann = join("ann");
    Guest *bob = join("bob");
    start_playing(ann, bob);
    const Player *players = room_named("lobby")->match.game.players;
    for (int i = 0; i < 200; i++)
        say(ann, "{'type':'input','dir':'left','x':1,'y':1}");
    say(ann, "{'type':'input','dir':'right'}"); /* acts at once, behind 200 repeats */
    int x = players[0].body.x;
    pass_ms(34);
    assert_int_equal(players[0].body.x, x + 4);
    assert_false(ann->connection.closed);
}

TEST(a_client_that_stops_acking_gets_no_backlog_and_then_a_snapshot)
{
    open_server(NULL);
    Guest *ann = join("ann");
    Guest *bob = join("bob");
    start_playing(ann, bob);
    int tick = room_named("lobby")->match.game.tick;
    say(ann, "{'type':'ack','tick':%d}", tick);
    pass_ms(8000);
    assert_int_equal(state_lines(ann), 60);
    assert_int_equal(state_lines(bob), 240);
    forget_heard(ann);
    say(ann, "{'type':'ack','tick':%d}", tick + 10);
    pass_ms(100);
    assert_memory_equal(heard(ann), "{'type':'snapshot'", 18);
    assert_int_equal(state_lines(ann), 3);
}

TEST(a_client_that_acks_but_reads_slowly_is_sent_no_more_than_it_reads)
{
    open_server(NULL);
    Guest *ann = join("ann");
    start_playing(ann, ann);
    int tick = room_named("lobby")->match.game.tick;
    for (int line = 0; line < 50; line++) {
        say(ann, "{'type':'ack','tick':%d}", tick + line);
        pass_ms(200);
    }
    assert_in_range(state_lines(ann), 60, 60 + 50);
}

TEST(a_lost_game_shows_its_result_and_starts_again)
{
    HubConfig config = memory_server_defaults();
    config.maze = CORRIDOR;
    config.lives = 1;
    open_server(&config);
    Guest *ann = join("ann");
    start_playing(ann, ann);
    say(ann, "{'type':'input','dir':'right'}");
    pass_ms(6000);
    assert_heard(ann, "'phase':'cleared'");
    assert_heard(ann, "'phase':'playing','level':2");
    pass_ms(20000);
    assert_heard(ann, "'phase':'over','level':2,'lives':0");
    assert_heard(ann, "'score':30,'dots':3}");
    say(ann, "{'type':'ready'}");
    pass_ms(50);
    assert_heard(ann, "'phase':'countdown','level':1,'lives':1");
}

TEST(the_tour_and_random_bring_a_new_maze_each_level)
{
    MemoryServer *server = open_server(NULL);
    Catalog *catalog = &server->hub->catalog;
    for (int i = 0; i < 3; i++) {
        const MazeChoice *choice = catalog_find(
            catalog, MODE_CLASSIC, (const char *[]){"tour", "random", maze_builtin_name(1)}[i]);
        Board *first = catalog_board(catalog, choice, 1, 5, NULL);
        Board *second = catalog_board(catalog, choice, 2, 5, NULL);
        bool same = grid_area(board_grid(first)) == grid_area(board_grid(second)) &&
                    memcmp(board_grid(first)->tiles, board_grid(second)->tiles,
                           grid_area(board_grid(first))) == 0;
        assert_int_equal(same, i == 2);
        board_release(first);
        board_release(second);
    }
}

TEST(anybody_can_resume_and_pauses_are_rationed_in_company)
{
    open_server(NULL);
    Guest *ann = join("ann");
    start_playing(ann, ann);
    for (int i = 0; i < 10; i++) {
        say(ann, "{'type':'pause'}");
        say(ann, "{'type':'resume'}");
    }
    Guest *bob = join("bob");
    for (int i = 0; i < 4; i++) {
        say(bob, "{'type':'resume'}");
        say(ann, "{'type':'pause'}");
    }
    assert_int_equal(times_heard(bob, "'paused_by':0"), 3);
    assert_int_equal(times_heard(ann, "'code':'too_fast'"), 1);
    pass_ms(50);
    assert_heard(bob, "'phase':'countdown'");
}

TEST(people_at_one_keyboard_can_pause_as_often_as_they_like)
{
    HubConfig config = memory_server_defaults();
    config.free_pauses = true;
    open_server(&config);
    Guest *ann = join("ann");
    Guest *bob = join("bob");
    start_playing(ann, bob);
    for (int i = 0; i < 6; i++) {
        say(ann, "{'type':'pause'}");
        say(bob, "{'type':'resume'}");
    }
    assert_int_equal(times_heard(bob, "'paused_by':0"), 6);
}

TEST(only_those_who_ask_get_the_ghosts_plans)
{
    HubConfig config = memory_server_defaults();
    config.maze = CORRIDOR;
    open_server(&config);
    Guest *ann = join("ann");
    Guest *eve = join_with("eve", "'role':'spectator'");
    assert_heard(eve, "'id':-1");
    say(eve, "{'type':'overlay','on':true}");
    start_playing(ann, eve);
    pass_ms(2500);
    assert_heard(eve, "{'id':0,'prey':0,'path':[[4,1],[3,1],[2,1],[1,1]],'target':[1,1],"
                      "'transition':{'from':'wander','reason':'saw_prey','player':0,'tiles':8}}");
    assert_int_equal(times_heard(ann, "plans"), 0);
}

TEST(chat_and_callouts_reach_the_room_at_a_bounded_rate)
{
    open_server(NULL);
    Guest *ann = join("ann");
    Guest *bob = join("bob");
    Guest *stranger = join_with("cat", "'room':'elsewhere'");
    say(ann, "{'type':'callout','kind':'cookie'}");
    for (int i = 0; i < 10; i++)
        say(ann, "{'type':'chat','text':'e\\u0301 \\\\ %%s'}");
    assert_heard(bob, "{'type':'callout','id':0,'kind':'cookie'}");
    assert_int_equal(times_heard(bob, "'name':'ann','text':'\xc3\xa9 \\\\ %s'"), 5);
    assert_heard(ann, "'fatal':false");
    assert_false(ann->connection.closed);
    assert_int_equal(times_heard(stranger, "ann"), 0);
}

AFTER_ALL(close_server);
