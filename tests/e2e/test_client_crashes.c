/* What happens to a real client when its server is killed, and the other way round. */
#include <signal.h>
#include <sqlite3.h>
#include <sys/prctl.h>
#include <sys/wait.h>

#include "tests/e2e/stage.h"

static bool a_saved_room_has_score(int score)
{
    sqlite3 *database;
    sqlite3_stmt *query;
    sqlite3_open_v2("data/pacmates.db", &database, SQLITE_OPEN_READONLY, NULL);
    bool found = sqlite3_prepare_v2(database,
                                    "SELECT 1 FROM rooms, json_tree(rooms.state) AS field "
                                    "WHERE field.key = 'score' AND field.value = ?",
                                    -1, &query, NULL) == SQLITE_OK &&
                 sqlite3_bind_int(query, 1, score) == SQLITE_OK &&
                 sqlite3_step(query) == SQLITE_ROW;
    sqlite3_finalize(query);
    sqlite3_close(database);
    return found;
}

STAGE_TEST(solos_server_ends_with_a_killed_client)
{
    assert_int_equal(prctl(PR_SET_CHILD_SUBREAPER, 1), 0); /* the orphan becomes our child */
    /* With no speaker, the server is the only child. */
    Tty *solo = stage_run(stage, NULL, WORDS("pacmates", "solo", "--sound", "off"));
    stage_await_text(stage, solo, "Press Enter");
    kill(solo->pid, SIGKILL);
    assert_int_equal(stage_await_exit(stage, solo), 128 + SIGKILL);

    Tty *clock = stage_run(stage, NULL, WORDS("/bin/cat"));
    int status = -1;
    AWAIT(stage, clock, waitpid(-1, &status, WNOHANG) > 0);
    assert_int_equal(status, 0);
    prctl(PR_SET_CHILD_SUBREAPER, 0);
}

STAGE_TEST(players_carry_on_after_the_server_is_killed)
{
    stage_serve(stage, stage_calm_maze, "3");
    Tty *ann = stage_join(stage, NULL, "ann");
    Tty *bob = stage_join(stage, NULL, "bob");
    stage_start_game(stage, ann, bob);
    stage_type_for(stage, ann, "a", "Dots  4");
    int score = tty_number_after(ann, "Score");
    AWAIT(stage, ann, a_saved_room_has_score(score));

    kill(stage->server->pid, SIGKILL);
    stage_await_text(stage, ann, "reconnecting");
    stage_await_text(stage, bob, "reconnecting");
    stage_serve(stage, stage_calm_maze, "3");
    AWAIT(stage, ann, !tty_shows(ann, "reconnecting") && !tty_shows(ann, "offline"));
    AWAIT(stage, bob, !tty_shows(bob, "reconnecting") && tty_shows(bob, "alive (you)"));
    assert_int_equal(tty_number_after(bob, "Score"), score);
    assert_false(tty_shows(bob, "3◕")); /* no seat was doubled */
    tty_type(bob, "d");
    stage_await_text(stage, ann, "Dots  1");
}

STAGE_TEST(a_killed_client_takes_its_own_seat_back_in_a_full_room)
{
    stage_serve(stage, stage_calm_maze, "3");
    Tty *ann = stage_join(stage, NULL, "ann");
    Tty *bob = stage_join(stage, NULL, "bob");
    stage_start_game(stage, ann, bob);
    stage_join(stage, NULL, "cy");
    Tty *namesake = stage_join(stage, NULL, "bob");
    stage_await_text(stage, ann, "4◕  bob");
    kill(bob->pid, SIGKILL);
    stage_await_text(stage, ann, "offline");

    assert_true(tty_shows(stage_join(stage, NULL, "dee"), "#lobby-2"));
    stage_join(stage, NULL, "bob");
    AWAIT(stage, ann, !tty_shows(ann, "offline"));
    assert_true(namesake->pid && !tty_shows(namesake, "reconnecting"));

    assert_true(stage_state_holds("\"ann\""));
    tty_type(ann, "qy");
    assert_int_equal(stage_await_exit(stage, ann), 0);
    assert_false(stage_state_holds("\"ann\""));
}
