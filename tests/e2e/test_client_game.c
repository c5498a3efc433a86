/* Whole games, with a real server and real clients whose screens are read. */
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/wait.h>

#include "tests/e2e/stage.h"

/* Each player has two dots to eat, long before the ghost has come round. */
static const char race_maze[] = "%%%%%%%%%%%%%%%%%%%%%%%%%\n"
                                "%..P P..                %\n"
                                "%%%%%%%%%%%%%%%%%%%%%%% %\n"
                                "%%%%%%%%%%%%%%%G        %\n"
                                "%%%%%%%%%%%%%%%%%%%%%%%%%\n";

/* The ghost is walled off, and one dot is round a corner, so the game can last. */
static const char calm_maze[] = "%%%%%%%%%%%%%\n"
                                "%...P P...%G%\n"
                                "%.%%%%%%%%%%%\n"
                                "%%%%%%%%%%%%%\n";

static void start_game(Stage *stage, Tty *ann, Tty *bob)
{
    stage_type_for(stage, ann, "\r", "Waiting for the others");
    stage_await_text(stage, bob, "Starting in");
    stage_type_for(stage, bob, "\r", "GET READY");
    stage_await_text(stage, ann, "GET READY");
}

static void quit(Stage *stage, Tty *tty)
{
    stage_type_for(stage, tty, "q", "y yes");
    tty_type(tty, "y");
    assert_int_equal(stage_await_exit(stage, tty), 0);
}

static void replay_to_its_end(Stage *stage, const char *file)
{
    Tty *viewer = stage_run(stage, NULL, WORDS("pacmates", "replay", file));
    stage_await_text(stage, viewer, "playing");
    stage_type_for(stage, viewer, " ", "paused");
    stage_type_for(stage, viewer, "7", "Level 2");
    stage_type_for(stage, viewer, "0", "Level 1");
    stage_type_for(stage, viewer, "++++", "replay x16");
    stage_type_for(stage, viewer, " ", "ended");
    assert_true(tty_shows(viewer, "ann"));
    quit(stage, viewer);
}

STAGE_TEST(two_players_clear_a_maze_lose_and_start_again)
{
    stage_serve(stage, race_maze, "1");
    Tty *ann =
        stage_run(stage, NULL,
                  WORDS("pacmates", "join", stage->address, "--name", "ann", "--record", "game"));
    stage_await_text(stage, ann, "Press Enter");
    Tty *bob = stage_join(stage, NULL, "bob");
    stage_await_text(stage, ann, "bob");
    start_game(stage, ann, bob);
    tty_type(ann, "\x1b[D");
    tty_type(bob, "l");
    stage_await_text(stage, ann, "LEVEL 1 CLEARED");
    stage_await_text(stage, bob, "Level 2");
    int score = tty_number_after(bob, "Score");
    assert_true(score >= 40);

    stage_await_text(stage, ann, "Revives");
    stage_await_text(stage, bob, "Press Enter to play again");
    assert_true(tty_shows(bob, "GAME OVER") && tty_shows(bob, "Lives 0"));
    assert_int_equal(tty_number_after(bob, "Score"), score);
    Tty *scores = stage_run(stage, NULL, WORDS("pacmates", "scores", stage->address));
    assert_int_equal(stage_await_exit(stage, scores), 0);
    assert_contains(scores->output.bytes, "ann, bob");

    start_game(stage, ann, bob);
    AWAIT(stage, ann, tty_shows(ann, "Score 0") && tty_shows(ann, "Level 1"));
    quit(stage, ann);
    AWAIT(stage, bob, !tty_shows(bob, "(leader)"));
    replay_to_its_end(stage, "game");
}

/* The saves are at most 2 s apart, so this long makes sure of one. */
static void outlast_a_save(Stage *stage, Tty *tty)
{
    int64_t until_ms = stage_now_ms() + 3500;
    AWAIT(stage, tty, stage_now_ms() > until_ms);
}

STAGE_TEST(players_carry_on_after_the_server_is_killed)
{
    stage_serve(stage, calm_maze, "3");
    Tty *ann = stage_join(stage, NULL, "ann");
    Tty *bob = stage_join(stage, NULL, "bob");
    start_game(stage, ann, bob);
    stage_type_for(stage, ann, "a", "Dots  4");
    int score = tty_number_after(ann, "Score");
    outlast_a_save(stage, ann);

    kill(stage->server->pid, SIGKILL);
    stage_await_text(stage, ann, "reconnecting");
    stage_await_text(stage, bob, "reconnecting");
    stage_serve(stage, calm_maze, "3");
    AWAIT(stage, ann, !tty_shows(ann, "reconnecting") && !tty_shows(ann, "offline"));
    AWAIT(stage, bob, !tty_shows(bob, "reconnecting") && tty_shows(bob, "alive (you)"));
    assert_int_equal(tty_number_after(bob, "Score"), score);
    assert_false(tty_shows(bob, "3◄")); /* no seat was doubled */
    tty_type(bob, "d");
    stage_await_text(stage, ann, "Dots  1");
}

STAGE_TEST(a_held_key_builds_no_backlog)
{
    stage_serve(stage, calm_maze, "3");
    Tty *ann = stage_join(stage, NULL, "ann");
    stage_type_for(stage, ann, "\r", "GET READY");
    for (int i = 0; i < 200; i++)
        tty_type(ann, i % 2 ? "w" : "\x1bOB");
    stage_type_for(stage, ann, "A", "Dots  4");
    assert_false(tty_shows(ann, "reconnecting"));
}

STAGE_TEST(solos_server_ends_with_a_killed_client)
{
    assert_int_equal(prctl(PR_SET_CHILD_SUBREAPER, 1), 0); /* the orphan becomes our child */
    Tty *solo = stage_run(stage, NULL, WORDS("pacmates", "solo"));
    stage_await_text(stage, solo, "Press Enter");
    kill(solo->pid, SIGKILL);
    assert_int_equal(stage_await_exit(stage, solo), 128 + SIGKILL);

    Tty *clock = stage_run(stage, NULL, WORDS("/bin/cat"));
    int status = -1;
    AWAIT(stage, clock, waitpid(-1, &status, WNOHANG) > 0);
    assert_int_equal(status, 0);
    prctl(PR_SET_CHILD_SUBREAPER, 0);
}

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

int main(void)
{
    const struct CMUnitTest tests[] = {
        stage_test(solos_server_ends_with_a_killed_client),
        stage_test(two_players_clear_a_maze_lose_and_start_again),
        stage_test(players_carry_on_after_the_server_is_killed),
        stage_test(a_held_key_builds_no_backlog),
        stage_test(a_host_invites_chats_kicks_and_is_warned),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
