#include <ctype.h>
#include <fcntl.h>
#include <locale.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "client/files/settings_file.h"
#include "common/system/file.h"
#include "tests/e2e/stage.h"

#define FILE_NAME "config/pacmates/settings.ini"
#define DOWN "\033[B"

static void write_settings(const char *text)
{
    assert_int_equal(file_make_folders("config/pacmates/"), 0);
    stage_write_file(FILE_NAME, text);
}

static bool file_holds(const char *name, const char *expected)
{
    Buffer text = {0};
    bool holds = file_read(name, 1 << 16, &text) == 0 && text.length == strlen(expected) &&
                 strcmp(text.bytes, expected) == 0;
    buffer_free(&text);
    return holds;
}

static Tty *open_settings(Stage *stage, const char *const *words)
{
    Tty *tty = stage_run(stage, NULL, words);
    stage_await_text(stage, tty, "Settings");
    stage_type_for(stage, tty, "8", "SETTINGS");
    return tty;
}

STAGE_TEST(the_screen_saves_what_is_changed_and_never_a_flag)
{
    Tty *tty = open_settings(stage, WORDS("pacmates", "--sound", "off", "--graphics", "cells"));
    assert_int_not_equal(access("config", F_OK), 0);
    stage_type_for(stage, tty, "\rZoë\r" DOWN DOWN, "In this run, --sound wins.");
    stage_type_for(stage, tty, DOWN DOWN "\r" DOWN "\r", "colour-blind");
    stage_type_for(stage, tty, DOWN DOWN DOWN DOWN DOWN DOWN "\rq", "\"Quit\" had that key");
    AWAIT(stage, tty,
          file_holds(FILE_NAME, "[game]\nname = Zoë\neffects = calm\ncolours = colour-blind\n\n"
                                "[keys]\nsecond_left = q\nquit = a\n"));
    stage_type_for(stage, tty, "\033", "a quit");
    assert_true(tty_shows(tty, "Zoë"));
}

STAGE_TEST(the_file_applies_around_a_bad_line_and_a_flag_wins)
{
    write_settings("\xef\xbb\xbfname = Zoë\r\nsound = loud\r\nquit = z\r\n");
    stage_serve(stage, stage_calm_maze, "3");
    Tty *tty = stage_run(stage, NULL, WORDS("pacmates", "join", stage->address));
    stage_await_text(stage, tty, "Zoë");
    stage_await_text(stage, tty, "z quit");
    stage_await_text(stage, tty, "settings.ini:2: sound takes auto, on or off.");
    tty_type(tty, "zy");
    assert_int_equal(stage_await_exit(stage, tty), 0);
    assert_contains(tty->output.bytes, FILE_NAME ":2: sound takes auto, on or off.");
    tty = stage_run(stage, NULL, WORDS("pacmates", "join", stage->address, "--name", "bo"));
    stage_await_text(stage, tty, "bo ");
}

/* The test compiles a locale that takes the byte 0xA0 for a space, as macOS does in UTF-8. */
STAGE_TEST(a_name_is_read_whole_whatever_the_locale_takes_for_a_space)
{
    static const char compile[] =
        "command -v localedef || exit 77;"
        "awk 'BEGIN { print \"<code_set_name> ISO-8859-1\\n<escape_char> /\\nCHARMAP\";"
        "  for (i = 0; i < 256; i++) printf \"<U%04X> /x%02x\\n\", i, i;"
        "  print \"END CHARMAP\" }' >map;"
        "printf 'LC_CTYPE\\nspace <U0009>;<U000A>;<U000B>;<U000C>;<U000D>;<U0020>;<U00A0>\\n"
        "END LC_CTYPE\\n' >source; localedef --quiet -c -f ./map -i ./source ./odd";
    if (stage_await_exit(stage, stage_run(stage, NULL, WORDS("/bin/sh", "-c", compile))) == 77)
        skip();
    setenv("LOCPATH", stage->folder, true);
    assert_non_null(setlocale(LC_CTYPE, "odd"));
    unsetenv("LOCPATH");
    assert_true(isspace(0xa0));
    Settings settings = settings_ini_read("name = Nicolà\nchat = à \n", &(SettingsFaults){0});
    setlocale(LC_CTYPE, "C");
    assert_string_equal(settings.name, "Nicolà");
    assert_int_equal(key_choices_get(&settings.keys, BIND_CHAT), u'à');
}

STAGE_TEST(a_linked_file_stays_linked)
{
    assert_int_equal(file_make_folders("config/pacmates/"), 0);
    stage_write_file("dotfile", "; mine\n");
    assert_int_equal(symlink("../../dotfile", FILE_NAME), 0);
    Tty *tty = open_settings(stage, WORDS("pacmates"));
    stage_type_for(stage, tty, DOWN DOWN DOWN "\r", "◄ 9 ►");
    AWAIT(stage, tty, file_holds("dotfile", "; mine\n\n[game]\nvolume = 9\n"));
}

STAGE_TEST(a_file_that_is_not_text_is_named_and_left_alone)
{
    write_settings("\xff\xfen");
    assert_int_equal(truncate(FILE_NAME, 4), 0);
    Tty *tty = open_settings(stage, WORDS("pacmates"));
    stage_type_for(stage, tty, DOWN "\r", "Not saved");
    assert_contains(tty->output.bytes, "if it is UTF-16, save it as UTF-8.");
    struct stat status;
    assert_int_equal(stat(FILE_NAME, &status), 0);
    assert_int_equal(status.st_size, 4);
}

/* A named pipe in the file's place stands in for a disk that hangs, until the test opens it. */
static Tty *change_and_quit_while_the_disk_hangs(Stage *stage)
{
    Tty *tty = open_settings(stage, WORDS("pacmates", "--sound", "off"));
    assert_int_equal(file_make_folders("config/pacmates/"), 0);
    assert_int_equal(mkfifo(FILE_NAME, 0600), 0);
    stage_type_for(stage, tty, DOWN DOWN DOWN "\r", "◄ 9 ►");
    stage_type_for(stage, tty, "\r", "◄ 10 ►");
    tty_type(tty, "\003");
    AWAIT(stage, tty, tty_is_restored(tty));
    return tty;
}

static int open_pipe(Stage *stage, Tty *tty)
{
    int pipe;
    AWAIT(stage, tty, (pipe = open(FILE_NAME, O_WRONLY | O_NONBLOCK)) >= 0);
    return pipe;
}

STAGE_TEST(a_disk_that_hangs_holds_up_no_key_and_loses_no_change)
{
    Tty *tty = change_and_quit_while_the_disk_hangs(stage);
    close(open_pipe(stage, tty));
    assert_int_equal(stage_await_exit(stage, tty), 0);
    assert_true(file_holds(FILE_NAME, "[game]\nvolume = 10\n"));
}

STAGE_TEST(a_failure_after_the_last_screen_is_still_told)
{
    Tty *tty = change_and_quit_while_the_disk_hangs(stage);
    int pipe = open_pipe(stage, tty);
    assert_true(unlink(FILE_NAME) == 0 && mkdir(FILE_NAME, 0700) == 0);
    close(pipe);
    stage_await_exit(stage, tty);
    assert_true(tty_shows(tty, "pacmates: Not saved"));
}
