/* Every test that runs `pacmates host` or opens the menu's Join page. */
#include <stdio.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

#include "tests/e2e/stage.h"

STAGE_TEST(a_host_invites_chats_kicks_and_is_warned)
{
    Tty *host = stage_run(stage, NULL,
                          WORDS("pacmates", "host", "--listen", "127.0.0.1", "--port", "0",
                                "--key-file", "key", "--room", "den", "--name", "ann"));
    stage_await_text(stage, host, "/den");
    char invite[256];
    assert_int_equal(
        sscanf(strstr(tty_text(host), "pacmates join "), "pacmates join %255s", invite), 1);
    assert_contains(invite, "@127.0.0.1:");
    stage_await_refusal(stage,
                        stage_run(stage, NULL, WORDS("pacmates", "join", strchr(invite, '@') + 1)),
                        1, "key");

    Tty *bob = stage_run(stage, NULL, WORDS("pacmates", "join", invite, "--name", "bob"));
    Tty *fan = stage_run(stage, NULL, WORDS("pacmates", "watch", invite, "--name", "fan"));
    stage_await_text(stage, bob, "1 watching");
    stage_await_text(stage, fan, "bob");
    tty_type(fan, "tgo, quick y'all\r");
    stage_await_text(stage, host, "fan: go, quick y'all");
    tty_type(host, "fb");
    AWAIT(stage, bob, tty_shows(bob, "Difficulty hard") && tty_shows(bob, "Bots       1"));
    stage_type_for(stage, host, "x", "Kick whom?");
    tty_type(host, "2");
    stage_await_refusal(stage, bob, 1, "kicked");

    stage_type_for(stage, host, "q", "it ends for everybody");
    tty_type(host, "y");
    assert_int_equal(stage_await_exit(stage, host), 0);
    stage_await_refusal(stage, fan, 1, "The host has ended the game.");
}

STAGE_TEST(a_host_is_told_that_its_port_is_taken)
{
    int mock = stage_bind_mock(stage);
    assert_int_equal(listen(mock, 1), 0);
    REFUSED(1, "in use", NULL, "pacmates", "host", "--listen", "127.0.0.1", "--port",
            strchr(stage->address, ':') + 1);
    close(mock);
}

STAGE_TEST(the_menu_lists_rooms_and_survives_a_wrong_address)
{
    int mock = stage_bind_mock(stage);
    Tty *tty = stage_run(stage, NULL, WORDS("pacmates", "--name", "bob"));
    stage_await_text(stage, tty, "Join");
    stage_type_for(stage, tty, "jj\r", "Address");
    tty_type(tty, stage->address);
    stage_type_for(stage, tty, "/den\r", "connection refused");
    close(mock);

    stage_serve(stage, NULL, "3");
    Tty *ann = stage_join(stage, NULL, "ann");
    tty_type(tty, "\x15");
    tty_type(tty, stage->address);
    stage_type_for(stage, tty, "\r", "1 of 4");
    tty_type(tty, "\r");
    stage_await_text(stage, ann, "2◄  bob");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        stage_test(a_host_invites_chats_kicks_and_is_warned),
        stage_test(a_host_is_told_that_its_port_is_taken),
        stage_test(the_menu_lists_rooms_and_survives_a_wrong_address),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
