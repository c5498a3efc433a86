/* What each key does in a live game. */
#include "common/grid/body.h"
#include "tests/unit/client_rig.h"

#include "common/base/array.h"

static const char *sent_for(ClientRig *rig, const char *keys)
{
    rig_wait(rig, 200);
    rig_sent(rig);
    rig_type(rig, keys);
    return rig_sent(rig);
}

RIG_TEST(arrows_wasd_and_hjkl_steer)
{
    static const Key keys[][DIRECTION_COUNT] = {{PRESS_UP, PRESS_RIGHT, PRESS_DOWN, PRESS_LEFT},
                                                {'w', 'd', 's', 'a'},
                                                {'W', 'D', 'S', 'A'},
                                                {'k', 'l', 'j', 'h'}};
    rig_seat(rig, 0);
    for (int i = 0; i < COUNT_OF(keys) * DIRECTION_COUNT; i++) {
        sent_for(rig, "");
        controls_press(&rig->controls, &rig->client, keys[i / 4][i % 4], rig->now_ms);
        assert_contains(rig_sent(rig), direction_names[i % 4]);
    }
}

RIG_TEST(the_wheel_never_steers)
{
    static const Dialog dialogs[] = {DIALOG_NONE, DIALOG_CHAT, DIALOG_HELP, DIALOG_INVITE};
    rig_seat(rig, 0);
    for (int i = 0; i < COUNT_OF(dialogs); i++) {
        rig->controls.dialog = dialogs[i];
        controls_press(&rig->controls, &rig->client, PRESS_WHEEL_UP, rig->now_ms);
        controls_press(&rig->controls, &rig->client, PRESS_WHEEL_DOWN, rig->now_ms);
        assert_lacks(rig_sent(rig), "input");
        assert_int_equal(rig->controls.dialog, dialogs[i]);
    }
    assert_lacks(sent_for(rig, "\033OA\033OB"), "input"); /* as it comes while invites show */
}

RIG_TEST(only_y_after_q_leaves)
{
    rig_seat(rig, 0);
    assert_lacks(sent_for(rig, "yqnyq\n"), "leave");
    assert_contains(sent_for(rig, "?qY"), "leave");
}

RIG_TEST(a_teammate_who_is_offline_is_no_reason_to_play_on_under_the_help)
{
    rig_seat(rig, 0);
    assert_lacks(sent_for(rig, "? "), "pause");
    rig->room.roster[1].offline = true;
    rig_send_room(rig);
    assert_contains(sent_for(rig, "?"), "pause");
}

RIG_TEST(the_leader_cycles_the_settings_between_games)
{
    rig_seat(rig, 0);
    assert_lacks(sent_for(rig, "mfb\n"), "settings");
    rig->room.phase = PHASE_OVER;
    rig->room.settings.bots = MAX_BOTS;
    rig_send_room(rig);
    assert_contains(sent_for(rig, "mm\n"), "{\"type\":\"settings\",\"maze\":\"orbit\"}");
    assert_contains(sent_for(rig, "f"), "{\"type\":\"settings\",\"difficulty\":\"hard\"}");
    assert_contains(sent_for(rig, "b"), "{\"type\":\"settings\",\"bots\":0}");
    assert_contains(sent_for(rig, "bb"), "\"bots\":2}"); /* before any snapshot came */
    assert_contains(sent_for(rig, "\n"), "ready");
    rig->room.leader = 1;
    rig_send_room(rig);
    assert_lacks(sent_for(rig, "m"), "settings");
    assert_contains(rig_screen(rig, 80, 24), "The settings are up to bob.");
}

RIG_TEST(letters_type_in_chat_and_arrows_still_steer)
{
    rig_seat(rig, 0);
    assert_lacks(sent_for(rig, "twait, \"qy\"x\b"), "input");
    controls_press(&rig->controls, &rig->client, PRESS_LEFT, rig->now_ms);
    assert_contains(rig_sent(rig), "\"left\"");
    assert_contains(sent_for(rig, "\n"), "{\"type\":\"chat\",\"text\":\"wait, \\\"qy\\\"\"}");
    assert_lacks(sent_for(rig, "t  \n"), "chat");
    assert_contains(sent_for(rig, "2"), "{\"type\":\"callout\",\"kind\":\"cookie\"}");
}

RIG_TEST(chat_that_cannot_be_sent_is_kept)
{
    rig_seat(rig, 0);
    rig_type(rig, "thello");
    client_disconnected(&rig->client, "Lost.", rig->now_ms);
    rig_type(rig, "\n");
    rig_wait(rig, 250);
    rig_seat(rig, 0);
    assert_contains(sent_for(rig, "\n"), "hello");
}

RIG_TEST(help_pauses_only_a_lone_players_game)
{
    rig_seat(rig, 0);
    assert_lacks(sent_for(rig, "? "), "pause");
    rig->room.roster[1].bot = true;
    rig_send_room(rig);
    assert_contains(sent_for(rig, "?"), "pause");
    assert_contains(sent_for(rig, " "), "resume");
}

RIG_TEST(p_pauses_and_resumes)
{
    rig_seat(rig, 1);
    assert_contains(sent_for(rig, "p"), "pause");
    rig->room.phase = PHASE_PAUSED;
    rig_send_room(rig);
    assert_contains(sent_for(rig, "p"), "resume");
}

RIG_TEST(any_key_wakes_an_away_player_at_once)
{
    rig_seat(rig, 0);
    assert_int_equal(rig_count(sent_for(rig, "zzz"), "wake"), 1);
    rig->room.state.players[0].state = WIRE_AWAY;
    rig->room.phase = PHASE_PAUSED;
    rig_send_room(rig);
    assert_contains(sent_for(rig, "a"), "wake");
}

RIG_TEST(the_leader_kicks_only_other_people)
{
    rig_seat(rig, 0);
    assert_lacks(sent_for(rig, "x1x3x\x1b"), "kick");
    assert_contains(sent_for(rig, "x2"), "{\"type\":\"kick\",\"id\":1}");
}

RIG_TEST(a_spectator_only_chats_and_looks)
{
    rig_seat(rig, NOBODY);
    assert_string_equal(sent_for(rig, "wasd\np123mfbx\t"), "");
    assert_int_equal(rig->controls.followed_id, 1);
    assert_int_equal(rig_count(sent_for(rig, "othi\n"), "\n"), 2);
}

RIG_TEST(a_lone_player_is_paused_in_every_phase_that_ticks)
{
    static const Phase phases[] = {PHASE_COUNTDOWN, PHASE_PLAYING, PHASE_CLEARED};
    static const Key keys[][2] = {{'?', ' '}, {'q', 'n'}, {PRESS_SUSPEND, PRESS_CONTINUE}};
    rig->room.roster[1].bot = true;
    rig_seat(rig, 0);
    for (int i = 0; i < COUNT_OF(phases) * COUNT_OF(keys); i++) {
        rig->room.phase = phases[i / COUNT_OF(keys)];
        rig_send_room(rig);
        sent_for(rig, "");
        controls_press(&rig->controls, &rig->client, keys[i % COUNT_OF(keys)][0], rig->now_ms);
        assert_contains(rig_sent(rig), "pause");
        controls_press(&rig->controls, &rig->client, keys[i % COUNT_OF(keys)][1], rig->now_ms);
        assert_contains(rig_sent(rig), "resume");
    }
}

RIG_TEST(a_game_that_starts_under_the_help_is_paused)
{
    rig->room.roster[1].bot = true;
    rig->room.phase = PHASE_LOBBY;
    rig_seat(rig, 0);
    assert_lacks(sent_for(rig, "\r?"), "pause");
    rig->room.phase = PHASE_COUNTDOWN;
    rig_send_room(rig);
    rig_send_tick(rig);
    assert_int_equal(rig_count(rig_sent(rig), "pause"), 1);
}

RIG_TEST(enter_takes_ready_back_unless_it_is_held_or_doubled)
{
    rig->room.phase = PHASE_LOBBY;
    rig_seat(rig, 0);
    assert_int_equal(rig_count(sent_for(rig, "\r\r"), "\"ready\""), 1);
    rig->room.roster[0].ready = true;
    rig_send_room(rig);
    rig_wait(rig, 460); /* with the wait in sent_for, this is X11's delay before a repeat */
    for (int i = 0; i < 10; i++)
        assert_lacks(sent_for(rig, "\r"), "ready");
    rig_wait(rig, 600);
    assert_contains(sent_for(rig, "\r"), "{\"type\":\"unready\"}");
}

RIG_TEST(a_plain_2_steers_for_those_who_steer_with_digits)
{
    rig_seat(rig, 0);
    assert_contains(sent_for(rig, "2"), "cookie");
    assert_contains(sent_for(rig, "8"), "\"up\"");
    assert_contains(sent_for(rig, "4"), "\"left\"");
    assert_contains(sent_for(rig, "6"), "\"right\"");
    assert_contains(sent_for(rig, "2"), "\"down\"");
    assert_lacks(rig->sent.bytes, "cookie");
    assert_contains(sent_for(rig, "5"), "cookie");
    assert_contains(sent_for(rig, "w2"), "cookie");
}

RIG_TEST(a_paste_does_nothing_outside_chat)
{
    rig_seat(rig, 0);
    assert_string_equal(sent_for(rig, "\x1b[200~brb\rpizza is here\x1b[201~"), "");
    assert_lacks(sent_for(rig, "q\x1b[200~yes\x1b[201~"), "leave");
    assert_int_equal(rig->controls.dialog, DIALOG_QUIT);
    assert_lacks(sent_for(rig, "nt\x1b[200~brb\rpizza\r\x1b[201~\x1bOx\x1b[15~"), "chat");
    assert_contains(sent_for(rig, "\r"), "\"text\":\"brb pizza8\"");
}

RIG_TEST(the_kick_dialog_reaches_offline_players_and_every_spectator)
{
    rig->room.roster[1].offline = true;
    rig->room.spectators = rig->room.watcher_count = 5;
    for (int i = 0; i < 5; i++)
        rig->room.watchers[i] = (Visitor){10 + i, {'w', (char)('a' + i)}};
    rig_seat(rig, 0);
    assert_contains(sent_for(rig, "x2"), "{\"type\":\"kick\",\"id\":1}");
    rig_type(rig, "x\t\t");
    assert_contains(rig_screen(rig, 80, 24), "Kick which spectator?  1 wd  2 we  Tab more");
    rig->room.watchers[3] = rig->room.watchers[4];
    rig->room.spectators = rig->room.watcher_count = 4;
    rig_send_room(rig);
    assert_contains(sent_for(rig, "1"), "\"spectator\":true,\"id\":13");
    assert_contains(sent_for(rig, "x\t\t\t2"), "{\"type\":\"kick\",\"id\":1}");
}

RIG_TEST(the_leader_answers_a_knock_with_one_key_and_plays_on)
{
    rig_seat(rig, 0);
    assert_lacks(sent_for(rig, "yn"), "answer");
    rig->room.knock = (Visitor){7, "cy"};
    rig_send_room(rig);
    assert_contains(rig_screen(rig, 80, 24), "cy is knocking   y lets them in   n turns");
    assert_contains(sent_for(rig, "a"), "left");
    assert_contains(sent_for(rig, "y"), "{\"type\":\"answer\",\"id\":7,\"admit\":true}");

    rig->room.knock = (Visitor){8, "di"};
    rig_send_room(rig);
    assert_lacks(sent_for(rig, "y"), "answer"); /* a doubled key lets no second person in */
    rig_wait(rig, 750);
    assert_contains(sent_for(rig, "n"), "\"id\":8,\"admit\":false");
}

RIG_TEST(only_the_leader_is_shown_a_knock)
{
    rig->room.knock = (Visitor){7, "cy"};
    rig_seat(rig, 1);
    assert_lacks(rig_screen(rig, 80, 24), "knocking");
    assert_lacks(sent_for(rig, "y"), "answer");
}

static void hear_bob(ClientRig *rig)
{
    rig_send(rig, (ServerMessage){.type = SERVER_CALLOUT, .callout = {1, CALLOUT_HELP}});
    rig_send(rig, (ServerMessage){.type = SERVER_CHAT, .chat = {1, "bob", "noise"}});
}

RIG_TEST(a_muted_player_is_neither_read_nor_heard_until_that_is_undone)
{
    const RoomState *room = &rig->client.room_state;
    rig_seat(rig, 0);
    rig_send(rig, (ServerMessage){.type = SERVER_CHAT, .chat = {NOBODY, "cy", "hello"}});
    rig_send(rig, (ServerMessage){.type = SERVER_CHAT, .chat = {1, "bob", "noise"}});
    assert_lacks(sent_for(rig, "z2"), "kick");
    hear_bob(rig);
    rig_send(rig,
             (ServerMessage){.type = SERVER_CHAT, .chat = {NOBODY, "(watching) bob", "noise"}});
    assert_lacks(rig_screen(rig, 120, 40), "noise");
    assert_string_equal(room->chat[0].text, "cy: hello");
    assert_int_equal(room->callouts[1].until_ms, 0); /* which the sound follows too */

    sent_for(rig, "z");
    assert_contains(rig_screen(rig, 80, 24), "Mute or unmute whom?");
    sent_for(rig, "2");
    hear_bob(rig);
    assert_string_equal(room->chat[0].text, "bob: noise");
    assert_true(room->callouts[1].until_ms > rig->now_ms);
}

RIG_TEST(a_server_without_private_rooms_is_left_at_once)
{
    rig->client.greeting.is_private = true;
    client_connected(&rig->client, rig->now_ms);
    rig_send(rig, (ServerMessage){.type = SERVER_WELCOME,
                                  .welcome = {PROTOCOL_VERSION, 0, "secret", DEFAULT_ROOM,
                                              TICKS_PER_SECOND, UNITS_PER_TILE}});
    rig_send_room(rig);
    assert_contains(rig_sent(rig), "leave");
    client_disconnected(&rig->client, "The server hung up.", rig->now_ms);
    assert_int_equal(rig->client.connection, CONNECTION_ENDED);
    assert_contains(rig->client.failure.text, "too old for private rooms");
    assert_false(room_state_has_room(&rig->client.room_state));
}
