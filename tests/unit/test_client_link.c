/* The client's side of a connection: greeting, pacing, reconnecting and distrust. */
#include <string.h>

#include "common/base/array.h"
#include "tests/unit/client_rig.h"

static void send_error(ClientRig *rig, ErrorCode code, bool fatal)
{
    rig_send(rig, (ServerMessage){.type = SERVER_ERROR, .error = {code, "Because.", fatal}});
}

RIG_TEST(ticks_are_applied_however_the_bytes_are_split)
{
    rig_seat(rig, 0);
    const char *line =
        "{\"type\":\"tick\",\"tick\":101,\"score\":10,\"players\":[[0,32,16,\"right\","
        "\"alive\"]],\"ghosts\":[],\"eaten\":[[2,1],[2,1],[0,0]]}\n{\"type\":\"new\"}\n";
    for (; *line; line++)
        client_receive(&rig->client, line, 1, rig->now_ms);
    const RoomState *room_state = &rig->client.room_state;
    assert_int_equal(rig->client.connection, CONNECTION_SEATED);
    assert_int_equal(room_state_player(room_state, 0)->x, 32);
    assert_int_equal(room_state->food_left, 13);
    assert_int_equal(grid_at(&room_state->snapshot.maze, (Point){2, 1}), TILE_FLOOR);
    assert_int_equal(grid_at(&room_state->snapshot.maze, (Point){0, 0}), TILE_WALL);
}

RIG_TEST(it_acks_and_pings_and_measures_the_round_trip)
{
    rig_seat(rig, 0);
    assert_contains(rig_sent(rig), "{\"type\":\"ping\",\"id\":1}");
    rig_wait(rig, 40);
    rig_send(rig, (ServerMessage){.type = SERVER_PONG, .pong_id = 1});
    assert_int_equal(rig->client.round_trip_ms, 40);
    for (int i = 0; i < TICKS_PER_SECOND; i++) {
        rig_wait(rig, 33);
        rig_send_tick(rig);
    }
    rig_wait(rig, 500);
    const char *sent = rig_sent(rig);
    assert_int_equal(rig_count(sent, "\"ack\""), 3);
    assert_int_equal(rig_count(sent, "\"ping\""), 1);
    assert_contains(sent, "{\"type\":\"ack\",\"tick\":130}");
}

RIG_TEST(an_ack_and_a_ping_go_along_with_a_key)
{
    rig_seat(rig, 0);
    for (int i = 0; i < 33; i++) {
        rig_sent(rig);
        rig_wait(rig, 33);
        rig_send_tick(rig);
    }
    assert_string_equal(rig_sent(rig), "");
    assert_false(client_has_key_to_send(&rig->client));
    client_steer(&rig->client, DIR_UP, rig->now_ms);
    client_advance(&rig->client, rig->now_ms);
    assert_true(client_has_key_to_send(&rig->client));
    const char *sent = rig_sent(rig);
    assert_int_equal(rig_count(sent, "\"ack\"") + rig_count(sent, "\"ping\""), 2);
    client_say(&rig->client, CLIENT_WAKE, rig->now_ms);
    assert_false(client_has_key_to_send(&rig->client));
}

RIG_TEST(the_screen_says_when_the_connection_is_poor)
{
    rig->room.state.dining_speed = 80;
    rig_seat(rig, 0);
    rig_wait(rig, 300);
    assert_lacks(rig_screen(rig, 80, 24), "poor connection");
    rig_wait(rig, 200);
    assert_contains(rig_screen(rig, 80, 24), "poor connection");
    rig->room.phase = PHASE_PAUSED;
    rig_send_room(rig);
    rig_wait(rig, 3100);
    assert_lacks(rig_screen(rig, 80, 24), "poor connection");
    rig_send(rig, (ServerMessage){.type = SERVER_PONG, .pong_id = rig->client.ping_id});
    rig_wait(rig, 10);
    assert_contains(rig_screen(rig, 80, 24), "poor connection");
}

RIG_TEST(a_lobby_wakes_it_only_to_keep_alive)
{
    rig->room.phase = PHASE_LOBBY;
    rig_seat(rig, 0);
    rig_send(rig, (ServerMessage){.type = SERVER_PONG, .pong_id = 1});
    assert_int_equal(client_advance(&rig->client, rig->now_ms) - rig->now_ms, 5000);
    rig_screen(rig, 80, 24);
    assert_true(rig->canvas.stale_at_ms == NEVER_MS);
}

RIG_TEST(a_held_key_is_no_flood_and_the_next_acts_at_once)
{
    rig_seat(rig, 0);
    for (int i = 0; i < 200; i++) {
        rig_type(rig, "a");
        rig_wait(rig, 5);
    }
    assert_int_equal(rig_count(rig_sent(rig), "\"left\""), 7);
    rig_type(rig, "w");
    assert_contains(rig_sent(rig), "{\"type\":\"input\",\"dir\":\"up\",\"tick\":100}");
}

RIG_TEST(no_keys_reach_the_servers_flood_limit_and_the_last_turn_wins)
{
    rig_seat(rig, 0);
    for (int i = 0; i < 1000; i++) {
        rig_type(rig, "ad1poz");
        rig_wait(rig, 1);
    }
    assert_in_range(rig_count(rig_sent(rig), "\n"), 50, 100);
    rig_type(rig, "ws");
    rig_wait(rig, 20);
    assert_contains(rig_sent(rig), "\"down\"");
}

RIG_TEST(it_takes_its_seat_and_overlay_back_with_the_token)
{
    rig_seat(rig, 0);
    rig_type(rig, "o");
    assert_lacks(rig_sent(rig), "secret");
    send_error(rig, ERROR_SHUTDOWN, true);
    assert_int_equal(rig->client.connection, CONNECTION_WAITING);
    assert_contains(rig_screen(rig, 80, 24), "reconnecting, for 0 s now");
    rig_wait(rig, 250);
    rig->room.state.tick = 40;
    rig_seat(rig, 0);
    const char *sent = rig_sent(rig);
    assert_contains(sent, "\"token\":\"secret\"");
    assert_contains(sent, "{\"type\":\"overlay\",\"on\":true}");
    assert_contains(sent, "{\"type\":\"ack\",\"tick\":40}");
    assert_lacks(rig_screen(rig, 80, 24), "reconnecting");
}

RIG_TEST(it_keeps_trying_ever_more_slowly_until_the_person_quits)
{
    rig_seat(rig, 0);
    client_disconnected(&rig->client, "Lost.", rig->now_ms);
    int dials[10] = {0};
    for (int waited_ms = 0; waited_ms < COUNT_OF(dials) * 60000; waited_ms += 50) {
        if (rig->client.connection == CONNECTION_DIALING) {
            dials[waited_ms / 60000]++;
            client_disconnected(&rig->client, "Refused.", rig->now_ms);
        }
        rig_wait(rig, 50);
    }
    assert_in_range(dials[0], 59, 62);
    assert_int_equal(dials[9], 12);
    assert_contains(rig_screen(rig, 80, 24), "reconnecting, for 10 min 0 s now");
    assert_contains(rig->text.bytes, "Refused.");
    assert_int_equal(rig->canvas.stale_at_ms, rig->now_ms + 1000);
    rig_type(rig, "qy");
    assert_int_equal(rig->client.connection, CONNECTION_ENDED);
    assert_string_equal(rig->client.failure.text, "");
    assert_string_equal(rig->client.token, "secret"); /* the server heard no goodbye */
}

RIG_TEST(a_night_asleep_and_a_full_room_do_not_end_it)
{
    rig_seat(rig, 0);
    rig->now_ms += 8 * 3600 * 1000;
    send_error(rig, ERROR_TIMEOUT, true);
    rig->now_ms += 8 * 3600 * 1000;
    rig_wait(rig, 0);
    client_connected(&rig->client, rig->now_ms);
    send_error(rig, ERROR_ROOM_FULL, true);
    rig_wait(rig, 1000);
    rig_seat(rig, 0);
}

RIG_TEST(a_full_room_ends_a_first_try)
{
    client_connected(&rig->client, rig->now_ms);
    send_error(rig, ERROR_ROOM_FULL, true);
    assert_int_equal(rig->client.connection, CONNECTION_ENDED);
}

RIG_TEST(in_play_it_is_never_quiet_for_long_even_with_no_feed)
{
    rig_seat(rig, 0);
    for (int i = 0; i < 10; i++) {
        rig_sent(rig);
        rig_wait(rig, 700);
        assert_contains(rig_sent(rig), "ping");
    }
}

RIG_TEST(a_knock_waits_its_minute_in_silence)
{
    client_free(&rig->client);
    client_init(&rig->client, &(Greeting){.name = "ann", .knock = true}, rig->now_ms);
    client_connected(&rig->client, rig->now_ms);
    assert_contains(rig_sent(rig), "\"knock\":true");
    rig_send(rig, (ServerMessage){.type = SERVER_NOTICE, .notice = "Wait."});
    rig_wait(rig, KNOCK_WAIT_MS);
    assert_string_equal(rig_sent(rig), "");
    assert_contains(rig_screen(rig, 80, 24), "Waiting to be let in");
    rig_type(rig, "\x1b");
    rig_wait(rig, 300);
    assert_int_equal(rig->client.connection, CONNECTION_ENDED);
    assert_string_equal(rig->client.failure.text, "");
}

RIG_TEST(a_silent_link_is_dead_but_a_suspended_client_is_not)
{
    rig_seat(rig, 0);
    rig_send_tick(rig);
    rig->now_ms += 20000;
    rig_wait(rig, 7999);
    assert_int_equal(rig->client.connection, CONNECTION_SEATED);
    rig_wait(rig, 1);
    assert_int_equal(rig->client.connection, CONNECTION_WAITING);
}

RIG_TEST(a_server_that_never_seats_it_is_given_up)
{
    client_connected(&rig->client, rig->now_ms);
    for (int i = 0; i < 8; i++) {
        rig_send(rig, (ServerMessage){.type = SERVER_HEARTBEAT});
        rig_wait(rig, 1000);
    }
    assert_int_equal(rig->client.connection, CONNECTION_ENDED);
    assert_string_equal(rig->client.failure.text, "The server does not answer.");
}

RIG_TEST(a_refusal_passes_and_a_fatal_error_ends_it)
{
    rig_seat(rig, 0);
    send_error(rig, ERROR_TOO_FAST, false);
    assert_contains(rig_screen(rig, 80, 24), "Because.");
    rig_wait(rig, 5000);
    assert_lacks(rig_screen(rig, 80, 24), "Because.");
    send_error(rig, ERROR_KICKED, true);
    assert_int_equal(rig->client.connection, CONNECTION_ENDED);
    assert_string_equal(rig->client.token, "");
    assert_string_equal(rig->client.failure.text, "Because.");
}

RIG_TEST(leaving_says_goodbye_and_is_no_failure)
{
    rig_seat(rig, 0);
    rig_type(rig, "qy");
    assert_contains(rig_sent(rig), "{\"type\":\"leave\"}");
    assert_string_equal(rig->client.token, "");
    rig_wait(rig, 300);
    assert_int_equal(rig->client.connection, CONNECTION_ENDED);
    assert_string_equal(rig->client.failure.text, "");
}

#define TICK_WITH(fields) "{\"type\":\"tick\",\"tick\":1,\"score\":0," fields "}\n"

TEST(what_is_off_the_maze_ends_it)
{
    static const char *const lines[] = {
        TICK_WITH("\"players\":[[0,144,0,\"up\",\"alive\"]],\"ghosts\":[]"),
        TICK_WITH("\"players\":[],\"ghosts\":[[0,0,80,\"up\",\"chase\"]]"),
        TICK_WITH("\"players\":[],\"ghosts\":[],\"eaten\":[[9,0]]"),
        TICK_WITH("\"players\":[],\"ghosts\":[],\"fruit\":[[0,5],100]"),
        TICK_WITH("\"players\":[],\"ghosts\":[],\"events\":[[\"ghost\",0,[200,1],200]]"),
        "{\"type\":\"plans\",\"plans\":[{\"id\":0,\"path\":[[1,99]],\"target\":[1,1]}]}\n",
    };
    for (int i = 0; i < COUNT_OF(lines); i++) {
        ClientRig rig;
        rig_start(&rig);
        rig_seat(&rig, 0);
        rig_send_text(&rig, lines[i]);
        assert_int_equal(rig.client.connection, CONNECTION_ENDED);
        assert_contains(rig.client.failure.text, "off the maze");
        assert_int_equal(rig.client.room_state.snapshot.state.tick, 100);
        rig_free(&rig);
    }
}

RIG_TEST(state_before_a_welcome_ends_it)
{
    client_connected(&rig->client, rig->now_ms);
    rig_send_room(rig);
    assert_contains(rig->client.failure.text, "before the welcome");
}

RIG_TEST(a_line_with_no_end_ends_it)
{
    char chunk[4096];
    memset(chunk, ' ', sizeof chunk);
    rig_seat(rig, 0);
    for (size_t sent = 0; sent <= MAX_SERVER_LINE_BYTES; sent += sizeof chunk)
        client_receive(&rig->client, chunk, sizeof chunk, rig->now_ms);
    assert_contains(rig->client.failure.text, "too long");
}

RIG_TEST(words_and_characters_from_a_later_release_do_not_end_it)
{
    rig_seat(rig, 0);
    rig_send_text(rig, TICK_WITH("\"players\":[[0,16,16,\"up\",\"flying\"]],"
                                 "\"ghosts\":[[0,32,16,\"up\",\"stunned\"]],"
                                 "\"events\":[[\"pincer\",0,[1,1],500]]"));
    rig_send_text(rig, "{\"type\":\"callout\",\"id\":1,\"kind\":\"gate\"}\n");
    rig_send_text(rig,
                  "{\"type\":\"chat\",\"id\":1,\"name\":\"bob\",\"text\":\"so \U0001FAE9\"}\n");
    assert_int_equal(rig->client.connection, CONNECTION_SEATED);
    assert_int_equal(rig->client.room_state.snapshot.state.tick, 1);
    assert_contains(rig_screen(rig, 80, 24), "bob: so ");
    rig_type(rig, "t\U0001FAE9\r");
    assert_contains(rig_sent(rig), "\"text\":\"\U0001FAE9\"");
}

TEST(a_bad_name_or_chat_line_is_shown_harmless_and_ends_nothing)
{
    ClientRig rig;
    rig_start(&rig);
    rig_seat(&rig, 0);
    rig_send_text(
        &rig,
        "{\"type\":\"chat\",\"id\":-1,\"name\":\"\",\"text\":\"\\u001b[2J\\udb40\\udc67\"}\n");
    assert_int_equal(rig.client.connection, CONNECTION_SEATED);
    assert_string_equal(rig.client.room_state.chat[0].text, "?: ?[2J?");
    rig_free(&rig);
}
