#include "client/mazetool/kit/diagram.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

/* How a symbol looks. In a window it has a style. In printed text it has one of the terminal's own
 * colours, as the parameters of an SGR sequence, or none. */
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

const char *diagram_legend(Algorithm algorithm)
{
    return algorithm == ALGORITHM_DFS ? "S start  E end  * path (the stack)  x backtracked"
                                      : "S start  E end  * path  + visited  ? in the queue";
}

char diagram_mark_symbol(const Search *search, Point at, char beneath)
{
    switch (search_mark(search, at)) {
    case MARK_QUEUED:
        return SYMBOL_QUEUED;
    case MARK_VISITED:
        return SYMBOL_VISITED;
    case MARK_BACKTRACKED:
        return SYMBOL_BACKTRACKED;
    default:
        return beneath;
    }
}

void diagram_draw_search(Grid *diagram, const Search *search, const SearchQuery *query)
{
    char *symbol = diagram->tiles;
    for (Point at = {0, 0}; at.y < diagram->height; at.y++)
        for (at.x = 0; at.x < diagram->width; at.x++, symbol++)
            *symbol = diagram_mark_symbol(search, at, *symbol);
    if (search_result(search).found)
        for (Point at = query->to; !point_equal(at, query->from); at = search_parent(search, at))
            grid_set(diagram, at, (Tile)SYMBOL_PATH);
    grid_set(diagram, query->to, (Tile)SYMBOL_GOAL);
    grid_set(diagram, query->from, (Tile)SYMBOL_START);
}

/* The direction from one coordinate to the next, as -1, 0 or 1. What looks like a leap across the
 * maze is one step the other way, through a tunnel. */
static int step_between(int from, int to)
{
    return abs(to - from) <= 1 ? to - from : to > from ? -1 : 1;
}

void diagram_draw_tree(Grid *diagram, const Search *search, Point from)
{
    static const char *const arrows[] = {"\\^/", "< >", "/v\\"};
    for (int i = 0; i < grid_area(diagram); i++) {
        Point at = grid_point(diagram, i);
        if (search_mark(search, at) == MARK_UNSEEN)
            continue;
        Point parent = search_parent(search, at);
        diagram->tiles[i] =
            arrows[1 + step_between(at.y, parent.y)][1 + step_between(at.x, parent.x)];
    }
    grid_set(diagram, from, (Tile)SYMBOL_START);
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

bool diagram_print(const Grid *diagram)
{
    struct winsize window = {0};
    bool terminal = ioctl(STDOUT_FILENO, TIOCGWINSZ, &window) == 0 && window.ws_col > 0;
    if (terminal && diagram->width > window.ws_col) {
        printf("(The maze is %d tiles wide. To see it, pipe this to less -S.)\n", diagram->width);
        return false;
    }
    int columns = terminal && 2 * diagram->width <= window.ws_col ? 2 : 1;
    bool coloured = terminal && terminal_wants_colour();
    for (Point at = {0, 0}; at.y < diagram->height; at.y++) {
        for (at.x = 0; at.x < diagram->width; at.x++)
            print_tile((char)grid_at(diagram, at), columns, coloured);
        putchar('\n');
    }
    return true;
}
