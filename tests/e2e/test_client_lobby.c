/* The start of a game, where the real client and the real server have to agree. */
#include "tests/e2e/stage.h"

enum { LONGER_THAN_A_KEY_REPEAT_MS = 1500 };

STAGE_TEST(ready_can_be_taken_back)
{
    stage_serve(stage, stage_calm_maze, "3");
    Tty *ann = stage_join(stage, NULL, "ann");
    Tty *bob = stage_join(stage, NULL, "bob");
    stage_type_for(stage, ann, "\r\r", "Waiting for the others");
    stage_await_text(stage, bob, "Starting in");
    int64_t again_ms = stage_now_ms() + LONGER_THAN_A_KEY_REPEAT_MS;
    AWAIT(stage, ann, stage_now_ms() > again_ms);
    stage_type_for(stage, ann, "\r", "when you are ready");
    AWAIT(stage, bob, !tty_shows(bob, "Starting in") && tty_shows(bob, "when you are ready"));
}

STAGE_TEST(a_lone_players_dialog_stops_the_countdown)
{
    stage_serve(stage, stage_calm_maze, "3");
    Tty *ann = stage_join(stage, NULL, "ann");
    Tty *fan = stage_run(stage, NULL, WORDS("pacmates", "watch", stage->address));
    stage_await_text(stage, fan, "LOBBY");
    tty_type(ann, "\r?");
    stage_await_text(stage, fan, "PAUSED");
    stage_type_for(stage, ann, " ", "GET READY");
}

STAGE_TEST(solo_reads_a_maze_by_its_legend)
{
    stage_write_file("own.txt", "WWWWWWWWW\n"
                                "Wa***WmWW\n"
                                "WWWWWWWWW\n");
    Tty *solo = stage_run(
        stage, NULL,
        WORDS("pacmates", "solo", "--maze", "own.txt", "--legend", "wall=W,start=a,dot=*,ghost=m"));
    stage_await_text(stage, solo, "Dots  3");
}
