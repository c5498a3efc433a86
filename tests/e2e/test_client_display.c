/* What the real client sends to terminals of other kinds, and for text of other scripts. */
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>

#include "client/input/mouse.h"
#include "common/base/array.h"
#include "common/base/text.h"
#include "tests/e2e/stage.h"

#define PASTE_ON "\033[?2004h"
#define PASTE_OFF "\033[?2004l"

static int count_written(const Tty *tty, const char *bytes)
{
    int count = 0;
    for (const char *at = tty->output.bytes; at && (at = strstr(at, bytes)); at++)
        count++;
    return count;
}

STAGE_TEST(plain_xterm_and_an_unknown_type_play_in_256_colours)
{
    stage_serve(stage, NULL, "3");
    Tty *ann = stage_join(stage, &(TtySetup){.variables = {"TERM=xterm-not-yet-made"}}, "ann");
    stage_await_text(stage, ann, " ◕  ann");
    assert_true(count_written(ann, "\033[38;5;226m") > 0);
    Tty *bob = stage_join(stage, &(TtySetup){.variables = {"TERM=xterm"}}, "bob");
    AWAIT(stage, bob, count_written(bob, "\033[38;5;226m") > 0);
}

STAGE_TEST(a_type_with_direct_colour_gets_the_same_shades)
{
    /* Not every system has xterm-direct, so the test compiles an entry of that kind. */
    stage_write_file("direct.src",
                     "direct|an xterm with direct colour,\n"
                     " RGB, colors#0x1000000, pairs#0x10000, ccc@, initc@,\n"
                     " setaf=\\E[38;2;%p1%{65536}%/%d;%p1%{256}%/%{255}%&%d;%p1%{255}%&%dm,\n"
                     " setab=\\E[48;2;%p1%{65536}%/%d;%p1%{256}%/%{255}%&%d;%p1%{255}%&%dm,\n"
                     " use=xterm-256color,\n");
    Tty *tic = stage_run(stage, NULL, WORDS("/usr/bin/env", "tic", "-x", "-o", ".", "direct.src"));
    assert_int_equal(stage_await_exit(stage, tic), 0);
    stage_serve(stage, NULL, "3");
    Tty *ann = stage_join(stage, &(TtySetup){.variables = {"TERM=direct", "TERMINFO=."}}, "ann");
    stage_await_text(stage, ann, " ◕  ann");
    AWAIT(stage, ann, count_written(ann, "38;5;226") > 0); /* the player */
    AWAIT(stage, ann, count_written(ann, "38;5;33") > 0);  /* the walls */
    AWAIT(stage, ann, count_written(ann, "38;5;251") > 0); /* text */
}

STAGE_TEST(a_type_that_is_no_vt_is_refused_untouched)
{
    Tty *old = stage_run(stage, &(TtySetup){.variables = {"TERM=vt52"}}, WORDS("pacmates"));
    assert_int_equal(stage_await_exit(stage, old), 1);
    assert_true(tty_shows(old, "can't draw on a terminal of type \"vt52\""));
    assert_int_equal(count_written(old, "\033"), 0);
}

STAGE_TEST(the_linux_console_gets_only_glyphs_of_its_font)
{
    static const TtySetup console = {.columns = 160, .rows = 50, .variables = {"TERM=linux"}};
    stage_serve(stage, NULL, "3");
    Tty *menu = stage_run(stage, &console, WORDS("pacmates"));
    stage_await_text(stage, menu, "how to play");
    Tty *ann = stage_join(stage, &console, "Zoë😀");
    stage_await_text(stage, ann, "(<  Zoë??");
    stage_type_for(stage, ann, "?", "going home");
    assert_true(tty_shows(ann, "┌─"));
    for (Tty **tty = (Tty *[]){menu, ann, NULL}; *tty; tty++) {
        for (const char *at = (*tty)->output.bytes; *at;) {
            const char *start = at;
            char glyph[5] = "";
            if (text_next(&at) > '~')
                assert_contains("─│┌┐└┘├┤┬┴┼═█▒■·•♦←↑→↓∞öäëüÖ", memcpy(glyph, start, at - start));
        }
    }
}

STAGE_TEST(vowel_signs_are_drawn_and_emoji_are_not_joined)
{
    stage_serve(stage, NULL, "3");
    Tty *ann = stage_join(stage, NULL, "ann");
    stage_join(stage, NULL, "सीता किताब");
    stage_join(stage, NULL, "👩🏽\u200d💻❤\ufe0f!");
    stage_await_text(stage, ann, "सीता किताब");
    stage_await_text(stage, ann, "👩💻❤!");
    assert_int_equal(count_written(ann, "\u200d") + count_written(ann, "\ufe0f"), 0);
}

STAGE_TEST(a_character_that_nobody_knows_ends_no_client_and_shifts_nothing)
{
    stage_serve(stage, NULL, "3");
    Tty *ann = stage_join(stage, NULL, "ann");
    Tty *newer =
        stage_run(stage, NULL, WORDS("pacmates", "join", stage->address, "--name", "a\U00050000b"));
    stage_await_text(stage, ann, "2◕  a? b");
    stage_await_text(stage, newer, "Press Enter");
    stage_type_for(stage, newer, "t\U00050000 hello\r", "a? b: ?  hello");
    stage_await_text(stage, ann, "a? b: ?  hello");

    Tty *opener =
        stage_run(stage, NULL, WORDS("pacmates", "join", stage->address, "--room", "x\U00050000"));
    stage_await_text(stage, opener, "ping");
    AWAIT(stage, ann, tty_find(opener, "ping").col == tty_find(ann, "ping").col);
    Tty *rooms = stage_run(stage, NULL, WORDS("pacmates", "rooms", stage->address));
    assert_int_equal(stage_await_exit(stage, rooms), 0);
    assert_int_equal(count_written(rooms, "x\U00050000"), 1);
}

STAGE_TEST(pastes_are_bracketed_only_while_the_game_has_the_terminal)
{
    static const int signals[] = {SIGINT, SIGTERM, SIGQUIT};
    stage_serve(stage, NULL, "3");
    for (int i = 0; i < COUNT_OF(signals); i++) {
        Tty *ann = stage_join(stage, NULL, "ann");
        assert_int_equal(count_written(ann, PASTE_ON), 1);
        assert_int_equal(count_written(ann, PASTE_OFF), 0);
        kill(ann->pid, SIGCONT);
        AWAIT(stage, ann, count_written(ann, PASTE_ON) == 2);
        kill(ann->pid, signals[i]);
        stage_await_exit(stage, ann);
        assert_int_equal(count_written(ann, PASTE_OFF), 2);
        assert_true(tty_is_restored(ann));
    }
}

STAGE_TEST(a_large_window_is_drawn_whole_again_after_a_stop)
{
    stage_serve(stage, NULL, "3");
    Tty *ann = stage_join(stage, &(TtySetup){.columns = 160, .rows = 50}, "ann");
    stage_await_text(stage, ann, "Eat every dot");
    /* Once a later frame shows, the first one has come whole. */
    stage_type_for(stage, ann, "t", "Say:");
    tty_type(ann, "\033");
    AWAIT(stage, ann, !tty_shows(ann, "Say:"));
    char *maze = strdup(strstr(tty_text(ann), "Score"));
    kill(ann->pid, SIGCONT);
    AWAIT(stage, ann, count_written(ann, PASTE_ON) == 2);
    stage_await_text(stage, ann, maze);
    free(maze);
}

#define QUESTION "\033[5n"
#define ANSWER "\033[0n"
#define AS_KITTY "\033[6;20;10t\033_Gi=1;OK\033\\\033[?62;c"

STAGE_TEST(a_late_answer_brings_images_and_no_keys_and_every_way_out_removes_them)
{
    static const int signals[] = {SIGINT, SIGTERM, SIGQUIT};
    static const TtySetup outside_tmux = {.variables = {"TMUX", "STY", "ZELLIJ"}};
    stage_serve(stage, NULL, "3");
    for (int i = 0; i < COUNT_OF(signals); i++) {
        Tty *ann = stage_join(stage, &outside_tmux, "ann");
        stage_type_for(stage, ann, "t", "Say:");
        assert_int_equal(count_written(ann, "a=t"), 0);
        tty_type(ann, "x" AS_KITTY "y");
        AWAIT(stage, ann, count_written(ann, "a=t") > 0 && count_written(ann, "xy") > 0);
        tty_resize(ann, 100, 30);
        AWAIT(stage, ann, count_written(ann, "d=I") > 0);
        kill(ann->pid, SIGCONT);
        AWAIT(stage, ann, count_written(ann, PASTE_ON) == 2);
        kill(ann->pid, signals[i]);
        stage_await_exit(stage, ann);
        assert_int_equal(count_written(ann, "d=I"), count_written(ann, "a=t"));
    }
}

STAGE_TEST(graphics_overrides_what_the_terminal_says)
{
    stage_serve(stage, NULL, "3");
    Tty *cells =
        stage_run(stage, NULL, WORDS("pacmates", "join", stage->address, "--graphics", "cells"));
    stage_await_text(stage, cells, "╭───");
    stage_type_for(stage, cells, AS_KITTY "?", "HOW TO PLAY");
    assert_int_equal(count_written(cells, "\033_G") + count_written(cells, "\033[c"), 0);
    Tty *pixels =
        stage_run(stage, NULL, WORDS("pacmates", "join", stage->address, "--graphics", "pixels"));
    AWAIT(stage, pixels, count_written(pixels, "\033P;1q") > 0);
    Tty *kitty =
        stage_run(stage, NULL, WORDS("pacmates", "join", stage->address, "--graphics", "kitty"));
    AWAIT(stage, kitty, count_written(kitty, "a=p") > 0);
    REFUSED(2, "--graphics takes auto, pixels, cells, kitty or sixel.", NULL, "pacmates",
            "--graphics", "ascii");
}

#define SIXEL "\033P;1q"

/* The lobby stands still, so whatever is sent once it is drawn is sent again. */
STAGE_TEST(sixels_are_sent_again_with_the_focus_and_to_xterm_unasked)
{
    static const TtySetup outside_tmux = {.variables = {"TMUX", "STY", "ZELLIJ"}};
    stage_serve(stage, NULL, "3");
    Tty *ann = stage_join(stage, &outside_tmux, "ann");
    tty_type(ann, "\033[6;20;10t\033[?62;4c");
    AWAIT(stage, ann, count_written(ann, "\033[?1004h") == 1);
    int first_picture = count_written(ann, SIXEL);
    assert_true(first_picture > 0);
    tty_type(ann, "\033[O\033[I");
    AWAIT(stage, ann, count_written(ann, SIXEL) >= 2 * first_picture);
    tty_type(ann, "\033P>|XTerm(379)\033\\");
    AWAIT(stage, ann, count_written(ann, SIXEL) >= 4 * first_picture);
    kill(ann->pid, SIGTERM);
    stage_await_exit(stage, ann);
    assert_int_equal(count_written(ann, "\033[?1004l"), 1);
}

static bool cursor_is_after(Tty *tty, const char *text)
{
    VTermPos cursor, start = tty_find(tty, text);
    vterm_state_get_cursorpos(vterm_obtain_state(tty->vterm), &cursor);
    return tty->cursor_visible && cursor.row == start.row &&
           cursor.col == start.col + text_columns(text);
}

static void type_in_field(Stage *stage, Tty *tty, const char *opening_keys)
{
    assert_false(tty->cursor_visible);
    tty_type(tty, opening_keys);
    tty_type(tty, "\025한글x");
    AWAIT(stage, tty, cursor_is_after(tty, "한글x"));
    tty_type(tty, "\177\f");
    AWAIT(stage, tty, !tty_shows(tty, "한글x") && cursor_is_after(tty, "한글"));
    tty_type(tty, "\033");
    AWAIT(stage, tty, !tty_shows(tty, "한글_") && !tty->cursor_visible);
}

STAGE_TEST(the_real_cursor_is_at_the_caret_and_hidden_elsewhere)
{
    stage_serve(stage, NULL, "3");
    type_in_field(stage, stage_join(stage, NULL, "ann"), "t");
    Tty *menu = stage_run(stage, NULL, WORDS("pacmates"));
    stage_await_text(stage, menu, "how to play");
    stage_type_for(stage, menu, "8", "Graphics");
    type_in_field(stage, menu, "\r");
    stage_type_for(stage, menu, "q", "how to play");
    type_in_field(stage, menu, "j");
}

#define WHEEL_DOWN "\033[<65;10;10M"

static bool reports_mouse(const Tty *tty)
{
    return count_written(tty, MOUSE_REPORTS_ON) > count_written(tty, MOUSE_REPORTS_OFF);
}

STAGE_TEST(the_wheel_moves_a_list_by_one_row_and_the_lobby_can_be_selected)
{
    Tty *menu = stage_run(stage, NULL, WORDS("pacmates"));
    AWAIT(stage, menu, reports_mouse(menu));
    stage_type_for(stage, menu, WHEEL_DOWN WHEEL_DOWN "\033[<64;1;1M\033[<0;1;1M", "◕  Daily");

    stage_serve(stage, stage_calm_maze, "3");
    Tty *ann = stage_join(stage, NULL, "ann");
    AWAIT(stage, ann, !reports_mouse(ann));
    tty_type(ann, "\r");
    AWAIT(stage, ann, reports_mouse(ann));
    stage_type_for(stage, ann, "q" WHEEL_DOWN, "Leave the game?");
    tty_type(ann, "y");
    assert_int_equal(stage_await_exit(stage, ann), 0);
    assert_false(reports_mouse(ann));
}

STAGE_TEST(a_terminal_that_takes_nothing_holds_up_no_key)
{
    stage_serve(stage, NULL, "3");
    Tty *ann = stage_join(stage, NULL, "ann");
    Tty *bob = stage_join(stage, NULL, "bob");
    assert_int_equal(tcflow(ann->slave, TCOOFF), 0);
    tty_type(ann, "\ftone\r");
    stage_await_text(stage, bob, "ann: one");
    tty_type(ann, "\r");
    stage_await_text(stage, bob, "Starting in");
    assert_false(fcntl(ann->slave, F_GETFL) & O_NONBLOCK);
    assert_false(tty_shows(ann, "ann: one"));
    assert_int_equal(tcflow(ann->slave, TCOON), 0);
    stage_await_text(stage, ann, "Starting in");
}

/* An answer that came after the end would be typed into the shell. */
STAGE_TEST(the_client_waits_for_an_open_answer_but_not_for_ever)
{
    enum { NEARLY_LOST_MS = 2500 };
    stage_serve(stage, NULL, "3");
    Tty *ann = stage_join(stage, NULL, "ann");
    int64_t answered_at_ms = stage_now_ms();
    tty_type(ann, ANSWER);
    /* Not every frame has a question, and a lobby draws none by itself. */
    AWAIT(stage, ann, count_written(ann, QUESTION) >= 2 || (tty_type(ann, "\f"), false));
    tty_type(ann, "\x03");
    assert_int_equal(stage_await_exit(stage, ann), 0);
    assert_true(stage_now_ms() >= answered_at_ms + NEARLY_LOST_MS);
    assert_true(tty_is_restored(ann));
}
