/* Coming, going and coming back. */
#include <stdio.h>

#include "server/rooms/match/seats.h"
#include "tests/rooms/guests.h"

static void open_with_many_lives(void)
{
    HubConfig config = memory_server_defaults();
    config.lives = 99;
    open_server(&config);
}

TEST(a_token_takes_the_same_seat_and_score_back_within_a_minute)
{
    open_with_many_lives();
    Guest *ann = join("ann");
    Guest *bob = join("bob");
    start_playing(ann, bob);
    room_named("lobby")->match.game.players[1].stats.dots = 7;
    hang_up(bob);
    pass_ms(40000);
    assert_heard(ann, "'name':'bob','offline':true");
    assert_heard(ann, "'away']");
    say(ann, "{'type':'wake'}");
    pass_ms(19000);
    Guest *back = rejoin(bob);
    assert_heard(back, "'id':1,");
    assert_heard(back, "{'id':1,'name':'bob','dots':7}]");
    assert_string_equal(back->token, bob->token);
}

TEST(after_a_minute_the_seat_is_free_and_the_token_is_spent)
{
    open_with_many_lives();
    Guest *ann = join("ann");
    Guest *bob = join("bob");
    start_playing(ann, bob);
    hang_up(bob);
    pass_ms(60100);
    assert_heard(ann, "bob did not come back.");
    assert_string_not_equal(rejoin(bob)->token, bob->token);
}

TEST(a_half_dead_connection_is_replaced_and_never_doubled)
{
    open_server(NULL);
    Guest *ann = join("ann");
    Guest *back = rejoin(ann);
    assert_turned_away(ann, "replaced");
    hang_up(ann);
    assert_int_equal(seats_count(room_named("lobby")->seats, SEAT_PERSON), 1);
    start_playing(back, back);
}

TEST(a_room_whose_people_are_all_away_waits_for_them)
{
    open_server(NULL);
    Guest *ann = join("ann");
    say(ann, "{'type':'settings','bots':2}");
    start_playing(ann, ann);
    hang_up(ann);
    pass_ms(1100);
    int tick = room_named("lobby")->match.game.tick;
    pass_ms(50000);
    assert_int_equal(room_named("lobby")->match.game.tick, tick);
    Guest *back = rejoin(ann);
    assert_heard(back, "'phase':'countdown'");
    hang_up(back);
    pass_ms(60100);
    assert_null(room_named("lobby"));
}

TEST(a_minute_with_no_key_is_away_and_any_key_is_back)
{
    open_with_many_lives();
    Guest *ann = join("ann");
    Guest *bob = join("bob");
    start_playing(ann, bob);
    pass_ms(56000);
    say(bob, "{'type':'input','dir':'up'}");
    assert_int_equal(times_heard(bob, "away"), 0);
    pass_ms(1200);
    const Player *players = room_named("lobby")->match.game.players;
    assert_true(players[0].away && !players[1].away);
    say(ann, "{'type':'input','dir':'left'}");
    assert_false(players[0].away);
}

TEST(a_long_pause_makes_nobody_away)
{
    open_server(NULL);
    Guest *ann = join("ann");
    Guest *bob = join("bob");
    start_playing(ann, bob);
    say(ann, "{'type':'pause'}");
    pass_ms(300000);
    say(ann, "{'type':'resume'}");
    pass_ms(5000);
    assert_heard(bob, "'phase':'playing'");
    assert_int_equal(times_heard(bob, "away"), 0);
}

TEST(a_full_room_refuses_a_fifth_until_a_seat_has_long_been_idle)
{
    open_with_many_lives();
    Guest *ann = join("ann");
    Guest *bob = join("bob");
    Guest *cat = join("cat");
    Guest *dan = join("dan");
    say(cat, "{'type':'ready'}");
    say(dan, "{'type':'ready'}");
    start_playing(ann, bob);
    hang_up(dan);
    pass_ms(DROPPED_STAYS_MS);
    Guest *eve = join("eve");
    assert_turned_away(eve, "room_full"); /* a held seat is not free */
    dan = rejoin(dan);
    pass_ms(120000);
    say(bob, "{'type':'wake'}");
    say(dan, "{'type':'wake'}");
    assert_heard(join("eve"), "'id':2,");
    assert_turned_away(cat, "idle");
}

TEST(bots_fill_seats_give_them_up_to_people_and_take_them_back)
{
    open_server(NULL);
    Guest *ann = join("ann");
    say(ann, "{'type':'settings','bots':3,'difficulty':'easy'}");
    start_playing(ann, ann);
    pass_ms(2000);
    Room *room = room_named("lobby");
    assert_true(room->match.game.score > 0);
    Guest *bob = join("bob");
    assert_heard(bob, "'id':1,");
    assert_int_equal(seats_count(room->seats, SEAT_BOT), 2);
    say(bob, "{'type':'leave'}");
    assert_int_equal(seats_count(room->seats, SEAT_BOT), 3);
}

TEST(only_the_leader_sets_up_and_kicks_and_the_role_passes_on)
{
    open_server(NULL);
    Guest *ann = join("ann");
    Guest *bob = join("bob");
    Guest *cat = join("cat");
    say(bob, "{'type':'kick','id':2}");
    say(bob, "{'type':'settings','bots':1}");
    say(ann, "{'type':'settings','maze':'/etc/passwd'}");
    assert_int_equal(times_heard(bob, "not_allowed") + times_heard(ann, "not_allowed"), 3);
    hang_up(ann);
    say(bob, "{'type':'kick','id':0}");
    assert_int_equal(times_heard(bob, "not_allowed"), 3);
    say(bob, "{'type':'kick','id':2}");
    assert_turned_away(cat, "kicked");
    Guest *renamed = connect_from("cat's address");
    say(renamed, "{'type':'hello','protocol':1,'name':'kitten','room':'lobby'}");
    assert_turned_away(renamed, "kicked");
    assert_heard(rejoin(ann), "'leader':0");
}

TEST(those_who_left_stay_in_the_results_and_the_least_are_summed_up)
{
    open_with_many_lives();
    Guest *ann = join("ann");
    start_playing(ann, ann);
    for (int i = 1; i <= 6; i++) {
        Guest *guest = join((char[]){'p', (char)('0' + i), '\0'});
        Game *game = &room_named("lobby")->match.game;
        game->score += game->players[1].stats.score = 10 * i;
        say(guest, "{'type':'leave'}");
    }
    pass_ms(50);
    assert_heard(ann, "'departed':[{'score':60},{'name':'p4','score':40},{'name':'p5','score':50},"
                      "{'name':'p6','score':60}]");
}

TEST(a_player_who_hangs_up_stays_a_second_and_can_be_caught)
{
    HubConfig config = memory_server_defaults();
    config.maze = CORRIDOR;
    for (int caught_ms = 0, pass = 0; pass < 2; pass++) {
        open_server(&config);
        Guest *ann = join("ann");
        Guest *bob = join("bob");
        start_playing(ann, bob);
        const Player *player = &room_named("lobby")->match.game.players[1];
        while (pass == 0 && player->state != PLAYER_DOWN)
            pass_ms(10), caught_ms += 10;
        if (pass == 0)
            continue;
        pass_ms(caught_ms - 800);
        hang_up(bob);
        pass_ms(900);
        assert_true(player->state == PLAYER_DOWN && !player->away);
        pass_ms(200);
        assert_true(player->away);
    }
}

TEST(a_newcomer_does_not_cut_short_the_second_in_which_a_dropped_player_can_be_caught)
{
    open_with_many_lives();
    Guest *ann = join("ann");
    Guest *bob = join("bob");
    start_playing(ann, bob);
    const Player *players = room_named("lobby")->match.game.players;
    hang_up(bob);
    Guest *cat = join("cat");
    assert_heard(join_with("eve", "'role':'spectator'"), "welcome");
    pass_ms(900);
    assert_false(players[1].away);
    pass_ms(200);
    assert_true(players[1].away);
    assert_heard(cat, "'type':'welcome'");
}

TEST(a_client_that_acks_and_falls_silent_is_dropped_after_two_seconds_until_it_speaks)
{
    open_with_many_lives();
    Guest *ann = join("ann"); /* never acks, so its silence means nothing */
    Guest *bob = join("bob");
    start_playing(ann, bob);
    const Player *players = room_named("lobby")->match.game.players;
    say(bob, "{'type':'ack','tick':1}");
    pass_ms(1900);
    assert_false(players[1].away);
    pass_ms(200);
    assert_true(players[1].away && !players[0].away);
    assert_heard(ann, "'name':'bob','offline':true");
    say(bob, "{'type':'ping','id':1}");
    assert_false(players[1].away || bob->connection.closed);
}

TEST(a_downed_player_does_not_get_up_by_leaving_in_a_countdown_or_in_a_new_seat)
{
    for (int way = 0; way < 2; way++) {
        open_server(NULL);
        Guest *ann = join("ann");
        Guest *bob = join("bob");
        start_playing(ann, bob);
        Player *players = room_named("lobby")->match.game.players;
        players[1].state = PLAYER_DOWN;
        players[1].timer_ticks = REVIVE_TICKS;
        if (way == 0) {
            say(bob, "{'type':'pause'}");
            say(bob, "{'type':'resume'}");
            say(bob, "{'type':'leave'}");
        } else {
            hang_up(bob);
            pass_ms(1100);
        }
        join("bob");
        join("cat");
        assert_int_equal(players[1 + way].state, PLAYER_DOWN);
        assert_int_not_equal(players[2 + way].state, PLAYER_DOWN);
    }
}

TEST(no_seat_or_session_runs_out_while_the_servers_machine_sleeps)
{
    MemoryServer *server = open_server(NULL);
    Guest *ann = join("ann");
    Guest *bob = join("bob");
    start_playing(ann, bob);
    hang_up(bob);
    server->now_us += INT64_C(3600000000);
    pass_ms(1000);
    assert_false(ann->connection.closed);
    assert_in_range(times_heard(ann, "'tick':"), 29, 31);
    assert_string_equal(rejoin(bob)->token, bob->token);
}

TEST(a_kick_reaches_one_who_is_offline_and_outlasts_a_restart)
{
    open_server(NULL);
    Guest *ann = join("ann");
    hang_up(join("bob"));
    say(ann, "{'type':'kick','id':1}");
    pass_ms(2000);
    crash_and_restart();
    Guest *renamed = join_from("bob's address", "rob", "");
    assert_turned_away(renamed, "kicked");
    pass_ms(KICK_BAN_MS);
    assert_heard(join("bob"), "welcome");
}

TEST(a_kick_spares_the_others_behind_a_relay_or_the_leaders_router)
{
    static const char *const addresses[] = {"loopback", "ann's address"};
    for (int i = 0; i < COUNT_OF(addresses); i++) {
        open_server(NULL);
        Guest *ann = join("ann");
        char token[64];
        snprintf(token, sizeof token, "'token':'%s'", join_from(addresses[i], "bob", "")->token);
        say(ann, "{'type':'kick','id':1}");
        Guest *bob = join_from(addresses[i], "bob", "");
        assert_turned_away(bob, "kicked");
        bob = join_from(addresses[i], "rob", token);
        assert_turned_away(bob, "kicked");
        assert_heard(join_from(addresses[i], "dan", ""), "welcome");
    }
}

TEST(a_spectator_can_be_kicked_and_can_not_chat_as_a_player)
{
    open_server(NULL);
    Guest *ann = join("ann");
    start_playing(ann, ann);
    Guest *eve = join_from("eve's address", "Ann", "'role':'spectator'");
    say(eve, "{'type':'chat','text':'trust me'}");
    pass_ms(50);
    assert_heard(ann, "'id':-1,'name':'(watching) Ann'");
    assert_heard(ann, "'watchers':[{'id':1,'name':'Ann'}]");
    say(ann, "{'type':'kick','id':2,'spectator':true}");
    assert_heard(ann, "not_allowed");
    say(ann, "{'type':'kick','id':1,'spectator':true}");
    assert_turned_away(eve, "kicked");
    eve = join_with("eve", "'role':'spectator'");
    assert_turned_away(eve, "kicked");
}

TEST(spectators_watch_but_do_not_play)
{
    open_server(NULL);
    Guest *eve = join_with("eve", "'role':'spectator'");
    say(eve, "{'type':'ready'}");
    say(eve, "{'type':'input','dir':'up'}");
    say(eve, "{'type':'pause'}");
    assert_heard(eve, "not_allowed");
    Guest *ann = join("ann");
    start_playing(ann, ann);
    say(ann, "{'type':'leave'}");
    assert_heard(eve, "'phase':'lobby'");
    hang_up(eve);
    pass_ms(100);
    assert_null(room_named("lobby"));
}

AFTER_ALL(close_server);
