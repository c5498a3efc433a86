/* Keys, pastes and stops, from a real terminal through to the server. */
#include <signal.h>
#include <unistd.h>

#include "tests/e2e/stage.h"

#define PASTED(text) "\x1b[200~" text "\x1b[201~"

/* Runs the client as a job of an interactive shell, which is the terminal's program. */
static Tty *join_from_a_shell(Stage *stage)
{
    Tty *shell =
        stage_run(stage, &(TtySetup){.variables = {"PS1=prompt>", "ENV="}}, WORDS("/bin/sh", "-i"));
    stage_type_for(stage, shell, "\"$PACMATES_BUILD/pacmates\" join --name ann ", "prompt>");
    tty_type(shell, stage->address);
    stage_type_for(stage, shell, "\n", "Press Enter");
    return shell;
}

STAGE_TEST(the_keypad_and_a_russian_layout_steer_in_any_locale)
{
    stage_serve(stage, stage_calm_maze, "3");
    Tty *ann = stage_join(stage, &(TtySetup){.variables = {"LC_ALL=C"}}, "ann");
    stage_type_for(stage, ann, "\x1bOM", "GET READY");
    stage_type_for(stage, ann, "\x1bOt", "Dots  4");
    stage_type_for(stage, ann, "в", "Dots  1");
    stage_type_for(stage, ann, "й", "Leave the game?");
    tty_type(ann, "Н");
    assert_int_equal(stage_await_exit(stage, ann), 0);
}

STAGE_TEST(a_paste_is_text_in_chat_and_nothing_elsewhere)
{
    stage_serve(stage, stage_calm_maze, "3");
    Tty *ann = stage_join(stage, NULL, "ann");
    assert_contains(ann->output.bytes, "\x1b[?2004h");
    stage_type_for(stage, ann, PASTED("brb\rqy") "t" PASTED("brb\rpizza is here\r") "!",
                   "Say: brb pizza is here!");
    stage_type_for(stage, ann, "\r", "ann: brb pizza is here!");
    assert_true(tty_shows(ann, "Press Enter") && tty_shows(ann, "Bots       0"));
}

STAGE_TEST(keys_and_screen_come_back_after_any_stop)
{
    stage_serve(stage, stage_calm_maze, "3");
    Tty *shell = join_from_a_shell(stage);
    pid_t client = tcgetpgrp(shell->master);
    assert_true(client > 0 && client != shell->pid);

    kill(client, SIGTSTP);
    AWAIT(stage, shell, tcgetpgrp(shell->master) == shell->pid && tty_is_restored(shell));
    assert_contains(shell->output.bytes, "\x1b[?2004l");
    stage_type_for(stage, shell, "fg\n", "Press Enter");

    /* No program can catch this one, so the shell is left to mend the modes and the screen. */
    kill(client, SIGSTOP);
    AWAIT(stage, shell, tcgetpgrp(shell->master) == shell->pid);
    tty_type(shell, "stty sane; printf '\\033[2J'\n");
    AWAIT(stage, shell, !tty_shows(shell, "Press Enter"));
    stage_type_for(stage, shell, "fg\n", "Press Enter");
    stage_type_for(stage, shell, "q", "y yes");
    tty_type(shell, "y");
    AWAIT(stage, shell, tcgetpgrp(shell->master) == shell->pid);
}
