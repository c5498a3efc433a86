#include "client/mazetool/kit/diagram.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

/* In a window a symbol has a style. In printed text it has one of the terminal's own colours, as
 * the parameters of an SGR sequence, or none. */
static const struct {
    Style style;
    const char *printed;
} looks[UINT8_MAX + 1] = {
    [TILE_WALL] = {{.ink = INK_WALL}, "30;44"},
    [TILE_DOT] = {{.ink = INK_DOT}, NULL},
    [TILE_COOKIE] = {{.ink = INK_DOT, .bold = true}, NULL},
    [TILE_DOOR] = {{.ink = INK_DOOR, .bold = true}, NULL},
    [TILE_GATE] = {{.ink = INK_GATE, .bold = true}, NULL},
    [TILE_PLATE] = {{.ink = INK_GATE, .bold = true}, NULL},
    [CELL_PLAYER] = {{.ink = INK_PLAYER, .bold = true}, NULL},
    [CELL_GHOST] = {{.ink = INK_GHOST, .bold = true}, NULL},
    [SYMBOL_START] = {{.ink = INK_DARK, .paper = INK_GOOD}, "30;42"},
    [SYMBOL_GOAL] = {{.ink = INK_DARK, .paper = INK_GOOD}, "30;42"},
    [SYMBOL_IN_HAND] = {{.ink = INK_DARK, .paper = INK_BRIGHT}, NULL},
    [SYMBOL_PATH] = {{.ink = INK_DARK, .paper = INK_PLAYER}, "30;43"},
    [SYMBOL_VISITED] = {{.ink = INK_KEY}, "36"},
    [SYMBOL_BACKTRACKED] = {{.ink = INK_ALERT}, "31"},
    [SYMBOL_QUEUED] = {{.ink = INK_DOOR, .bold = true}, "35"},
    [SYMBOL_UNREACHABLE] = {{.ink = INK_ALERT, .bold = true}, "30;41"},
};

Style diagram_style(char symbol)
{
    Style style = looks[(uint8_t)symbol].style;
    bool is_listed = style.ink != style.paper;
    return is_listed ? style : style_plain(INK_TEXT);
}

char diagram_mark_symbol(const Search *search, Point at, char beneath)
{
    const char symbols[] = {[MARK_UNSEEN] = beneath,
                            [MARK_QUEUED] = SYMBOL_QUEUED,
                            [MARK_VISITED] = SYMBOL_VISITED,
                            [MARK_BACKTRACKED] = SYMBOL_BACKTRACKED,
                            [MARK_AVOIDED] = beneath};
    return symbols[search_mark(search, at)];
}

static void print_tile(char symbol, int columns, bool coloured)
{
    const char *colour = coloured ? looks[(uint8_t)symbol].printed : NULL;
    if (colour)
        printf("\033[%sm", colour);
    bool wall = symbol == TILE_WALL;
    putchar(wall && coloured ? ' ' : symbol);
    if (columns == 2)
        putchar(wall && !coloured ? symbol : ' ');
    if (colour)
        fputs("\033[m", stdout);
}

static bool terminal_wants_colour(void)
{
    const char *no_colour = getenv("NO_COLOR"), *term = getenv("TERM");
    return !(no_colour && *no_colour) && term && strcmp(term, "dumb") != 0 &&
           strncmp(term, "vt", 2) != 0;
}

void diagram_print(const Grid *diagram, const char *legend)
{
    struct winsize window = {0};
    bool terminal = ioctl(STDOUT_FILENO, TIOCGWINSZ, &window) == 0 && window.ws_col > 0;
    if (terminal && diagram->width > window.ws_col) {
        printf("(The maze is %d tiles wide. To see it, pipe this to less -S.)\n", diagram->width);
        return;
    }
    int columns = terminal && 2 * diagram->width <= window.ws_col ? 2 : 1;
    bool coloured = terminal && terminal_wants_colour();
    for (Point at = {0, 0}; at.y < diagram->height; at.y++) {
        for (at.x = 0; at.x < diagram->width; at.x++)
            print_tile((char)grid_at(diagram, at), columns, coloured);
        putchar('\n');
    }
    printf("%s\n\n", legend);
}
