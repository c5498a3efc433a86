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

#include "client/input/mouse.h"
#include "client/term/block_writer.h"
#include "client/term/cells/render.h"
#include "client/term/clipboard.h"
#include "client/term/device/escape.h"
#include "client/term/device/palette.h"
#include "client/term/pixels/sixel.h"
#include "common/base/array.h"
#include "common/base/numbers.h"
#include "common/base/text.h"

#define FULL_XTERM "xterm-256color"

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
 * is most likely a newer terminal, such as an ssh guest's, and those all understand xterm. Plain
 * "xterm" is what xterm and PuTTY call themselves, and its entry has only 8 of their 256 colours.
 */
static const char *choose_type(void)
{
    const char *given = getenv("TERM");
    if (!given || !given[0] || !is_plain_name(given))
        return NULL;
    const char *const types[] = {strcmp(given, "xterm") == 0 ? FULL_XTERM : given, FULL_XTERM,
                                 given};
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

/* The terminal then marks pasted text. ncurses knows nothing of this. */
static void bracket_pastes(Terminal *terminal, bool on)
{
    buffer_append_text(&terminal->out, on ? "\033[?2004h" : "\033[?2004l");
    flush(terminal);
}

/* ncurses expects to find the cursor hidden and at home, where it left it. Saving and restoring the
 * cursor instead would make some terminals forget where the shell's was. */
static void hide_cursor(Terminal *terminal)
{
    if (terminal->modes.shows_cursor)
        buffer_append_text(&terminal->out, "\033[?25l\033[H");
    terminal->modes.shows_cursor = false;
}

static void set_modes(Terminal *terminal, TerminalModes modes)
{
    Buffer *out = &terminal->out;
    if (modes.reports_mouse != terminal->modes.reports_mouse)
        buffer_append_text(out, modes.reports_mouse ? MOUSE_REPORTS_ON : MOUSE_REPORTS_OFF);
    if (modes.reports_focus != terminal->modes.reports_focus)
        buffer_append_text(out, modes.reports_focus ? "\033[?1004h" : "\033[?1004l");
    if (modes.shows_cursor) {
        escape_move(out, modes.cursor);
        buffer_append_text(out, "\033[?25h");
    } else {
        hide_cursor(terminal);
    }
    terminal->modes = modes;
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

void terminal_restyle(Terminal *terminal, Looks looks)
{
    Display display = terminal->grid.display;
    Graphics wish = display.colour && display_has_blocks(display) ? looks.graphics : GRAPHICS_CELLS;
    if (wish != terminal->probe.wish)
        terminal->probe = (Probe){.wish = wish};
    terminal->canvas.calm = looks.calm;
    palette_choose(looks.colour_blind);
}

bool terminal_open(Terminal *terminal, TerminalWishes wishes, Problem *problem)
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
    keypad(stdscr, true); /* the keypad then sends other bytes than the row of digits */
    typeahead(-1);
    idcok(stdscr, false); /* shifting part of a row makes a picture jump */

    Display display = display_of_terminal(wishes.ascii);
    terminal->grid.display = display;
    terminal->canvas.max_scale = display_max_scale(display);
    terminal->canvas.coloured = display.colour;
    terminal_restyle(terminal, wishes.looks);
    if (display.colour)
        palette_start();
    bracket_pastes(terminal, true);
    terminal_refit(terminal);
    return true;
}

static void forget_images(Terminal *terminal)
{
    kitty_forget(&terminal->kitty, &terminal->out);
    compositor_free(&terminal->compositor);
}

void terminal_suspend(Terminal *terminal)
{
    if (isendwin())
        return;
    forget_images(terminal);
    if (terminal->images != IMAGES_NONE) /* not every terminal drops them with its second screen */
        buffer_append_text(&terminal->out, "\033[2J");
    set_modes(terminal, (TerminalModes){0});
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
    buffer_free(&terminal->questions);
    buffer_free(&terminal->out);
    *terminal = (Terminal){0};
}

void terminal_refit(Terminal *terminal)
{
    struct winsize size = {0};
    if (ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0 && size.ws_row > 0)
        resize_term(min_int(size.ws_row, MAX_ROWS), min_int(size.ws_col, MAX_COLUMNS));
    cell_writer_reset(&terminal->writer);
    if (tigetstr("csr")) /* ncurses has made the size that it started at a scrolling region */
        buffer_append_text(&terminal->out, "\033[r");
    forget_images(terminal);
    if (terminal->questions.length == 0)
        probe_ask(&terminal->probe, &terminal->questions);
    ImageSupport support = probe_verdict(&terminal->probe, (Point){COLS, LINES},
                                         (Point){size.ws_xpixel, size.ws_ypixel});
    terminal->images = support.protocol;
    terminal->canvas.cell_pixels = support.cell;
    terminal->compositor.few_colours = support.protocol == IMAGES_SIXEL;
}

void terminal_copy(Terminal *terminal, const char *text)
{
    buffer_clear(&terminal->to_copy);
    buffer_append_text(&terminal->to_copy, text);
}

Canvas *terminal_begin_frame(Terminal *terminal, int64_t now_ms)
{
    terminal->frame_at_ms = now_ms;
    canvas_begin(&terminal->canvas, COLS, LINES, now_ms);
    return &terminal->canvas;
}

/* Returns whether they have changed. */
static bool choose_modes(Terminal *terminal)
{
    const Canvas *canvas = &terminal->canvas;
    TerminalModes old = terminal->modes;
    TerminalModes new = {.reports_mouse = !canvas->leaves_mouse,
                         .reports_focus = terminal->images == IMAGES_SIXEL,
                         .shows_cursor = !point_equal(canvas->caret, NO_CARET),
                         .cursor = canvas->caret};
    terminal->wanted_modes = new;
    return new.reports_mouse != old.reports_mouse || new.reports_focus != old.reports_focus ||
           !point_equal(new.cursor, old.cursor);
}

/* Returns whether there is any. */
static bool choose_repaint(Terminal *terminal)
{
    terminal->repainted = (Rect){0};
    if (terminal->images == IMAGES_SIXEL && terminal->compositor.now.count > 0)
        terminal->repainted =
            repaint_next(&terminal->repaint, &terminal->canvas,
                         terminal->probe.trait == TRAIT_FORGETS_SIXELS, terminal->frame_at_ms);
    return terminal->repainted.height > 0;
}

bool terminal_end_frame(Terminal *terminal)
{
    render_cells(&terminal->canvas, &terminal->grid);
    bool has_news = terminal->images != IMAGES_NONE &&
                    compositor_compose(&terminal->compositor, &terminal->canvas, &terminal->grid);
    has_news |= choose_repaint(terminal);
    has_news |= choose_modes(terminal);
    Buffer sent = terminal->copying;
    terminal->copying = terminal->to_copy;
    terminal->to_copy = sent;
    return has_news || terminal->copying.length > 0 ||
           cell_writer_has_news(&terminal->writer, &terminal->grid);
}

/* ncurses writes the text, and expects the cursor back at home. */
static void write_frame(Terminal *terminal)
{
    CellGrid *grid = &terminal->grid;
    bool images = terminal->images != IMAGES_NONE;
    bool blocks = grid->display.colour && display_has_blocks(grid->display) && palette_is_indexed();
    hide_cursor(terminal);
    flush(terminal);
    cell_writer_write(&terminal->writer, grid, images || blocks);
    if (terminal->images == IMAGES_KITTY) {
        kitty_draw(&terminal->kitty, &terminal->compositor, &terminal->out);
    } else if (terminal->images == IMAGES_SIXEL) {
        sixel_set_stale(grid, terminal->writer.stale, terminal->repainted, true);
        sixel_draw(&terminal->compositor, grid, terminal->writer.stale, &terminal->out);
    } else if (blocks) {
        block_writer_draw(grid, terminal->writer.stale, &terminal->out);
    }
    if (images || blocks)
        buffer_append_text(&terminal->out, "\033[H");
    if (terminal->copying.length > 0)
        clipboard_copy(terminal->copying.bytes, &terminal->out);
    buffer_clear(&terminal->copying);
}

void terminal_send(Terminal *terminal, bool frame, bool question)
{
    /* The terminal is asked to show the frame at once, or images would tear and the cursor
     * flicker. */
    bool at_once = frame && (terminal->images != IMAGES_NONE || terminal->modes.shows_cursor);
    if (at_once)
        buffer_append_text(&terminal->out, "\033[?2026h");
    if (frame)
        write_frame(terminal);
    if (question && terminal_has_questions(terminal)) {
        hide_cursor(terminal);
        buffer_append_text(&terminal->out, terminal->questions.bytes);
        buffer_clear(&terminal->questions);
    }
    set_modes(terminal, terminal->wanted_modes);
    if (at_once)
        buffer_append_text(&terminal->out, "\033[?2026l");
    if (question)
        buffer_append_text(&terminal->out, "\033[5n");
    flush(terminal);
}

bool terminal_has_questions(const Terminal *terminal)
{
    return terminal->questions.length > 0;
}

ReplyKind terminal_take_reply(Terminal *terminal, const char *reply)
{
    if (strcmp(reply, "[0n") == 0)
        return REPLY_ANSWER;
    terminal->repaint.whole |= strcmp(reply, "[I") == 0;
    return probe_take_reply(&terminal->probe, reply) ? REPLY_NEWS : REPLY_OTHER;
}
