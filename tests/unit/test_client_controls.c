/* What each key does in a live game. */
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

RIG_TEST(only_y_after_q_leaves)
{
    rig_seat(rig, 0);
    assert_lacks(sent_for(rig, "yqnyq\n"), "leave");
    assert_contains(sent_for(rig, "?qY"), "leave");
}

RIG_TEST(the_leader_cycles_the_settings_between_games)
{
    rig_seat(rig, 0);
    assert_lacks(sent_for(rig, "mfb\n"), "settings");
    rig->room.phase = PHASE_OVER;
    rig->room.settings.bots = MAX_BOTS;
    rig_send_room(rig);
    assert_contains(sent_for(rig, "m"), "{\"type\":\"settings\",\"maze\":\"orbit\"}");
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

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(arrows_wasd_and_hjkl_steer),
        cmocka_unit_test(only_y_after_q_leaves),
        cmocka_unit_test(the_leader_cycles_the_settings_between_games),
        cmocka_unit_test(letters_type_in_chat_and_arrows_still_steer),
        cmocka_unit_test(chat_that_cannot_be_sent_is_kept),
        cmocka_unit_test(help_pauses_only_a_lone_players_game),
        cmocka_unit_test(p_pauses_and_resumes),
        cmocka_unit_test(any_key_wakes_an_away_player_at_once),
        cmocka_unit_test(the_leader_kicks_only_other_people),
        cmocka_unit_test(a_spectator_only_chats_and_looks),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
