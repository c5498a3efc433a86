/* Coming and going never pays, and whoever makes trouble can be stopped. */
#include <stdio.h>
#include <string.h>

#include "tests/rooms/guests.h"

static Guest *start_alone(void)
{
    HubConfig config = memory_server_defaults();
    config.lives = 99;
    open_server(&config);
    Guest *ann = join("ann");
    start_playing(ann, ann);
    return ann;
}

static Game *game(void)
{
    return &room_named("lobby")->match.game;
}

static void earn(int id, int points)
{
    game()->players[id].stats.score += points;
    game()->score += points;
}

/* Ends the game as a stopping server does, and gives its team as "2: ann bob". */
static const char *stored_team(void)
{
    static char text[MAX_PLAYERS * NAME_SIZE + 8];
    MemoryServer *server = the_server();
    pass_ms(SAVE_EVERY_MS + 100);
    hub_shutdown(server->hub, SHUTDOWN_FOR_GOOD, server->now_us);
    assert_int_equal(server->score_count, 1);
    const ScoreEntry *entry = &server->scores[0].entry;
    int length = sprintf(text, "%d:", entry->team_size);
    for (int i = 0; i < entry->name_count; i++)
        length += sprintf(text + length, " %s", entry->names[i]);
    return text;
}

TEST(no_way_of_coming_and_going_keeps_a_player_safe)
{
    enum { LEAVES, OVERLAPS, HANGS_UP, WAYS };
    for (int way = 0; way < WAYS; way++) {
        Guest *ann = start_alone();
        Guest *seats[3] = {join("bob")};
        Guest *bob = seats[0];
        int safe_arrivals = 0;
        for (int turn = 1; turn <= 20; turn++) {
            say(ann, "{'type':'wake'}");
            pass_ms(1400);
            Guest *old = bob;
            /* Nobody is caught here, since getting up is a shelter that is earned. */
            for (int id = 0; id < MAX_PLAYERS; id++)
                if (game()->players[id].state != PLAYER_ABSENT)
                    game()->players[id].state = PLAYER_ALIVE;
            memset(game()->owed_falls, 0, sizeof game()->owed_falls);
            if (way == LEAVES)
                say(old, "{'type':'leave'}");
            bob = way == HANGS_UP && turn >= 3 ? rejoin(seats[turn % 3]) : join("bob");
            seats[turn % 3] = bob;
            assert_heard(bob, "welcome");
            safe_arrivals += game()->players[bob->connection.session->seat].state == PLAYER_SAFE;
            if (way == OVERLAPS)
                say(old, "{'type':'leave'}");
            hang_up(old);
        }
        assert_in_range(safe_arrivals, 0, way == LEAVES ? 0 : 1);
    }
}

TEST(honest_latecomers_are_safe_for_a_moment_even_in_a_bots_seat)
{
    open_server(NULL);
    Guest *ann = join("ann");
    say(ann, "{'type':'settings','bots':3}");
    start_playing(ann, ann);
    for (int id = 1; id < MAX_PLAYERS; id++) {
        join("friend");
        assert_int_equal(game()->players[id].state, PLAYER_SAFE);
        pass_ms(300);
    }
}

TEST(a_token_that_flaps_keeps_a_friend_out_for_a_second_at_most)
{
    start_alone();
    Guest *bob = join("bob");
    hang_up(bob);
    Guest *cat = join("cat");
    for (int flap = 0; flap < 2; flap++) {
        pass_ms(400);
        hang_up(rejoin(bob));
    }
    pass_ms(200 + TURN_GAP_MS);
    assert_heard(cat, "'type':'welcome'");
}

TEST(a_score_names_who_earned_it_and_not_who_took_the_seat)
{
    start_alone();
    Guest *bob = join("bob");
    pass_ms(20000);
    earn(1, 5000);
    say(bob, "{'type':'leave'}");
    for (int i = 0; i < 6; i++) {
        Guest *eve = join((char[]){'e', (char)('0' + i), '\0'});
        earn(1, 10);
        say(eve, "{'type':'leave'}");
    }
    join("late");
    assert_string_equal(stored_team(), "2: ann bob");
}

TEST(those_who_drop_in_for_a_moment_are_not_the_team)
{
    start_alone();
    earn(0, 100);
    pass_ms(8000);
    Guest *guests[] = {join("bob"), join("cat"), join("dan")};
    pass_ms(1000);
    for (int i = 0; i < COUNT_OF(guests); i++)
        say(guests[i], "{'type':'leave'}");
    assert_string_equal(stored_team(), "1: ann");
}

TEST(a_moment_of_real_help_counts)
{
    for (int way = 0; way < 2; way++) {
        start_alone();
        earn(0, 1000);
        pass_ms(20000);
        Guest *bob = join("bob");
        earn(1, way ? 400 : 0);
        game()->players[1].stats.revives = !way;
        say(bob, "{'type':'leave'}");
        assert_string_equal(stored_team(), "2: ann bob");
    }
}

TEST(four_tokens_that_connect_in_turn_are_a_team_of_four_even_across_a_restart)
{
    open_server(NULL);
    Guest *guests[] = {join("a"), join("b"), join("c"), join("d")};
    for (int i = 1; i < COUNT_OF(guests); i++)
        hang_up(guests[i]);
    start_playing(guests[0], guests[0]);
    earn(0, 10);
    for (int i = 1; i < COUNT_OF(guests); i++) {
        pass_ms(5000);
        crash_and_restart();
        rejoin(guests[i]);
    }
    pass_ms(4000);
    assert_string_equal(stored_team(), "4: a b c d");
}

TEST(the_results_tell_the_games_team_whoever_comes_afterwards)
{
    open_server(NULL);
    Guest *ann = join("ann");
    say(ann, "{'type':'settings','mode':'daily','bots':1}");
    start_playing(ann, ann);
    pass_ms(2000);
    game()->rush.clock_ticks = 1;
    pass_ms(500);
    Guest *late = join("late");
    assert_heard(late, "'phase':'over'");
    assert_heard(late, "'team_size':2,'team_bots':1");
}

TEST(a_lobby_that_is_open_across_midnight_shows_the_new_daily)
{
    MemoryServer *server = open_server(NULL);
    server->unix_start_s = 86400 - 5 - server->now_us / 1000000;
    Guest *ann = join("ann");
    say(ann, "{'type':'settings','mode':'daily'}");
    assert_heard(ann, "'maze_name':'1970-01-01'");
    pass_ms(4900);
    assert_int_equal(times_heard(ann, "1970-01-02"), 0);
    pass_ms(200);
    assert_heard(ann, "'maze_name':'1970-01-02'");
}

static void open_hosted_server(void)
{
    HubConfig config = memory_server_defaults();
    config.key = "sixteen-letters!";
    config.host_key = "the-hosts-own-key";
    open_server(&config);
}

#define AS_GUEST "'key':'sixteen-letters!'"
#define AS_HOST "'key':'the-hosts-own-key'"

TEST(a_host_leads_its_own_room_whoever_came_first)
{
    open_hosted_server();
    Guest *guests[MAX_PLAYERS];
    for (int i = 0; i < MAX_PLAYERS; i++)
        guests[i] = join_with("guest", AS_GUEST);
    Guest *host = join_with("host", AS_HOST);
    assert_heard(host, "'leader':3");
    assert_turned_away(guests[3], "idle");
    hang_up(host);
    say(guests[0], "{'type':'kick','id':3}");
    assert_heard(guests[0], "not_allowed");
    say(join_with("host", AS_HOST), "{'type':'kick','id':0}");
    assert_turned_away(guests[0], "kicked");
}

static int announced_rooms(void)
{
    RoomList list = hub_list_rooms(the_server()->hub);
    free(list.rooms);
    return list.total;
}

TEST(the_hosts_flags_of_today_win_over_a_saved_rooms)
{
    open_hosted_server();
    Guest *host = join_with("host", AS_HOST);
    start_playing(host, host);
    assert_int_equal(announced_rooms(), 1);
    crash_and_restart();
    assert_int_equal(announced_rooms(), 0);
    join_with("host", AS_HOST ",'unlisted':true");
    join_with("guest", AS_GUEST);
    pass_ms(100);
    assert_int_equal(announced_rooms(), 0);
}

TEST(a_spectator_can_not_unlist_a_room_for_its_players)
{
    open_server(NULL);
    Guest *eve = join_with("eve", "'role':'spectator','unlisted':true");
    Guest *ann = join("ann");
    say(eve, "{'type':'leave'}");
    start_playing(ann, ann);
    earn(0, 10);
    assert_string_equal(stored_team(), "1: ann");
}

TEST(names_are_unique_and_kicking_a_false_one_does_not_bar_the_real_one)
{
    static const char *const addresses[] = {"eve's address", "loopback"};
    for (int i = 0; i < 2 * COUNT_OF(addresses); i++) {
        open_server(NULL);
        Guest *bob = join("bob");
        bool false_first = i % 2;
        Guest *first = join_from(false_first ? addresses[i / 2] : "home", "ann", "");
        Guest *second = join_from(false_first ? "home" : addresses[i / 2], "ann", "");
        join("A n\u200dn");
        assert_heard(bob, "{'id':1,'name':'ann'},{'id':2,'name':'ann 2'},"
                          "{'id':3,'name':'A n\u200dn 3'}");
        say(bob, "{'type':'kick','id':%d}", false_first ? 1 : 2);
        say(false_first ? second : first, "{'type':'leave'}");
        assert_heard(join_from("home", "ann", ""), "welcome");
    }
}

TEST(a_second_seat_does_not_shield_an_address_from_a_kick)
{
    open_server(NULL);
    Guest *ann = join("ann");
    join_from("pest", "one", "");
    Guest *two = join_from("pest", "two", "");
    say(ann, "{'type':'kick','id':1}");
    Guest *three = join_from("pest", "three", "");
    assert_turned_away(three, "kicked");
    assert_false(two->connection.closed);
}

TEST(a_spectator_gains_no_chat_by_coming_again_and_can_be_kicked_while_it_is_out)
{
    Guest *ann = start_alone();
    for (int visit = 0; visit < 100; visit++) {
        Guest *eve =
            join_from("pest", (char[]){(char)('a' + visit % 26), '\0'}, "'role':'spectator'");
        for (int line = 0; line < 6; line++)
            say(eve, "{'type':'chat','text':'spam'}");
        say(eve, "{'type':'leave'}");
        pass_ms(50);
    }
    assert_in_range(times_heard(ann, "spam"), TALK_RATE.burst, TALK_RATE.burst + 5);
    assert_heard(ann, "'watchers':[{'id':1,");
    say(ann, "{'type':'kick','id':1,'spectator':true}");
    Guest *eve = join_from("pest", "new", "'role':'spectator'");
    assert_turned_away(eve, "kicked");
}

TEST(a_player_gains_no_chat_by_joining_again)
{
    Guest *ann = start_alone();
    for (int visit = 0; visit < 10; visit++) {
        Guest *bob = join("bob");
        for (int line = 0; line < 6; line++)
            say(bob, "{'type':'chat','text':'spam'}");
        say(bob, "{'type':'leave'}");
    }
    assert_int_equal(times_heard(ann, "spam"), TALK_RATE.burst);
}

TEST(an_address_can_keep_only_so_many_games_waiting)
{
    static const char *const addresses[] = {"pest", "loopback"};
    for (int i = 0; i < COUNT_OF(addresses); i++) {
        HubConfig config = memory_server_defaults();
        config.max_per_address = 5;
        open_server(&config);
        char fields[96];
        Guest *first = NULL;
        for (int room = 0; room < 20; room++) {
            snprintf(fields, sizeof fields, "'room':'r%d'", room);
            Guest *guest = join_from(addresses[i], "eve", fields);
            first = first ? first : guest;
            say(guest, "{'type':'ready'}");
            say(guest, "{'type':'pause'}");
            hang_up(guest);
        }
        assert_int_equal(the_server()->hub->table.rooms.count, 5);
        snprintf(fields, sizeof fields, "'room':'r0','token':'%s'", first->token);
        assert_heard(join_from(addresses[i], "eve", fields), "'phase':'paused'");
    }
}

TEST(a_name_is_never_cut_inside_a_flag)
{
#define WALES "\U0001f3f4\U000e0067\U000e0062\U000e0077\U000e006c\U000e0073\U000e007f"
    const char *name = "abcdefghijkl" WALES WALES WALES WALES;
    open_server(NULL);
    Guest *player = join_from("here", name, "");
    say(join_from("here", name, "'role':'spectator'"), "{'type':'chat','text':'hi'}");
    assert_heard(player, "'name':'(watching) abcdefghijkl" WALES WALES WALES "\U0001f3f4','text'");
}

AFTER_ALL(close_server);

TEST(a_player_who_loops_is_not_announced_each_time_and_can_be_kicked_while_it_is_out)
{
    static const char *const kicks[] = {"'id':1", "'id':1,'spectator':true"};
    for (int i = 0; i < COUNT_OF(kicks); i++) {
        Guest *ann = start_alone();
        for (int visit = 0; visit < 100; visit++) {
            say(join_from("pest", "RUDE", ""), "{'type':'leave'}");
            pass_ms(20);
        }
        assert_in_range(times_heard(ann, "'type':'notice'"), 2, ANNOUNCEMENT_RATE.burst + 2);
        say(ann, "{'type':'kick',%s}", kicks[i]);
        Guest *pest = join_from("pest", "new", "");
        assert_turned_away(pest, "kicked");
    }
}

TEST(a_kick_behind_a_relay_bars_a_talker_from_watching_and_bars_no_name_elsewhere)
{
    Guest *ann = start_alone();
    Guest *pest = join_from("loopback", "bob", "'role':'spectator'");
    say(pest, "{'type':'chat','text':'spam'}");
    say(pest, "{'type':'leave'}");
    say(ann, "{'type':'kick','id':1,'spectator':true}");
    pest = join_from("loopback", "rob", "'role':'spectator'");
    assert_turned_away(pest, "kicked");
    assert_heard(join_from("loopback", "cat", ""), "welcome");
    assert_heard(join("bob"), "welcome");
}

static void knock_down(int id)
{
    game()->players[id].state = PLAYER_DOWN;
    game()->players[id].timer_ticks = REVIVE_TICKS;
}

TEST(a_fall_costs_its_life_on_time_and_stays_in_its_place_whoever_comes_or_goes)
{
    for (int returns = 0; returns < 2; returns++) {
        start_alone();
        Guest *bob = join("bob");
        say(bob, "{'type':'input','dir':'right'}");
        pass_ms(600);
        knock_down(1);
        Point tile = game_player_tile(game(), 1);
        assert_false(point_equal(tile, board_player_start(game()->board, 1)));
        game()->players[0].state = PLAYER_SAFE;
        game()->players[0].timer_ticks = 2 * REVIVE_TICKS;
        pass_ms(7000);
        say(bob, "{'type':'leave'}");
        if (returns) {
            join("bob");
            assert_true(point_equal(tile, game_player_tile(game(), 1)));
        }
        pass_ms(2900);
        assert_int_equal(game()->lives, 99);
        pass_ms(200);
        assert_int_equal(game()->lives, 98);
    }
}

TEST(a_second_connection_does_not_save_a_team_that_is_all_down)
{
    Guest *ann = start_alone();
    knock_down(0);
    join("ann");
    say(ann, "{'type':'leave'}");
    pass_ms(1200);
    assert_int_equal(game()->lives, 98);
    game()->players[1].timer_ticks = 2 * REVIVE_TICKS;
    pass_ms(11000);
    assert_int_equal(game()->lives, 98);
}

TEST(touching_held_seats_now_and_then_does_not_keep_them)
{
    Guest *ann = start_alone();
    Guest *pests[3];
    for (int i = 0; i < COUNT_OF(pests); i++)
        pests[i] = join_from("pest", "eve", "");
    for (int round = 0; round < 4; round++) {
        for (int i = 0; i < COUNT_OF(pests); i++)
            hang_up(pests[i]);
        pass_ms(22000);
        say(ann, "{'type':'wake'}");
        forget_heard(ann);
        for (int i = 0; i < COUNT_OF(pests) && round < 3; i++)
            pests[i] = rejoin(pests[i]);
    }
    assert_int_equal(seats_count(room_named("lobby")->seats, SEAT_PERSON), 1);
}

TEST(the_default_room_is_unlisted_only_while_the_one_who_asked_for_that_is_there)
{
    for (int way = 0; way < 2; way++) {
        open_server(NULL);
        Guest *eve = join_with("eve", "'unlisted':true");
        if (way)
            hang_up(eve);
        join("ann");
        say(eve, "{'type':'leave'}");
        assert_false(room_named("lobby")->unlisted);
    }
    Guest *bob = join_with("bob", "'room':'den','unlisted':true");
    join_with("cat", "'room':'den'");
    say(bob, "{'type':'leave'}");
    assert_true(room_named("den")->unlisted);
}

TEST(a_save_from_before_shares_were_kept_names_all_whom_it_credited)
{
    Guest *ann = start_alone();
    Guest *bob = join("bob");
    pass_ms(2000);
    earn(1, 100);
    say(bob, "{'type':'leave'}");
    pass_ms(SAVE_EVERY_MS + 100);
    char *json = the_server()->saves[0].json.bytes;
    for (char *key; (key = strstr(json, "\"share\"")) || (key = strstr(json, "\"ticks\""));)
        key[1] = '_';
    crash_and_restart();
    rejoin(ann);
    assert_string_equal(stored_team(), "2: ann bob");
}
