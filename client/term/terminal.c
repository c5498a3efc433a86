#include "client/term/terminal.h"

#include <ctype.h>
#include <curses.h>
#include <langinfo.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <term.h>
#include <unistd.h>
#include <wchar.h>

#include "client/term/palette.h"
#include "client/term/render.h"
#include "common/base/alloc.h"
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

/* The terminal then marks the start and the end of pasted text. ncurses knows nothing of this. */
static void bracket_pastes(bool on)
{
    fputs(on ? "\033[?2004h" : "\033[?2004l", stdout);
    fflush(stdout);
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
    bracket_pastes(true);
    terminal_refit(terminal);
    return true;
}

void terminal_suspend(Terminal *terminal)
{
    (void)terminal;
    if (isendwin())
        return;
    bracket_pastes(false);
    endwin();
}

void terminal_resume(Terminal *terminal)
{
    /* SIGSTOP gives no warning, so ncurses still believes in the modes that the shell has since
     * undone. It sets all of them again in the first refresh after an endwin. */
    terminal_suspend(terminal);
    werase(stdscr);
    wrefresh(stdscr);
    bracket_pastes(true);
    terminal_refit(terminal);
}

void terminal_close(Terminal *terminal)
{
    terminal_suspend(terminal);
    delscreen(terminal->screen);
    canvas_free(&terminal->canvas);
    cells_free(&terminal->grid);
    free(terminal->shown);
    *terminal = (Terminal){0};
}

void terminal_refit(Terminal *terminal)
{
    struct winsize size;
    if (ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0 && size.ws_row > 0)
        resize_term(min_int(size.ws_row, MAX_ROWS), min_int(size.ws_col, MAX_COLUMNS));
    free(terminal->shown);
    terminal->shown = alloc_zeroed(COLS * LINES, sizeof(Cell));
    wclear(stdscr);
}

static bool cells_equal(const Cell *a, const Cell *b)
{
    return a->glyph == b->glyph && memcmp(a->marks, b->marks, sizeof a->marks) == 0 &&
           a->style.ink == b->style.ink && a->style.paper == b->style.paper &&
           a->style.bold == b->style.bold;
}

/* Writes the cell `span` columns wide. ncurses counts columns by the C library, which may not know
 * the glyph or may measure it otherwise, and a glyph that ran over would shift the rest of its row.
 */
static void put_cell(Display display, Point at, const Cell *cell, int span)
{
    attr_t attributes = A_NORMAL;
    int pair = 0;
    if (display.colour)
        pair = palette_pair(cell->style);
    else if (cell->style.paper != INK_DARK)
        attributes |= A_REVERSE;
    if (cell->style.bold && !(display.colour && palette_bold_would_fade(cell->style)))
        attributes |= A_BOLD;

    int measured = wcwidth(cell->glyph);
    wchar_t text[CELL_MARKS + 2] = {measured > 0 && measured <= span ? cell->glyph : L'?'};
    int length = 1;
    for (int i = 0; i < CELL_MARKS && cell->marks[i]; i++)
        if (wcwidth(cell->marks[i]) == 0)
            text[length++] = cell->marks[i];
    cchar_t character;
    setcchar(&character, text, attributes, 0, &pair);
    mvwadd_wch(stdscr, at.y, at.x, &character);
    if (wcwidth(text[0]) < span) {
        setcchar(&character, L" ", attributes, 0, &pair);
        mvwadd_wch(stdscr, at.y, at.x + 1, &character);
    }
}

Canvas *terminal_begin_frame(Terminal *terminal, int64_t now_ms)
{
    canvas_begin(&terminal->canvas, COLS, LINES, now_ms);
    return &terminal->canvas;
}

void terminal_end_frame(Terminal *terminal)
{
    const CellGrid *grid = &terminal->grid;
    render_cells(&terminal->canvas, &terminal->grid);
    for (int i = 0; i < grid->width * grid->height; i++) {
        const Cell *cell = &grid->cells[i];
        if (cells_equal(cell, &terminal->shown[i]))
            continue;
        terminal->shown[i] = *cell;
        Point at = {i % grid->width, i / grid->width};
        bool wide = at.x + 1 < grid->width && cell[1].glyph == GLYPH_COVERED;
        if (cell->glyph != GLYPH_COVERED)
            put_cell(grid->display, at, cell, wide ? 2 : 1);
    }
    wrefresh(stdscr);
}
