/* What holds for one seat holds for each of them, and for each kind of person who may have it. */
#include <stdio.h>
#include <string.h>

#include "tests/rooms/guests.h"

static const char *const names[MAX_PLAYERS] = {"ann", "bob", "cat", "dan"};
static Guest *players[MAX_PLAYERS];

static Room *fill_room(bool starts)
{
    HubConfig config = memory_server_defaults();
    config.maze = "tests/rooms/ring.lay";
    config.host_key = "the-hosts-own-key";
    open_server(&config);
    for (int id = 0; id < MAX_PLAYERS; id++)
        players[id] = join(names[id]);
    for (int id = 0; id < MAX_PLAYERS && starts; id++)
        say(players[id], "{'type':'ready'}");
    pass_ms(3000);
    return room_named("lobby");
}

static void assert_seated(Guest *guest, int id)
{
    char welcome[64];
    snprintf(welcome, sizeof welcome, "'type':'welcome','protocol':1,'id':%d,", id);
    assert_heard(guest, welcome);
}

TEST(a_bot_plays_in_any_seat)
{
    for (int id = 0; id < MAX_PLAYERS; id++) {
        Room *room = fill_room(false);
        say(players[0], "{'type':'settings','bots':1}");
        say(players[id], "{'type':'leave'}");
        for (int other = 0; other < MAX_PLAYERS; other++)
            say(players[other], "{'type':'ready'}");
        pass_ms(6000);
        assert_int_equal(room->seats[id].kind, SEAT_BOT);
        assert_int_equal(room->match.game.players[id].stats.dots, 1);
    }
}

TEST(a_seat_that_is_held_in_a_lobby_goes_to_a_newcomer_and_one_in_a_game_does_not)
{
    for (int id = 0; id < MAX_PLAYERS; id++) {
        fill_room(false);
        hang_up(players[id]);
        assert_seated(join("eve"), id);
        assert_heard(players[(id + 1) % MAX_PLAYERS], "was away, and lost the seat");

        Room *room = fill_room(true);
        hang_up(players[id]);
        Guest *eve = join("eve");
        assert_seated(join_with("fay", "'role':'spectator'"), -1);
        pass_ms(990);
        assert_string_equal(heard(eve), "");
        assert_false(room->match.game.players[id].away);
        pass_ms(70);
        assert_heard(eve, "it has no free seat");
        assert_true(room->match.game.players[id].away);
        pass_ms(58800);
        assert_int_equal(room->seats[id].kind, SEAT_PERSON);
        pass_ms(200);
        assert_int_equal(room->seats[id].kind, SEAT_FREE);
    }
}

TEST(after_two_minutes_the_idlest_gives_way_but_never_the_leader)
{
    for (int idlest = 1; idlest < MAX_PLAYERS; idlest++) {
        fill_room(false);
        say(players[idlest], "{'type':'wake'}");
        pass_ms(100);
        for (int id = 1; id < MAX_PLAYERS; id++)
            if (id != idlest)
                say(players[id], "{'type':'wake'}");
        pass_ms(119800);
        assert_heard(join("eve"), "room_full");
        pass_ms(1000);
        assert_seated(join("eve"), idlest);
        assert_heard(players[idlest], "You were away");
    }
}

TEST(the_host_takes_the_seat_of_the_last_guest_to_come_and_no_kick_bars_it)
{
    for (int last = 0; last < MAX_PLAYERS; last++) {
        fill_room(false);
        say(players[last], "{'type':'leave'}");
        join("host");
        say(players[last == 0], "{'type':'kick','id':%d}", last);
        Guest *eve = join("eve");
        Guest *host = join_with("host", "'key':'the-hosts-own-key'");
        assert_seated(host, last);
        assert_heard(eve, "went to the host");
        assert_heard(players[last == 0], "eve made way for the host");
        pass_ms(2000);
        crash_and_restart();
        rejoin(players[last == 0]);
        char leader[16];
        snprintf(leader, sizeof leader, "'leader':%d", last);
        assert_heard(rejoin(host), leader);
    }
}

TEST(a_name_that_any_seat_has_gets_the_next_number)
{
    for (int id = 0; id < MAX_PLAYERS; id++) {
        Room *room = fill_room(false);
        for (int number = 2; number <= 3; number++) {
            char name[16];
            int seat = (id + number) % MAX_PLAYERS;
            snprintf(name, sizeof name, "%s %d", names[id], number);
            say(players[seat], "{'type':'leave'}");
            join(names[id]);
            assert_string_equal(room->seats[seat].name, name);
        }
    }
    open_server(NULL);
    Guest *nameless = connect_from("far");
    say(nameless, "{'type':'hello','protocol':1}");
    assert_heard(nameless, "'name':'player'");
}

TEST(a_spectator_is_refused_what_only_players_may_do_and_its_token_opens_nothing)
{
    static const char *const refused[] = {"'pause'", "'resume'", "'callout','kind':'help'",
                                          "'kick','id':1", "'settings','bots':1"};
    Room *room = fill_room(true);
    char fields[96];
    snprintf(fields, sizeof fields, "'role':'spectator','token':'%s'", players[1]->token);
    Guest *eve = join_with("eve", fields);
    assert_seated(eve, -1);
    assert_int_equal(strspn(eve->token, KEY_LETTERS), 32);
    assert_false(players[1]->connection.closed);
    for (int i = 0; i < COUNT_OF(refused); i++)
        say(eve, "{'type':%s}", refused[i]);
    assert_int_equal(times_heard(eve, "Spectators can't do that"), COUNT_OF(refused));
    assert_int_equal(room->status, ROOM_RUNNING);
    assert_heard(rejoin(eve), "room_full");
}

TEST(a_request_at_the_wrong_time_changes_nothing)
{
    Room *room = fill_room(true);
    Guest *ann = players[0];
    say(ann, "{'type':'settings','bots':1}");
    assert_heard(ann, "only change between games");
    say(ann, "{'type':'resume'}");
    say(ann, "{'type':'ready'}");
    assert_true(room->match.game.phase == GAME_PLAYING && !room->seats[0].ready);
    say(ann, "{'type':'pause'}");
    say(ann, "{'type':'input','dir':'right'}");
    say(ann, "{'type':'resume'}");
    pass_ms(100);
    assert_int_equal(room->match.game.players[0].steering.wanted, DIR_NONE);
    pass_ms(10000);
    say(players[1], "{'type':'leave'}");
    for (int id = 0; id < 2; id++)
        say(ann, "{'type':'kick','id':%d}", id);
    assert_int_equal(times_heard(ann, "only kick people who came after you"), 2);
    say(ann, "{'type':'fetch_maze','name':'nowhere'}");
    assert_heard(ann, "has no maze");
}

TEST(a_setting_that_is_left_out_stays_as_it_was_and_each_maze_on_offer_can_be_chosen)
{
    open_server(NULL);
    Guest *ann = join("ann");
    const Room *room = room_named("lobby");
    assert_heard(ann, "'mazes':['tour','classic',");
    assert_heard(ann, ",'random']");
    say(ann, "{'type':'settings','difficulty':'easy','bots':2,'mode':'teamwork','stage':3}");
    for (int i = 0; i < TOUR_MAZES; i++) {
        say(ann, "{'type':'settings','maze':'%s'}", maze_builtin_name(i));
        assert_string_equal(room->match.level_name, maze_builtin_name(i));
    }
    forget_heard(ann);
    say(ann, "{'type':'settings'}");
    assert_heard(ann, "'difficulty':'easy','bots':2,'mode':'teamwork','stage':3");
    assert_string_equal(room->settings.maze, maze_builtin_name(TOUR_MAZES - 1));
    assert_int_equal(room->match.game.level, 1);
    say(ann, "{'type':'settings','maze':'x'}");
    assert_heard(ann, "has no maze");
}

TEST(without_a_seed_each_room_has_its_own_and_with_one_all_have_that)
{
    for (int seeded = 0; seeded <= 1; seeded++) {
        HubConfig config = memory_server_defaults();
        config.seeded = seeded;
        open_server(&config);
        join("ann");
        join_with("bob", "'room':'den'");
        assert_int_equal(room_named("lobby")->match.seed == room_named("den")->match.seed, seeded);
    }
}

TEST(a_players_keys_wait_in_order_for_their_ticks_and_the_newest_eight_fit)
{
    TurnQueue queue = {0};
    for (int i = 1; i <= 10; i++)
        turn_queue_add(&queue, (QueuedTurn){{DIR_UP, i}, 100 + 2 * i, i}, 100);
    for (int tick = 100; tick <= 120; tick++) {
        int number = (tick - 100) / 2;
        bool due = tick % 2 == 0 && number > 0 && number != 8 && number != 9;
        assert_int_equal(turn_queue_take(&queue, tick).dir, due ? DIR_UP : DIR_NONE);
        assert_true(!due || queue.taken_number == number);
    }
    turn_queue_add(&queue, (QueuedTurn){{DIR_UP, 0}, 900, 11}, 200);
    turn_queue_add(&queue, (QueuedTurn){{DIR_DOWN, 0}, 230, 12}, 200);
    assert_int_equal(queue.count, 1);
    assert_int_equal(turn_queue_take(&queue, 229).dir, DIR_NONE);
    assert_int_equal(turn_queue_take(&queue, 230).dir, DIR_DOWN);
}

TEST(somebody_alone_keeps_a_partner_while_the_connection_is_lost)
{
    open_server(NULL);
    Guest *ann = join("ann");
    say(ann, "{'type':'settings','mode':'teamwork'}");
    start_playing(ann, ann);
    hang_up(ann);
    pass_ms(2000);
    assert_int_equal(room_named("lobby")->status, ROOM_WAITING);
    assert_int_equal(seats_count(room_named("lobby")->seats, SEAT_BOT), 1);
}

TEST(a_seat_is_held_for_a_minute_in_all_and_each_second_in_it_earns_two_back)
{
    Room *room = fill_room(false);
    hang_up(players[1]);
    pass_ms(50000);
    Guest *bob = rejoin(players[1]);
    pass_ms(10000);
    hang_up(bob);
    pass_ms(29900);
    assert_int_equal(room->seats[1].kind, SEAT_PERSON);
    pass_ms(200);
    assert_heard(players[0], "bob did not come back");
}

TEST(who_played_for_under_ten_seconds_can_be_kicked_for_thirty_after_leaving)
{
    static const int waits_ms[][2] = {{6900, 29900}, {7100, 0}, {0, 30100}};
    for (int i = 0; i < COUNT_OF(waits_ms); i++) {
        fill_room(false);
        pass_ms(waits_ms[i][0]);
        say(players[3], "{'type':'leave'}");
        pass_ms(waits_ms[i][1]);
        say(players[0], "{'type':'kick','id':2,'spectator':true}");
        say(players[0], "{'type':'kick','id':3}");
        say(players[0], "{'type':'kick','id':3}");
        assert_int_equal(times_heard(players[0], "was barred"), i == 0);
        assert_heard(join("dan"), i == 0 ? "'kicked'" : "welcome");
    }
}

TEST(a_kick_behind_a_relay_bars_the_token_and_the_name_unless_another_asked_for_that_name)
{
    for (int has_namesake = 0; has_namesake <= 1; has_namesake++) {
        open_server(NULL);
        Guest *ann = join_from("loopback", "ann", "");
        Guest *eve = join_from("loopback", "eve", "");
        join_from("loopback", "evelyn", "");
        if (has_namesake)
            join_from("loopback", "eve", "");
        say(ann, "{'type':'kick','id':1}");
        assert_turned_away(eve, "kicked");
        pass_ms(2000);
        crash_and_restart();
        assert_heard(rejoin(eve), "'kicked'");
        assert_heard(join_from("loopback", "fay", "'role':'spectator'"), "welcome");
        assert_heard(join_from("loopback", "eve", ""), has_namesake ? "welcome" : "'kicked'");
    }
}

TEST(a_minute_of_play_without_a_key_makes_a_player_away_however_long_a_pause_came_between)
{
    Room *room = fill_room(true);
    const Player *bob = &room->match.game.players[1];
    pass_ms(27000);
    say(players[0], "{'type':'pause'}");
    pass_ms(200000);
    assert_heard(join("eve"), "room_full");
    say(players[0], "{'type':'resume'}");
    pass_ms(29900);
    assert_false(bob->away);
    pass_ms(200);
    assert_true(bob->away);
    say(players[0], "{'type':'pause'}");
    assert_true(bob->away);
    forget_heard(players[0]);
    say(players[1], "{'type':'input','dir':'up'}");
    assert_false(bob->away);
    assert_heard(players[0], "snapshot");
}

TEST(a_room_announces_sixteen_comings_and_goings_at_once_and_then_one_a_second)
{
    open_server(NULL);
    Guest *ann = join("ann");
    pass_ms(2000);
    for (int round = 0; round < 2; round++) {
        forget_heard(ann);
        for (int i = 0; i < 10; i++)
            say(join("bob"), "{'type':'leave'}");
        assert_int_equal(times_heard(ann, "'notice'"), round ? 2 : 16);
        pass_ms(2000);
    }
}

TEST(a_key_that_still_waits_does_not_steer_the_next_in_that_seat)
{
    Room *room = fill_room(true);
    say(players[1], "{'type':'input','dir':'right','at':%d}", room->match.game.tick + 10);
    say(players[1], "{'type':'leave'}");
    assert_seated(join("eve"), 1);
    pass_ms(1000);
    assert_false(room->match.game.players[1].steering.running);
}

TEST(a_kick_behind_a_forwarder_bars_no_name_that_a_player_or_a_spectator_still_has)
{
    for (int kicks_spectator = 0; kicks_spectator <= 1; kicks_spectator++) {
        open_server(NULL);
        Guest *ann = join_from("loopback", "ann", "");
        Guest *both[] = {join_from("loopback", "eve", ""),
                         join_from("loopback", "eve", "'role':'spectator'")};
        say(ann, "{'type':'kick','id':1,'spectator':%s}", kicks_spectator ? "true" : "false");
        assert_turned_away(both[kicks_spectator], "kicked");
        say(both[!kicks_spectator], "{'type':'leave'}");
        assert_heard(join_from("loopback", "eve", ""), "welcome");
    }
}

TEST(with_no_limits_by_address_a_kick_bars_only_the_name_there)
{
    HubConfig config = memory_server_defaults();
    config.max_per_address = 0;
    open_server(&config);
    Guest *ann = join("ann");
    join_from("school", "eve", "");
    say(ann, "{'type':'kick','id':1}");
    assert_heard(join_from("school", "eve", ""), "'kicked'");
    assert_heard(join_from("school", "fay", ""), "welcome");
}

TEST(no_host_gives_a_seat_up_to_another_and_bots_go_with_the_last_person)
{
    HubConfig config = memory_server_defaults();
    config.host_key = "host";
    open_server(&config);
    for (int i = 0; i <= MAX_PLAYERS; i++)
        assert_heard(join_with("ann", "'key':'host'"), i < MAX_PLAYERS ? "welcome" : "room_full");

    open_server(NULL);
    Guest *ann = join("ann");
    join_with("eve", "'role':'spectator'");
    say(ann, "{'type':'settings','bots':1}");
    say(ann, "{'type':'leave'}");
    assert_heard(join("bob"), "'bots':0");
}

AFTER_ALL(close_server);
