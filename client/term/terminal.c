#include "client/term/terminal.h"

#include <errno.h>
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "client/input/mouse.h"
#include "client/term/cells/render.h"
#include "client/term/device/escape.h"
#include "client/term/device/palette.h"
#include "common/base/numbers.h"

enum {
    MAX_COLUMNS = 1000, /* an ssh guest can claim any size */
    MAX_ROWS = 300,
    USUAL_COLUMNS = 80, /* for a window that gives no size */
    USUAL_ROWS = 24,
};

bool terminal_check(Problem *problem)
{
    return (isatty(STDIN_FILENO) && isatty(STDOUT_FILENO)) ||
           problem_set(problem, "The game needs a terminal (over ssh, add -t).");
}

/* Whoever started us may have left the descriptor non-blocking, and it is not ours to change. */
static void flush(Terminal *terminal)
{
    Buffer *out = &terminal->writer.out;
    for (size_t done = 0; done < out->length;) {
        ssize_t written = write(STDOUT_FILENO, out->bytes + done, out->length - done);
        if (written >= 0)
            done += (size_t)written;
        else if (errno == EAGAIN)
            poll(&(struct pollfd){.fd = STDOUT_FILENO, .events = POLLOUT}, 1, -1);
        else if (errno != EINTR)
            break;
    }
    terminal->sent_bytes += (int64_t)out->length;
    buffer_clear(out);
}

static void append(Terminal *terminal, const char *text)
{
    buffer_append_text(&terminal->writer.out, text);
}

static void hide_cursor(Terminal *terminal)
{
    if (terminal->modes.shows_cursor)
        append(terminal, "\033[?25l");
    terminal->modes.shows_cursor = false;
}

static void set_modes(Terminal *terminal, TerminalModes modes)
{
    if (modes.reports_mouse != terminal->modes.reports_mouse)
        append(terminal, modes.reports_mouse ? MOUSE_REPORTS_ON : MOUSE_REPORTS_OFF);
    if (modes.reports_focus != terminal->modes.reports_focus)
        append(terminal, modes.reports_focus ? "\033[?1004h" : "\033[?1004l");
    if (modes.shows_cursor) {
        writer_move(&terminal->writer, modes.cursor);
        append(terminal, "\033[?25h");
    } else {
        hide_cursor(terminal);
    }
    terminal->modes = modes;
}

/* cfmakeraw would also change a serial line's parity and word size. */
static void take_over(Terminal *terminal)
{
    struct termios raw = terminal->shell_settings;
    raw.c_iflag &= ~(tcflag_t)(IXON | BRKINT | PARMRK | ICRNL | INLCR | IGNCR);
    raw.c_oflag &= ~(tcflag_t)OPOST;
    raw.c_lflag &= ~(tcflag_t)(ICANON | ISIG | IEXTEN | ECHO | ECHONL);
    raw.c_cc[VMIN] = 1;
    raw.c_cc[VTIME] = 0;
    tcsetattr(STDOUT_FILENO, TCSADRAIN, &raw);
    append(terminal, terminal->writer.info.enter);
    append(terminal, "\033[4l\033[?25l\033[?2004h"); /* no insertion, no cursor, marked pastes */
    flush(terminal);
    terminal->is_taken = true;
    terminal_refit(terminal);
}

bool terminal_open(Terminal *terminal, bool ascii, Problem *problem)
{
    if (!terminal_check(problem) || !terminfo_read(&terminal->writer.info, ascii, problem))
        return false;
    Display display = terminal->grid.display = terminal->writer.info.display;
    terminal->canvas.max_scale = display_max_scale(display);
    terminal->canvas.coloured = display.colour;
    terminal->is_open = true;
    tcgetattr(STDOUT_FILENO, &terminal->shell_settings);
    take_over(terminal);
    return true;
}

static void forget_images(Terminal *terminal)
{
    kitty_forget(&terminal->kitty, &terminal->writer.out);
    compositor_free(&terminal->compositor);
}

void terminal_suspend(Terminal *terminal)
{
    if (!terminal->is_taken)
        return;
    forget_images(terminal);
    append(terminal, "\033[m");
    if (terminal->images != IMAGES_NONE) /* not every terminal drops them with its second screen */
        append(terminal, "\033[2J");
    set_modes(terminal, (TerminalModes){0});
    /* Without an alternate screen, the shell goes on in the last row. */
    escape_move(&terminal->writer.out, (Point){0, terminal->writer.height - 1});
    append(terminal, "\033[K\033[?2004l\033[?25h");
    append(terminal, terminal->writer.info.leave);
    flush(terminal);
    tcsetattr(STDOUT_FILENO, TCSADRAIN, &terminal->shell_settings);
    terminal->is_taken = false;
}

/* SIGSTOP gives no warning, and the shell may since have undone any of our modes. */
void terminal_resume(Terminal *terminal)
{
    terminal_suspend(terminal);
    take_over(terminal);
}

void terminal_close(Terminal *terminal)
{
    terminal_suspend(terminal);
    canvas_free(&terminal->canvas);
    cells_free(&terminal->grid);
    writer_free(&terminal->writer);
    buffer_free(&terminal->to_copy);
    buffer_free(&terminal->copying);
    buffer_free(&terminal->questions);
    *terminal = (Terminal){.looks = terminal->looks};
}

void terminal_refit(Terminal *terminal)
{
    struct winsize size = {0};
    Point cells = {USUAL_COLUMNS, USUAL_ROWS};
    if (ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0 && size.ws_row > 0)
        cells = (Point){min_int(size.ws_col, MAX_COLUMNS), min_int(size.ws_row, MAX_ROWS)};
    Display display = terminal->grid.display;
    Looks looks = terminal->looks;
    Graphics wish = display.colour && display_has_blocks(display) ? looks.graphics : GRAPHICS_CELLS;
    if (wish != terminal->probe.wish)
        terminal->probe = (Probe){.wish = wish};
    terminal->canvas.calm = looks.calm;
    palette_choose(looks.colour_blind);
    forget_images(terminal);
    if (terminal->questions.length == 0)
        probe_ask(&terminal->probe, &terminal->questions);
    ImageSupport support =
        probe_verdict(&terminal->probe, cells, (Point){size.ws_xpixel, size.ws_ypixel});
    terminal->images = support.protocol;
    terminal->canvas.cell_pixels = support.cell;
    terminal->compositor.few_colours = support.protocol == IMAGES_SIXEL;
    writer_reset(&terminal->writer, cells.x, cells.y, support.protocol != IMAGES_NONE);
}

void terminal_copy(Terminal *terminal, const char *text)
{
    buffer_clear(&terminal->to_copy);
    buffer_append_text(&terminal->to_copy, text);
}

Canvas *terminal_begin_frame(Terminal *terminal, int64_t now_ms)
{
    terminal->frame_at_ms = now_ms;
    canvas_begin(&terminal->canvas, terminal->writer.width, terminal->writer.height, now_ms);
    return &terminal->canvas;
}

/* Returns whether the frame wants other modes than the terminal has. */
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

bool terminal_end_frame(Terminal *terminal)
{
    render_cells(&terminal->canvas, &terminal->grid);
    bool has_changes =
        terminal->images != IMAGES_NONE &&
        compositor_compose(&terminal->compositor, &terminal->canvas, &terminal->grid);
    if (terminal->images == IMAGES_SIXEL && terminal->compositor.now.count > 0)
        has_changes |= sixel_repaint(
            &terminal->repaint, &terminal->canvas, &terminal->grid, terminal->writer.stale,
            terminal->probe.quirk == QUIRK_FORGETS_SIXELS, terminal->frame_at_ms);
    has_changes |= choose_modes(terminal);
    Buffer sent = terminal->copying;
    terminal->copying = terminal->to_copy;
    terminal->to_copy = sent;
    return has_changes || terminal->copying.length > 0 ||
           writer_has_changes(&terminal->writer, &terminal->grid);
}

/* By default tmux ignores the sequence that sets the clipboard, so its own command is run too. */
static void copy_to_clipboard(Terminal *terminal, const char *text)
{
    append(terminal, "\033]52;c;");
    escape_base64(&terminal->writer.out, text, strlen(text));
    append(terminal, "\a");
    // NOLINTNEXTLINE(cert-env33-c)
    FILE *tmux = getenv("TMUX") ? popen("tmux load-buffer -w - >/dev/null 2>&1", "w") : NULL;
    if (tmux) {
        fputs(text, tmux);
        pclose(tmux);
    }
}

static void write_frame(Terminal *terminal)
{
    Writer *writer = &terminal->writer;
    CellGrid *grid = &terminal->grid;
    hide_cursor(terminal);
    writer_draw(writer, grid);
    if (terminal->images == IMAGES_KITTY)
        kitty_draw(&terminal->kitty, &terminal->compositor, &writer->out);
    else if (terminal->images == IMAGES_SIXEL)
        sixel_draw(&terminal->compositor, grid, writer->stale, &writer->out);
    if (terminal->images != IMAGES_NONE)
        writer_forget_cursor(writer);
    if (terminal->copying.length > 0)
        copy_to_clipboard(terminal, terminal->copying.bytes);
    buffer_clear(&terminal->copying);
}

/* A terminal that does not know a question may print it, so it goes where it can be wiped out. */
static void write_questions(Terminal *terminal)
{
    hide_cursor(terminal);
    append(terminal, "\033[H");
    append(terminal, terminal->questions.bytes);
    buffer_clear(&terminal->questions);
    writer_forget_cursor(&terminal->writer);
    writer_forget_top_row(&terminal->writer);
}

void terminal_send(Terminal *terminal, bool frame, bool question)
{
    /* The terminal is asked to show the frame at once, or images would tear and the cursor
     * flicker. */
    bool at_once = frame && (terminal->images != IMAGES_NONE || terminal->modes.shows_cursor);
    if (at_once)
        append(terminal, "\033[?2026h");
    if (question && terminal->questions.length > 0)
        write_questions(terminal);
    if (frame)
        write_frame(terminal);
    set_modes(terminal, terminal->wanted_modes);
    if (at_once)
        append(terminal, "\033[?2026l");
    if (question)
        append(terminal, "\033[5n");
    flush(terminal);
}

bool terminal_take_reply(Terminal *terminal, const char *reply)
{
    terminal->repaint.whole |= strcmp(reply, "[I") == 0;
    return probe_take_reply(&terminal->probe, reply);
}
