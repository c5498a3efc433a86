/* Whom the real client talks to, and what it keeps from everybody else. */
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

#include "common/base/array.h"
#include "common/system/file.h"
#include "tests/e2e/island.h"
#include "tests/e2e/mock_server.h"

#define FAR_SERVER ISLAND_ADDRESS ":7226"
#define A_ROOM                                                                                     \
    "{\"type\":\"welcome\",\"protocol\":1,\"id\":0,\"token\":\"c0ffee\",\"room\":\"lobby\","       \
    "\"tick_hz\":30,\"unit\":16}\n"                                                                \
    "{\"type\":\"snapshot\",\"tick\":0,\"phase\":\"lobby\",\"level\":1,\"score\":0,\"lives\":3,"   \
    "\"sight\":8,\"maze\":[\"%%%%\",\"% .%\",\"%%%%\"],\"roster\":[{\"id\":0,\"name\":\"ann\"}],"  \
    "\"players\":[[0,16,16,\"left\",\"alive\"]],\"ghosts\":[]}\n"

STAGE_TEST(an_impostor_hears_nothing)
{
    MockServer mock;
    mock_open(&mock, stage);
    char invite[128];
    snprintf(invite, sizeof invite, "sesame@%s+%s", stage->address, mock.pin);
    mock_change_certificate(&mock);
    static const char *const commands[] = {"join", "rooms"};
    for (int i = 0; i < COUNT_OF(commands); i++) {
        Tty *tty = stage_run(stage, NULL, WORDS("pacmates", commands[i], invite));
        Tty *clock = stage_run(stage, NULL, WORDS("/bin/cat"));
        mock_await_peer(&mock, stage, clock);
        assert_true(mock.peer_gone);
        assert_int_equal(mock.heard.length, 0);
        assert_int_equal(stage_await_exit(stage, tty), 1);
        assert_contains(tty->output.bytes, "has another pin");
    }
    mock_close(&mock);
}

STAGE_TEST(a_token_goes_only_to_the_server_that_gave_it)
{
    MockServer mock;
    mock_open(&mock, stage);
    Tty *tty = stage_run(stage, NULL, WORDS("pacmates", "join", stage->address));
    mock_await_peer(&mock, stage, tty);
    mock_say(&mock, A_ROOM);
    AWAIT(stage, tty, stage_state_holds("c0ffee"));

    mock_change_certificate(&mock);
    mock_await_peer(&mock, stage, tty);
    assert_int_equal(mock.heard.length, 0);
    stage_await_text(stage, tty, "another pin");
    kill(tty->pid, SIGKILL);
    stage_await_exit(stage, tty);

    /* Loopback has no remembered pin, so a new run does greet the new server. */
    tty = stage_run(stage, NULL, WORDS("pacmates", "join", stage->address));
    do
        mock_await_peer(&mock, stage, tty);
    while (mock.peer_gone);
    assert_contains(mock.heard.bytes, "hello");
    assert_null(strstr(mock.heard.bytes, "c0ffee"));
    mock_close(&mock);
}

STAGE_TEST(the_key_leaves_the_process_list)
{
    MockServer mock;
    mock_open(&mock, stage);
    char sentence[128];
    snprintf(sentence, sizeof sentence, "Try `sesame@%s+%s`!", stage->address, mock.pin);
    Tty *tty = stage_run(stage, NULL, WORDS("pacmates", "join", sentence));
    mock_await_peer(&mock, stage, tty);
    assert_contains(mock.heard.bytes, "\"key\":\"sesame\"");
    char path[64];
    Buffer arguments = {0};
    snprintf(path, sizeof path, "/proc/%d/cmdline", tty->pid);
    assert_int_equal(file_read(path, 4096, &arguments), 0);
    assert_non_null(memmem(arguments.bytes, arguments.length, "@127.0.0.1", 10));
    assert_null(memmem(arguments.bytes, arguments.length, "sesame", 6));
    buffer_free(&arguments);
    mock_close(&mock);
}

STAGE_TEST(a_server_without_tls_is_never_spoken_to_in_clear)
{
    static const char *const cases[][2] = {
        {"{\"type\":\"error\",\"code\":\"bad_message\",\"message\":\"No.\"}\n", "to upgrade"},
        {"SSH-2.0-OpenSSH\r\n", "not a pacmates server"},
        {"", "hung up before"},
    };
    int mock = stage_bind_mock(stage);
    assert_int_equal(listen(mock, 1), 0);
    for (int i = 0; i < COUNT_OF(cases); i++) {
        Tty *tty = stage_run(stage, NULL, WORDS("pacmates", "join", stage->address));
        int peer;
        AWAIT(stage, tty, (peer = accept(mock, NULL, NULL)) >= 0);
        char hello[4096];
        assert_true(read(peer, hello, sizeof hello) > 0 && hello[0] == TLS_FIRST_BYTE);
        assert_int_equal(write(peer, cases[i][0], strlen(cases[i][0])), strlen(cases[i][0]));
        close(peer);
        stage_await_refusal(stage, tty, 1, cases[i][1]);
        assert_true(accept(mock, NULL, NULL) < 0);
    }
    close(mock);
}

static Tty *serve_far_away(Stage *stage, const char *data, char invite[64])
{
    Tty *server =
        stage_run(stage, NULL,
                  WORDS("pacmates-server", "--listen", ISLAND_ADDRESS, "--public", "--data", data));
    stage_await_text(stage, server, "listening on");
    Tty *inviter = stage_run(stage, NULL,
                             WORDS("pacmates-server", "--listen", ISLAND_ADDRESS, "--public",
                                   "--data", data, "--invite"));
    assert_int_equal(stage_await_exit(stage, inviter), 0);
    assert_int_equal(sscanf(strstr(inviter->output.bytes, FAR_SERVER "+"), "%63[^/\r]", invite), 1);
    return server;
}

static int ask(Stage *stage, const char *address)
{
    return stage_await_exit(stage, stage_run(stage, NULL, WORDS("pacmates", "rooms", address)));
}

STAGE_TEST(the_first_pin_is_remembered_and_only_an_invite_replaces_it)
{
    island_require();
    char first[64];
    char second[64];
    Tty *server = serve_far_away(stage, "first", first);
    assert_int_equal(ask(stage, FAR_SERVER), 0);
    assert_true(stage_state_holds(first));
    kill(server->pid, SIGTERM);
    stage_await_exit(stage, server);

    serve_far_away(stage, "second", second);
    REFUSED(1, "has changed its pin", NULL, "pacmates", "rooms", FAR_SERVER);
    REFUSED(1, "has another pin", NULL, "pacmates", "rooms", first);
    assert_true(stage_state_holds(first));

    assert_int_equal(ask(stage, second), 0);
    assert_int_equal(ask(stage, FAR_SERVER), 0);
    assert_false(stage_state_holds(first));

    Tty *shell = stage_run(
        stage, NULL, WORDS("/bin/sh", "-c", "echo junk+ >state/pacmates/pins/$(ls state/*/pins)"));
    assert_int_equal(stage_await_exit(stage, shell), 0);
    REFUSED(1, "is damaged", NULL, "pacmates", "rooms", FAR_SERVER);
    REFUSED(1, "can't be remembered", &(TtySetup){.variables = {"XDG_STATE_HOME=/dev/null"}},
            "pacmates", "rooms", FAR_SERVER);
}
