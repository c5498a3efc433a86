/* Every test that runs `pacmates host` or opens the menu's Join page. Both multicast, so
 * each of these tests first moves to an island. */
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

#include "common/base/array.h"
#include "tests/e2e/island.h"
#include "tests/e2e/stage.h"

enum { INVITE_SIZE = 256 };

static const TtySetup wide = {.columns = 120, .rows = 30};

static void read_invite(Stage *stage, Tty *host, char invite[INVITE_SIZE])
{
    stage_await_text(stage, host, "/den");
    assert_int_equal(
        sscanf(strstr(tty_text(host), "pacmates join "), "pacmates join %255s", invite), 1);
}

STAGE_TEST(a_host_invites_chats_kicks_and_is_warned)
{
    island_require();
    Tty *host = stage_run(stage, NULL,
                          WORDS("pacmates", "host", "--listen", "127.0.0.1", "--port", "0",
                                "--room", "den", "--name", "ann"));
    char invite[INVITE_SIZE];
    read_invite(stage, host, invite);
    stage_type_for(stage, host, "c", "invite copied");
    assert_contains(host->output.bytes, "\x1b]52;c;cGFjbWF0ZXMgam9pbi"); /* "pacmates join" */
    assert_contains(invite, "@127.0.0.1:");
    stage_await_refusal(stage,
                        stage_run(stage, NULL, WORDS("pacmates", "join", strchr(invite, '@') + 1)),
                        1, "key");

    Tty *bob = stage_run(stage, NULL, WORDS("pacmates", "join", invite, "--name", "bob"));
    Tty *fan = stage_run(stage, NULL, WORDS("pacmates", "watch", invite, "--name", "fan"));
    stage_await_text(stage, bob, "1 watching");
    stage_await_text(stage, fan, "bob");
    tty_type(fan, "tgo, quick y'all\r");
    stage_await_text(stage, host, "(watching) fan: go, quick y'all");
    tty_type(host, "fb");
    AWAIT(stage, bob, tty_shows(bob, "Difficulty hard") && tty_shows(bob, "Bots       1"));
    stage_type_for(stage, host, "x", "Kick whom?");
    tty_type(host, "2");
    stage_await_refusal(stage, bob, 1, "kicked");

    Tty *pest = stage_run(stage, NULL, WORDS("pacmates", "watch", invite, "--name", "pest"));
    stage_await_text(stage, host, "2 watching");
    stage_type_for(stage, host, "x", "2 pest");
    tty_type(host, "2");
    stage_await_refusal(stage, pest, 1, "kicked");

    stage_type_for(stage, host, "q", "it ends for everybody");
    tty_type(host, "y");
    assert_int_equal(stage_await_exit(stage, host), 0);
    stage_await_refusal(stage, fan, 1, "The host has ended the game.");
}

STAGE_TEST(hosts_that_name_no_port_take_the_next_free_one)
{
    island_require();
    stage_await_text(stage, stage_run(stage, &wide, WORDS("pacmates", "host")), ":7226+");
    stage_await_text(stage, stage_run(stage, &wide, WORDS("pacmates", "host")), ":7227+");
    Tty *menu = stage_run(stage, &wide, WORDS("pacmates"));
    stage_await_text(stage, menu, "Join");
    stage_type_for(stage, menu, "jjj\r", "Who is coming?");
    stage_type_for(stage, menu, "\r", ":7228+");
    REFUSED(1, "7226 is already in use", NULL, "pacmates", "host", "--advertise", ISLAND_ADDRESS);
}

STAGE_TEST(a_host_is_told_that_its_port_is_taken)
{
    island_require();
    int mock = stage_bind_mock(stage);
    assert_int_equal(listen(mock, 1), 0);
    REFUSED(1, "in use", NULL, "pacmates", "host", "--listen", "127.0.0.1", "--port",
            strchr(stage->address, ':') + 1);
    close(mock);
}

STAGE_TEST(the_menu_lists_rooms_and_survives_a_wrong_address)
{
    island_require();
    int mock = stage_bind_mock(stage);
    Tty *tty = stage_run(stage, NULL, WORDS("pacmates", "--name", "bob"));
    stage_await_text(stage, tty, "Join");
    stage_type_for(stage, tty, "jjjj\r", "Address");
    tty_type(tty, stage->address);
    stage_type_for(stage, tty, "/den\r", "connection refused");
    close(mock);

    stage_serve(stage, NULL, "3");
    Tty *ann = stage_join(stage, NULL, "ann");
    tty_type(tty, "\x15");
    tty_type(tty, stage->address);
    stage_type_for(stage, tty, "\r", "1 of 4");
    tty_type(tty, "\r");
    stage_await_text(stage, ann, "2◕  bob");
}

STAGE_TEST(the_menu_asks_who_is_coming)
{
    island_require();
    Tty *host = stage_run(stage, NULL, WORDS("pacmates", "--listen", "127.0.0.1", "--port", "0"));
    stage_await_text(stage, host, "Host");
    stage_type_for(stage, host, "4", "Who is coming?");
    stage_type_for(stage, host, "j\r", "This machine only");
    assert_true(tty_shows(host, "Friends anywhere"));
    AWAIT(stage, host, tty_shows(host, "--listen") && !tty_shows(host, "Asking the router"));
}

static Tty *open_join_page(Stage *stage)
{
    Tty *tty = stage_run(stage, NULL, WORDS("pacmates", "--name", "bob"));
    stage_await_text(stage, tty, "Join");
    stage_type_for(stage, tty, "5", "On this network");
    return tty;
}

STAGE_TEST(a_pasted_invite_is_remembered_until_it_is_forgotten)
{
    island_require();
    Tty *host = stage_run(stage, &wide, WORDS("pacmates", "host", "--room", "den"));
    char invite[INVITE_SIZE];
    read_invite(stage, host, invite);
    Tty *bob = open_join_page(stage);
    tty_type(bob, "\x1b[200~Hi!\nRun `pacmates join ");
    tty_type(bob, invite);
    stage_type_for(stage, bob, "` at 8:30.\n\x1b[201~\r", "(you)");
    stage_type_for(stage, bob, "qy", "You have left the game.");
    tty_type(bob, "qy");
    assert_int_equal(stage_await_exit(stage, bob), 0);

    bob = open_join_page(stage);
    stage_await_text(stage, bob, ":7226  #den");
    *strchr(invite, '@') = '\0';
    assert_false(tty_shows(bob, invite));
    stage_type_for(stage, bob, "\t\r", "(you)");

    bob = open_join_page(stage);
    stage_type_for(stage, bob, "\t", "Del forget");
    tty_type(bob, "\x1b[3~");
    AWAIT(stage, bob, !tty_shows(bob, "Recent"));
    tty_type(bob, "\003");
    assert_int_equal(stage_await_exit(stage, bob), 0);
    assert_false(stage_state_holds(invite));
}

STAGE_TEST(a_full_room_and_the_hosts_quitting_lead_back_to_the_menu)
{
    island_require();
    Tty *host =
        stage_run(stage, &wide, WORDS("pacmates", "host", "--room", "den", "--with", "amy"));
    char invite[INVITE_SIZE];
    read_invite(stage, host, invite);
    stage_await_text(stage, host, "waiting WASD");
    Tty *pair = stage_run(stage, NULL, WORDS("pacmates", "--with", "ben"));
    stage_await_text(stage, pair, "Solo");
    stage_type_for(stage, pair, "5", "Address");
    tty_type(pair, invite);
    stage_type_for(stage, pair, "\r", "waiting WASD");
    Tty *late = open_join_page(stage);
    tty_type(late, invite);
    stage_type_for(stage, late, "\r", "den is full");
    tty_type(host, "qy");
    stage_await_text(stage, pair, "Solo");
    stage_await_text(stage, pair, "The host has ended");
}

STAGE_TEST(a_host_that_died_gets_its_seat_back_and_its_namesake_does_not)
{
    island_require();
    const char *const *hosting = WORDS("pacmates", "host", "--room", "den", "--name", "ann");
    Tty *host = stage_run(stage, &wide, hosting);
    char invite[INVITE_SIZE];
    read_invite(stage, host, invite);
    Tty *bob = stage_run(stage, NULL, WORDS("pacmates", "join", invite, "--name", "bob"));
    stage_await_text(stage, bob, "(you)");
    stage_start_game(stage, host, bob);
    static const int ends[] = {SIGHUP, SIGKILL};
    for (int i = 0; i < COUNT_OF(ends); i++) {
        kill(host->pid, ends[i]);
        stage_await_exit(stage, host);
        stage_await_text(stage, bob, "Can't connect");
        host = stage_run(stage, &wide, hosting);
        stage_await_text(stage, host, "(you)");
        AWAIT(stage, bob,
              tty_shows(bob, "(leader)") && !tty_shows(bob, "reconnecting") &&
                  !tty_shows(bob, "offline"));
        assert_false(tty_shows(bob, "3◕"));
    }
    stage_run(stage, NULL, WORDS("pacmates", "join", invite, "--name", "ann"));
    stage_await_text(stage, bob, "3◕  ann");
}
