#include "client/term/terminal.h"

#include <ctype.h>
#include <curses.h>
#include <errno.h>
#include <langinfo.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <term.h>
#include <unistd.h>

#include "client/term/clipboard.h"
#include "client/term/palette.h"
#include "client/term/render.h"
#include "common/base/array.h"
#include "common/base/numbers.h"
#include "common/base/text.h"

enum {
    MAX_COLUMNS = 1000, /* an ssh guest can claim any size */
    MAX_ROWS = 300,
};

bool terminal_check(Problem *problem)
{
    return (isatty(STDIN_FILENO) && isatty(STDOUT_FILENO)) ||
           problem_set(problem, "The game needs a terminal (over ssh, add -t).");
}

static bool is_plain_name(const char *name)
{
    while (isalnum((unsigned char)*name) || (*name && strchr("+-._", *name)))
        name++;
    return !*name;
}

/* The terminfo entry to draw by, or NULL if the terminal is unfit. This is settled before ncurses
 * starts, so that an unfit terminal is never written to. A type that this machine has no entry for
 * is most likely a newer terminal, such as an ssh guest's, and those all understand xterm. */
static const char *choose_type(void)
{
    const char *given = getenv("TERM");
    if (!given || !given[0] || !is_plain_name(given))
        return NULL;
    const char *const types[] = {given, "xterm-256color"};
    for (int i = 0; i < COUNT_OF(types); i++) {
        int found = 0;
        if (setupterm(types[i], STDOUT_FILENO, &found) == OK) {
            bool can_draw = tigetstr("cup") != NULL;
            del_curterm(cur_term);
            return can_draw ? types[i] : NULL;
        }
        if (found == 1) /* it is known, as a terminal that prints on paper */
            break;
    }
    return NULL;
}

static bool refuse_type(Problem *problem)
{
    char name[64];
    const char *given = getenv("TERM");
    text_sanitize(given ? given : "", name, sizeof name);
    return problem_set(problem, "The game can't draw on a terminal of type \"%s\"; try TERM=xterm.",
                       name);
}

/* Whoever started us may have left the descriptor non-blocking, and it is not ours to change. */
static void flush(Terminal *terminal)
{
    Buffer *out = &terminal->out;
    for (size_t done = 0; done < out->length;) {
        ssize_t written = write(STDOUT_FILENO, out->bytes + done, out->length - done);
        if (written >= 0)
            done += (size_t)written;
        else if (errno == EAGAIN)
            poll(&(struct pollfd){.fd = STDOUT_FILENO, .events = POLLOUT}, 1, -1);
        else if (errno != EINTR)
            break;
    }
    buffer_clear(out);
}

/* The terminal then marks the start and the end of pasted text. ncurses knows nothing of this. */
static void bracket_pastes(Terminal *terminal, bool on)
{
    buffer_append_text(&terminal->out, on ? "\033[?2004h" : "\033[?2004l");
    flush(terminal);
}

static Display display_of_terminal(bool ascii)
{
    const char *no_colour = getenv("NO_COLOR");
    Display display = {.glyphs = GLYPHS_UNICODE,
                       .colour = has_colors() && !(no_colour && no_colour[0])};
    /* A type with no colour at all, such as vt100, is older than Unicode too. */
    if (ascii || !has_colors() || strcmp(nl_langinfo(CODESET), "UTF-8") != 0)
        display.glyphs = GLYPHS_ASCII;
    else if (strncmp(termname(), "linux", strlen("linux")) == 0)
        display.glyphs = GLYPHS_CONSOLE;
    return display;
}

bool terminal_open(Terminal *terminal, bool ascii, Problem *problem)
{
    if (!terminal_check(problem))
        return false;
    /* ncurses would allocate whatever size the window claims, and some types, such as linux, have
     * no size of their own. So it starts at a fixed one, until terminal_refit. */
    setenv("COLUMNS", "80", true);
    setenv("LINES", "24", true);
    const char *type = choose_type();
    *terminal = (Terminal){.screen = type ? newterm(type, stdout, stdin) : NULL};
    if (!terminal->screen)
        return refuse_type(problem);
    raw();
    noecho();
    curs_set(0);
    leaveok(stdscr, true);
    keypad(stdscr, true); /* the keypad then sends other bytes than the row of digits */
    typeahead(-1);
    idcok(stdscr, false); /* shifting part of a row makes a picture jump */

    Display display = display_of_terminal(ascii);
    terminal->grid.display = display;
    terminal->canvas.max_scale = display_max_scale(display);
    terminal->canvas.coloured = display.colour;
    if (display.colour)
        palette_start();
    bracket_pastes(terminal, true);
    terminal_refit(terminal);
    return true;
}

void terminal_suspend(Terminal *terminal)
{
    if (isendwin())
        return;
    bracket_pastes(terminal, false);
    endwin();
}

void terminal_resume(Terminal *terminal)
{
    /* SIGSTOP gives no warning, so ncurses still believes in the modes that the shell has since
     * undone. It sets all of them again in the first refresh after an endwin. */
    terminal_suspend(terminal);
    werase(stdscr);
    wrefresh(stdscr);
    bracket_pastes(terminal, true);
    terminal_refit(terminal);
}

void terminal_close(Terminal *terminal)
{
    terminal_suspend(terminal);
    delscreen(terminal->screen);
    canvas_free(&terminal->canvas);
    cells_free(&terminal->grid);
    cell_writer_free(&terminal->writer);
    buffer_free(&terminal->to_copy);
    buffer_free(&terminal->copying);
    buffer_free(&terminal->out);
    *terminal = (Terminal){0};
}

void terminal_refit(Terminal *terminal)
{
    struct winsize size;
    if (ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0 && size.ws_row > 0)
        resize_term(min_int(size.ws_row, MAX_ROWS), min_int(size.ws_col, MAX_COLUMNS));
    cell_writer_reset(&terminal->writer);
}

void terminal_copy(Terminal *terminal, const char *text)
{
    buffer_clear(&terminal->to_copy);
    buffer_append_text(&terminal->to_copy, text);
}

Canvas *terminal_begin_frame(Terminal *terminal, int64_t now_ms)
{
    canvas_begin(&terminal->canvas, COLS, LINES, now_ms);
    return &terminal->canvas;
}

bool terminal_end_frame(Terminal *terminal)
{
    render_cells(&terminal->canvas, &terminal->grid);
    Buffer sent = terminal->copying;
    terminal->copying = terminal->to_copy;
    terminal->to_copy = sent;
    return terminal->copying.length > 0 || cell_writer_has_news(&terminal->writer, &terminal->grid);
}

void terminal_send_frame(Terminal *terminal)
{
    cell_writer_write(&terminal->writer, &terminal->grid);
    if (terminal->copying.length > 0)
        clipboard_copy(terminal->copying.bytes, &terminal->out);
    buffer_clear(&terminal->copying);
    flush(terminal);
}

void terminal_send_question(Terminal *terminal)
{
    buffer_append_text(&terminal->out, "\033[5n");
    flush(terminal);
}

bool terminal_take_reply(Terminal *terminal, const char *reply)
{
    (void)terminal;
    return strcmp(reply, "[0n") == 0;
}
