#include "client/term/terminal.h"

#include <curses.h>
#include <langinfo.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <term.h>
#include <unistd.h>
#include <utf8proc.h>
#include <wchar.h>

#include "client/term/palette.h"
#include "common/base/alloc.h"
#include "common/base/array.h"
#include "common/base/numbers.h"
#include "common/base/text.h"

enum {
    ESCAPE_DELAY_MS = 40,
    MAX_COLUMNS = 1000, /* an ssh guest can claim any size */
    MAX_ROWS = 300,
    DELETE = 127,
};

bool terminal_check(Problem *problem)
{
    return (isatty(STDIN_FILENO) && isatty(STDOUT_FILENO)) ||
           problem_set(problem, "The game needs a terminal (over ssh, add -t).");
}

/* Terminals send arrows in two ways, and terminfo knows only one. */
static void define_arrows(void)
{
    static const int codes[] = {KEY_UP, KEY_DOWN, KEY_RIGHT, KEY_LEFT};
    for (int i = 0; i < COUNT_OF(codes); i++) {
        define_key((char[]){PRESS_ESCAPE, '[', (char)('A' + i), '\0'}, codes[i]);
        define_key((char[]){PRESS_ESCAPE, 'O', (char)('A' + i), '\0'}, codes[i]);
    }
}

/* Asked before ncurses starts, so that an unfit terminal is never written to. */
static bool type_can_draw(void)
{
    if (setupterm(NULL, STDOUT_FILENO, &(int){0}) != OK)
        return false;
    bool can_draw = tigetstr("cup") != NULL;
    del_curterm(cur_term);
    return can_draw;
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

bool terminal_open(Terminal *terminal, bool ascii, Problem *problem)
{
    if (!terminal_check(problem))
        return false;
    use_env(false); /* terminal_refit sets the size, within limits */
    *terminal = (Terminal){.screen = type_can_draw() ? newterm(NULL, stdout, stdin) : NULL};
    if (!terminal->screen)
        return refuse_type(problem);
    raw();
    noecho();
    curs_set(0);
    leaveok(stdscr, true);
    nodelay(stdscr, true);
    keypad(stdscr, true);
    typeahead(-1);
    idcok(stdscr, false); /* shifting part of a row makes a picture jump */
    set_escdelay(ESCAPE_DELAY_MS);
    define_arrows();

    const char *no_colour = getenv("NO_COLOR");
    terminal->look = (Look){
        /* A type with no colour at all, such as vt100, is older than Unicode too. */
        .unicode = !ascii && has_colors() && strcmp(nl_langinfo(CODESET), "UTF-8") == 0,
        .colour = has_colors() && !(no_colour && no_colour[0]),
    };
    if (terminal->look.colour)
        palette_start();
    terminal->canvas.look = terminal->look;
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
    terminal_refit(terminal);
    wrefresh(stdscr);
    bracket_pastes(true);
}

void terminal_close(Terminal *terminal)
{
    terminal_suspend(terminal);
    delscreen(terminal->screen);
    canvas_free(&terminal->canvas);
    free(terminal->shown);
    *terminal = (Terminal){0};
}

void terminal_refit(Terminal *terminal)
{
    struct winsize size;
    if (ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0 && size.ws_row > 0)
        resize_term(min_int(size.ws_row, MAX_ROWS), min_int(size.ws_col, MAX_COLUMNS));
    terminal->width = COLS;
    terminal->height = LINES;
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

static void put_cell(const Terminal *terminal, int x, int y, const Cell *cell)
{
    wchar_t text[CELL_MARKS + 2] = {cell->glyph};
    for (int i = 0; i < CELL_MARKS && cell->marks[i] && wcwidth(cell->marks[i]) == 0; i++)
        text[i + 1] = cell->marks[i];
    attr_t attributes = A_NORMAL;
    int pair = 0;
    if (terminal->look.colour)
        pair = palette_pair(cell->style);
    else if (cell->style.paper != INK_DARK)
        attributes |= A_REVERSE;
    if (cell->style.bold && !(terminal->look.colour && palette_bold_would_fade(cell->style)))
        attributes |= A_BOLD;

    /* Where the C library gives a glyph another width, drawing it would shift the row. */
    int cells = utf8proc_charwidth(cell->glyph);
    bool agreed = wcwidth(cell->glyph) == cells;
    cchar_t character;
    setcchar(&character, agreed ? text : L"?", attributes, 0, &pair);
    for (int i = 0; i < (agreed ? 1 : cells); i++)
        mvwadd_wch(stdscr, y, x + i, &character);
}

void terminal_show(Terminal *terminal, const Canvas *canvas)
{
    for (int i = 0; i < terminal->width * terminal->height; i++) {
        const Cell *cell = &canvas->cells[i];
        if (cells_equal(cell, &terminal->shown[i]))
            continue;
        terminal->shown[i] = *cell;
        if (cell->glyph != GLYPH_COVERED)
            put_cell(terminal, i % terminal->width, i / terminal->width, cell);
    }
    wrefresh(stdscr);
}

Canvas *terminal_begin_frame(Terminal *terminal, int64_t now_ms)
{
    canvas_begin(&terminal->canvas, terminal->width, terminal->height, now_ms);
    return &terminal->canvas;
}

void terminal_end_frame(Terminal *terminal)
{
    canvas_finish(&terminal->canvas);
    terminal_show(terminal, &terminal->canvas);
}

static Key from_function_key(wint_t code)
{
    switch (code) {
    case KEY_UP:
        return PRESS_UP;
    case KEY_RIGHT:
        return PRESS_RIGHT;
    case KEY_DOWN:
        return PRESS_DOWN;
    case KEY_LEFT:
        return PRESS_LEFT;
    case KEY_ENTER:
        return PRESS_ENTER;
    case KEY_BACKSPACE:
        return PRESS_BACKSPACE;
    default:
        return PRESS_OTHER;
    }
}

bool terminal_read_key(Key *key)
{
    wint_t code;
    int kind = wget_wch(stdscr, &code);
    if (kind == ERR)
        return false;
    if (kind == KEY_CODE_YES)
        *key = from_function_key(code);
    else
        *key = code == '\r' ? PRESS_ENTER : code == DELETE ? PRESS_BACKSPACE : (Key)code;
    return true;
}
