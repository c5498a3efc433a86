/* How the real client treats terminals of every size and kind. */
#include <signal.h>
#include <stdlib.h>
#include <string.h>

#include "common/base/array.h"
#include "tests/e2e/stage.h"

static const char small_maze[] = "%%%%%%%%%%%\n"
                                 "%....P..%G%\n"
                                 "%.%%%%%.%%%\n"
                                 "%.......%%%\n"
                                 "%%%%%%%%%%%\n";

static bool wrote_only_ascii(const Tty *tty)
{
    for (size_t i = 0; i < tty->output.length; i++)
        if (tty->output.bytes[i] & 0x80)
            return false;
    return true;
}

static int count_cells(const Tty *tty, bool (*counts)(const VTermScreenCell *))
{
    int count = 0;
    for (int i = 0; i < tty->rows * tty->columns; i++) {
        VTermScreenCell cell = tty_cell(tty, (VTermPos){i / tty->columns, i % tty->columns});
        count += counts(&cell);
    }
    return count;
}

static bool has_colour(const VTermScreenCell *cell)
{
    return !VTERM_COLOR_IS_DEFAULT_FG(&cell->fg) || !VTERM_COLOR_IS_DEFAULT_BG(&cell->bg);
}

static bool shows_the_theme(const VTermScreenCell *cell)
{
    return VTERM_COLOR_IS_DEFAULT_BG(&cell->bg);
}

STAGE_TEST(it_comes_back_from_any_size)
{
    stage_serve(stage, NULL, "3");
    Tty *ann = stage_join(stage, NULL, "ann");
    stage_await_text(stage, ann, "ping");
    AWAIT(stage, ann, tty_shows(ann, "Eat every dot"));
    /* Once a later frame shows, the first one has come whole. */
    stage_type_for(stage, ann, "t", "Say:");
    tty_type(ann, "\033");
    AWAIT(stage, ann, !tty_shows(ann, "Say:"));
    char *maze = strdup(strchr(tty_text(ann), '\n')); /* the first row has the changing ping */
    tty_resize(ann, 1, 1);
    AWAIT(stage, ann, strcmp(tty_text(ann), "T\n") == 0);
    tty_resize(ann, 40, 10);
    stage_await_text(stage, ann, "too small");
    tty_resize(ann, 160, 50);
    AWAIT(stage, ann, tty_shows(ann, "■") && tty_find(ann, "Score").col > 120);
    tty_resize(ann, 80, 24);
    stage_await_text(stage, ann, maze);
    free(maze);
}

STAGE_TEST(a_tile_is_two_columns_and_walls_join_up)
{
    stage_serve(stage, small_maze, "3");
    Tty *ann = stage_join(stage, &(TtySetup){.variables = {"NO_COLOR=1"}}, "ann");
    stage_await_text(stage, ann, "│ · · · · · · · │");
    assert_true(tty_shows(ann, "╰───────────────╯"));
}

STAGE_TEST(plain_terminals_get_ascii_with_visible_walls)
{
    stage_serve(stage, small_maze, "3");
    Tty *ttys[] = {
        stage_join(stage, &(TtySetup){.variables = {"LC_ALL=C"}}, "José"),
        stage_join(stage, &(TtySetup){.variables = {"LC_ALL=xx_XX.EUC-KR"}}, "한글"),
        stage_join(stage, &(TtySetup){.variables = {"TERM=vt100"}}, "vt"),
        stage_run(stage, NULL, WORDS("pacmates", "watch", stage->address, "--ascii")),
    };
    for (int i = 0; i < COUNT_OF(ttys); i++) {
        stage_await_text(stage, ttys[i], "| . . . . . . . |");
        AWAIT(stage, ttys[i], tty_shows(ttys[i], "Jose") && tty_shows(ttys[i], "????"));
        assert_true(wrote_only_ascii(ttys[i]));
    }
}

STAGE_TEST(a_system_without_locales_still_gets_unicode)
{
    stage_serve(stage, small_maze, "3");
    Tty *ttys[] = {
        stage_join(stage, &(TtySetup){.variables = {"LC_ALL=", "LC_CTYPE=", "LANG="}}, "José"),
        stage_join(stage, &(TtySetup){.variables = {"LC_ALL=", "LC_CTYPE=xx_XX.utf8", "LANG=C"}},
                   "한글"),
    };
    for (int i = 0; i < COUNT_OF(ttys); i++)
        AWAIT(stage, ttys[i], tty_shows(ttys[i], "José") && tty_shows(ttys[i], "한글"));
}

STAGE_TEST(no_theme_can_hide_anything)
{
    stage_serve(stage, small_maze, "3");
    Tty *plain = stage_join(stage, &(TtySetup){.variables = {"NO_COLOR=1"}}, "ann");
    assert_int_equal(count_cells(plain, has_colour), 0);
    assert_true(tty_cell(plain, tty_find(plain, "(<  ann")).attrs.reverse);

    Tty *rich = stage_join(stage, NULL, "bob");
    Tty *eight = stage_join(stage, &(TtySetup){.variables = {"TERM=screen"}}, "cat");
    AWAIT(stage, rich, count_cells(rich, shows_the_theme) == 0);
    /* With no way to erase in colour, the last cell can't be painted without scrolling. */
    AWAIT(stage, eight, count_cells(eight, shows_the_theme) <= 1);
    stage_await_text(stage, plain, "2<  bob");
    assert_false(tty_cell(plain, tty_find(plain, "2<  bob")).attrs.reverse);
}

STAGE_TEST(wide_and_accented_names_line_up)
{
    stage_serve(stage, NULL, "3");
    Tty *ann = stage_join(stage, NULL, "ann");
    stage_join(stage, NULL, "김민준의아주긴이름입니다");
    stage_join(stage, NULL, "Zoe\u0308");
    stage_await_text(stage, ann, "Zoë");
    AWAIT(stage, ann, tty_find(ann, "김민준의아주긴이…").col == tty_find(ann, "Zoë").col);
    stage_type_for(stage, ann, "t안녕 é\x7f\x7f!\r", "ann: 안녕!");
}

STAGE_TEST(the_terminal_is_left_as_it_was_found)
{
    static const struct {
        const char *keys;
        int signal, status;
    } ways[] = {
        {"qy", 0, 0}, {"\x03", 0, 0}, {"", SIGINT, 128 + SIGINT}, {"", SIGTERM, 128 + SIGTERM}};
    stage_serve(stage, NULL, "3");
    for (int i = 0; i < COUNT_OF(ways); i++) {
        Tty *tty = stage_join(stage, NULL, "ann");
        assert_false(tty_is_restored(tty));
        tty_type(tty, ways[i].keys);
        kill(tty->pid, ways[i].signal);
        assert_int_equal(stage_await_exit(stage, tty), ways[i].status);
        assert_true(tty_is_restored(tty));
    }
    Tty *orphan = stage_join(stage, NULL, "ann");
    kill(stage->server->pid, SIGKILL);
    stage_await_text(stage, orphan, "reconnecting");
    tty_type(orphan, "\x03");
    assert_int_equal(stage_await_exit(stage, orphan), 0);
    assert_true(tty_is_restored(orphan));
}

STAGE_TEST(a_closed_terminal_ends_the_client_and_frees_its_seat)
{
    stage_serve(stage, NULL, "3");
    Tty *ann = stage_join(stage, NULL, "ann");
    Tty *bob = stage_join(stage, NULL, "bob");
    stage_await_text(stage, ann, "2◕  bob");
    tty_hang_up(bob);
    assert_int_equal(stage_await_exit(stage, bob), 128 + SIGHUP);
    AWAIT(stage, ann, !tty_shows(ann, "2◕  bob"));
}

STAGE_TEST(ctrl_z_stalls_nobody_and_fg_redraws)
{
    stage_serve(stage, small_maze, "3");
    Tty *ann = stage_join(stage, NULL, "ann");
    Tty *shell =
        stage_run(stage, &(TtySetup){.variables = {"PS1=prompt>", "ENV="}}, WORDS("/bin/sh", "-i"));
    stage_type_for(stage, shell, "\"$PACMATES_BUILD/pacmates\" join --name bob ", "prompt>");
    tty_type(shell, stage->address);
    stage_type_for(stage, shell, "\n", "Press Enter");
    tty_type(ann, "\r");
    stage_type_for(stage, shell, "\r", "GET READY");
    stage_type_for(stage, shell, "\x1a", "Stopped");
    assert_true(shell->cursor_visible && !tty_shows(shell, "Score"));

    stage_type_for(stage, ann, "a", "Score 40");
    stage_type_for(stage, shell, "fg\n", "Score 40");
    stage_await_text(stage, shell, "╰───────────────╯");
    stage_type_for(stage, shell, "q", "y yes");
    stage_type_for(stage, shell, "y", "Stopped");
}
