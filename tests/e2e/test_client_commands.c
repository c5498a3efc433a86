/* The real client's title menu, queries and refusals. */
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "common/base/array.h"
#include "common/terms/version.h"
#include "protocol/server_message.h"
#include "tests/e2e/mock_server.h"

static const char *output_of(Stage *stage, const char *const *words)
{
    Tty *tty = stage_run(stage, NULL, words);
    assert_int_equal(stage_await_exit(stage, tty), 0);
    return tty->output.bytes;
}

STAGE_TEST(a_wrong_call_exits_2)
{
    REFUSED(2, "no command \"dance\"", NULL, "pacmates", "dance");
    REFUSED(2, "join needs an ADDRESS", NULL, "pacmates", "join");
    REFUSED(2, "no option --?[2J", NULL, "pacmates", "--\x1b[2J");
    assert_contains(output_of(stage, WORDS("pacmates", "--help")), "Usage: pacmates");
    assert_contains(output_of(stage, WORDS("pacmates", "--version")), "pacmates " PACMATES_VERSION);
}

STAGE_TEST(what_cannot_start_says_why_in_one_line)
{
    int mock = stage_bind_mock(stage);
    REFUSED(1, "connection refused", NULL, "pacmates", "join", stage->address, "--record", "new");
    assert_int_not_equal(access("new", F_OK), 0);
    REFUSED(1, "connection refused", NULL, "pacmates", "rooms", stage->address);
    close(mock);
    REFUSED(1, "nowhere.lay", NULL, "pacmates", "solo", "--maze", "nowhere.lay");
    stage_write_file("old", "precious");
    REFUSED(1, "old already exists", NULL, "pacmates", "solo", "--record", "old");
    REFUSED(1, "not a pacmates recording", NULL, "pacmates", "replay", "old");
    REFUSED(1, "needs a terminal", NULL, "/bin/sh", "-c",
            "\"$PACMATES_BUILD/pacmates\" solo </dev/null");
    REFUSED(1, "\"dumb\"", &(TtySetup){.variables = {"TERM=dumb"}}, "pacmates");
    REFUSED(1, "\"../?[2J\"", &(TtySetup){.variables = {"TERM=../\x1b[2J"}}, "pacmates");
}

STAGE_TEST(a_strange_server_is_refused_in_one_line)
{
    static const char *const cases[][2] = {
        {"{\"type\":\"welcome\",\"protocol\":2}\n", "protocol version is 2"},
        {"HTTP/1.1 400 Bad Request\r\n", "not valid JSON"},
        {"{\"type\":\"error\",\"code\":\"x\",\"message\":\"\\u001b]0;owned\\u0007\"}\n",
         "?]0;owned?"},
    };
    MockServer mock;
    mock_open(&mock, stage);
    for (int i = 0; i < COUNT_OF(cases); i++) {
        Tty *tty = stage_run(stage, NULL, WORDS("pacmates", "join", stage->address));
        mock_await_peer(&mock, stage, tty);
        mock_say(&mock, cases[i][0]);
        stage_await_refusal(stage, tty, 1, cases[i][1]);
        assert_null(strstr(tty->output.bytes, "\033]0;"));
    }
    mock_close(&mock);
}

#define SCORE(points)                                                                              \
    "{\"rank\":1,\"score\":" points ",\"level\":1,\"maze\":\"tour\",\"difficulty\":\"easy\","      \
    "\"team_size\":1,\"lives\":3,\"names\":[],\"ended_at\":0}"

STAGE_TEST(scores_come_from_every_page)
{
    MockServer mock;
    mock_open(&mock, stage);
    Tty *tty = stage_run(stage, NULL, WORDS("pacmates", "scores", stage->address, "--json"));
    mock_await_peer(&mock, stage, tty);
    mock_say(&mock, "{\"type\":\"scores\",\"scores\":[" SCORE("10") "],\"more\":true}\n");
    mock_await_peer(&mock, stage, tty);
    assert_contains(mock.heard.bytes, "\"page\":1");
    mock_say(&mock, "{\"type\":\"scores\",\"scores\":[" SCORE("20") "]}\n");
    assert_int_equal(stage_await_exit(stage, tty), 0);
    ServerMessage all;
    assert_true(
        server_message_decode((Line){tty->output.bytes, tty->output.length}, &all, &(Problem){0}));
    assert_true(all.scores.count == 2 && !all.scores.more);
    assert_true(all.scores.scores[0].score == 10 && all.scores.scores[1].score == 20);
    server_message_release(&all);
    mock_close(&mock);
}

STAGE_TEST(a_full_room_is_listed)
{
    stage_serve(stage, NULL, "3");
    for (int i = 0; i < 4; i++)
        stage_join(stage, NULL, "ann");
    char by_name[32];
    snprintf(by_name, sizeof by_name, "localhost:%s", stage->port);
    assert_contains(output_of(stage, WORDS("pacmates", "rooms", by_name)), "lobby      4/4");
    assert_contains(output_of(stage, WORDS("pacmates", "status", by_name, "--json")),
                    "\"players\":4");
    assert_contains(output_of(stage, WORDS("pacmates", "scores")), "No scores yet.");
}

STAGE_TEST(the_menu_leads_to_a_solo_game)
{
    Tty *tty = stage_run(stage, NULL, WORDS("pacmates"));
    stage_await_text(stage, tty, "Solo");
    stage_type_for(stage, tty, "?", "HOW TO PLAY");
    stage_type_for(stage, tty, " \x1b[A\x1b[A\x15zed\r3", "Press Enter");
    stage_await_text(stage, tty, "◕  zed");
    stage_type_for(stage, tty, "mm\r", "Maze       classic");
    stage_type_for(stage, tty, "qy", "You have left the game.");
    tty_type(tty, "qy");
    assert_int_equal(stage_await_exit(stage, tty), 0);
}

STAGE_TEST(a_closed_standard_input_does_no_harm)
{
    assert_contains(
        output_of(stage, WORDS("/bin/sh", "-c", "\"$PACMATES_BUILD/pacmates\" scores <&-")),
        "No scores yet.");
    REFUSED(1, "needs a terminal", NULL, "/bin/sh", "-c", "\"$PACMATES_BUILD/pacmates\" solo <&-");
}

STAGE_TEST(a_maze_cannot_come_from_the_keyboard)
{
    REFUSED(2, "save the maze in a file", NULL, "pacmates", "solo", "--maze", "-");
}
