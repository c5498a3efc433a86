/* A whole game, with a real server and real clients whose screens are read. */
#include "tests/e2e/stage.h"

/* Each player has two dots to eat, while still safe from the ghost. */
static const char race_maze[] = "%%%%%%%%%%%%%\n"
                                "%..P P..    %\n"
                                "%%%%%%%%%%% %\n"
                                "%%%%%%%%%%%G%\n"
                                "%%%%%%%%%%%%%\n";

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
    stage_start_game(stage, ann, bob);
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

    stage_start_game(stage, ann, bob);
    AWAIT(stage, ann, tty_shows(ann, "Score 0") && tty_shows(ann, "Level 1"));
    quit(stage, ann);
    AWAIT(stage, bob, !tty_shows(bob, "(leader)"));
    replay_to_its_end(stage, "game");
}
