/* What a host is shown of its invites. */
#include <stdio.h>
#include <string.h>

#include "tests/unit/client_rig.h"

#define KEY "abcdefghjkmnpqrs@"
#define PORT_AND_PIN ":7226+abcdefghij234567klmn"
#define LAN KEY "192.168.178.120" PORT_AND_PIN
#define OUTSIDE KEY "203.0.113.9" PORT_AND_PIN

static void host(ClientRig *rig, Invites *invites, Phase phase)
{
    invites_take_line(invites, "invite lan " LAN);
    rig->controls.invites = invites;
    rig->room.phase = phase;
    rig_seat(rig, 0);
}

RIG_TEST(the_routers_latest_word_is_shown_above_the_lans_invite)
{
    Invites invites = {.wants_internet = true};
    host(rig, &invites, PHASE_LOBBY);
    assert_contains(rig_screen(rig, 80, 24), "Asking the router");
    for (int i = 0; i < 2; i++) {
        invites_take_line(&invites, "invite internet " OUTSIDE);
        const char *screen = rig_screen(rig, 80, 24);
        assert_int_equal(rig_count(screen, "pacmates join " OUTSIDE "/lobby"), 1);
        assert_contains(strstr(screen, OUTSIDE), "pacmates join " LAN "/lobby");
        assert_lacks(screen, "router");
        invites_take_line(&invites, "router The router says no.");
        assert_contains(rig_screen(rig, 80, 24), "The router says no.");
        assert_lacks(rig->text.bytes, OUTSIDE);
    }
}

RIG_TEST(new_networks_replace_the_old_and_leave_the_routers_invite)
{
    Invites invites = {.wants_internet = true};
    host(rig, &invites, PHASE_LOBBY);
    invites_take_line(&invites, "networks changed");
    rig_type(rig, "\tc");
    assert_lacks(rig_screen(rig, 80, 24), LAN);
    invites_take_line(&invites, "invite lan " LAN);
    invites_take_line(&invites, "invite internet " OUTSIDE);
    invites_take_line(&invites, "networks changed");
    invites_take_line(&invites, "invite lan " KEY "10.0.0.5" PORT_AND_PIN);
    assert_contains(rig_screen(rig, 80, 24), "10.0.0.5");
    assert_contains(rig->text.bytes, OUTSIDE);
    assert_int_equal(invites.count, 2);
}

RIG_TEST(a_key_copies_the_marked_invite_and_another_moves_the_mark)
{
    Invites invites = {0};
    invites_take_line(&invites, "invite vpn " KEY "100.64.0.1" PORT_AND_PIN " tailscale0");
    host(rig, &invites, PHASE_PLAYING);
    invites_take_line(&invites, "invite lan " KEY "[fd00::2]" PORT_AND_PIN);
    invites_take_line(&invites, "invite pigeon " LAN);
    assert_lacks(rig_screen(rig, 80, 24), "pacmates join");
    rig_type(rig, "i");
    assert_contains(rig_screen(rig, 80, 24), "Friends on tailscale0");
    assert_lacks(rig->text.bytes, "fd00");
    rig_type(rig, "\t");
    assert_contains(rig_screen(rig, 80, 24), "fd00");
    rig_type(rig, "\tc");
    assert_contains(rig->controls.to_copy.bytes, "100.64.0.1");
    assert_string_equal(invites.list[controls_marked_invite(&rig->controls)].interface,
                        "tailscale0");
    assert_int_equal(invites.count, 3);
}

RIG_TEST(a_long_invite_drops_the_command_before_it_wraps)
{
    Invites invites = {.room = "the den"};
    host(rig, &invites, PHASE_LOBBY);
    assert_contains(rig_screen(rig, 80, 24), LAN "/the den");
    assert_lacks(rig->text.bytes, "pacmates join");
    snprintf(invites.room, sizeof invites.room, "%s", "the-den-that-is-far-too-long");
    assert_contains(rig_screen(rig, 80, 24), "/the-den\n-that-is-far-too-long");
}

RIG_TEST(the_invites_never_cover_the_maze)
{
    grid_free(&rig->room.maze);
    rig->room.maze = grid_new(28, 23, TILE_DOT);
    Invites invites = {.wants_internet = true};
    invites_take_line(&invites, "invite internet " OUTSIDE);
    host(rig, &invites, PHASE_PLAYING);
    rig_type(rig, "i");
    for (int rows = 18; rows <= 60; rows++) {
        const char *screen = rig_screen(rig, 130, rows);
        int band_row = rig_count(screen, "\n") - rig_count(strstr(screen, "Friends any"), "\n");
        const DrawItem *maze = rig->canvas.items;
        while (maze->kind != DRAW_MAZE)
            maze++;
        assert_true(maze->clip.height >= 23 || rows < 28);
        assert_true(maze->clip.y + maze->clip.height <= band_row);
    }
}

RIG_TEST(a_lone_host_is_not_caught_while_reading_out_the_invite)
{
    Invites invites = {0};
    rig->room.roster[1].bot = true;
    host(rig, &invites, PHASE_PLAYING);
    rig_type(rig, "i");
    assert_contains(rig_sent(rig), "pause");
    rig_type(rig, "c");
    assert_contains(rig_sent(rig), "resume");
}

RIG_TEST(a_knock_names_both_who_would_come_in)
{
    rig->room.knock = (Visitor){1, "cat"};
    strcpy(rig->room.knock_companion, "dan");
    rig_seat(rig, 0);
    assert_contains(rig_screen(rig, 60, 18),
                    "cat and dan knock   y lets them in   n turns them away");
}
