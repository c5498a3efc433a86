#include "client/mazetool/kit/picture.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

/* The terminal's own colour numbers; black stands for its default. */
typedef enum { INK_PLAIN, INK_RED, INK_GREEN, INK_YELLOW, INK_BLUE, INK_MAGENTA, INK_CYAN } Ink;

typedef struct {
    Ink ink;
    bool filled; /* the ink is the background */
} SymbolStyle;

static SymbolStyle style_of(char symbol)
{
    switch (symbol) {
    case TILE_WALL:
        return (SymbolStyle){INK_BLUE, true};
    case SYMBOL_START:
    case SYMBOL_GOAL:
        return (SymbolStyle){INK_GREEN, true};
    case SYMBOL_PATH:
        return (SymbolStyle){INK_YELLOW, true};
    case SYMBOL_UNREACHABLE:
        return (SymbolStyle){INK_RED, true};
    case SYMBOL_VISITED:
        return (SymbolStyle){INK_CYAN, false};
    case SYMBOL_BACKTRACKED:
        return (SymbolStyle){INK_RED, false};
    case SYMBOL_QUEUED:
        return (SymbolStyle){INK_MAGENTA, false};
    default:
        return (SymbolStyle){INK_PLAIN, false};
    }
}

const char *picture_legend(Algorithm algorithm)
{
    return algorithm == ALGORITHM_DFS ? "S start  E end  * path (the stack)  x backtracked"
                                      : "S start  E end  * path  + visited  ? in the queue";
}

char picture_mark_symbol(const Search *search, Point at, char beneath)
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

void picture_draw_search(Grid *picture, const Search *search, const SearchQuery *query)
{
    char *symbol = picture->tiles;
    for (Point at = {0, 0}; at.y < picture->height; at.y++)
        for (at.x = 0; at.x < picture->width; at.x++, symbol++)
            *symbol = picture_mark_symbol(search, at, *symbol);
    if (search_result(search).found)
        for (Point at = query->to; !point_equal(at, query->from); at = search_parent(search, at))
            grid_set(picture, at, (Tile)SYMBOL_PATH);
    grid_set(picture, query->to, (Tile)SYMBOL_GOAL);
    grid_set(picture, query->from, (Tile)SYMBOL_START);
}

/* The direction from one coordinate to the next, as -1, 0 or 1. What looks like a leap across the
 * maze is one step the other way, through a tunnel. */
static int step_between(int from, int to)
{
    return abs(to - from) <= 1 ? to - from : to > from ? -1 : 1;
}

void picture_draw_tree(Grid *picture, const Search *search, Point from)
{
    static const char *const arrows[] = {"\\^/", "< >", "/v\\"};
    for (int i = 0; i < grid_area(picture); i++) {
        Point at = grid_point(picture, i);
        if (search_mark(search, at) == MARK_UNSEEN)
            continue;
        Point parent = search_parent(search, at);
        picture->tiles[i] =
            arrows[1 + step_between(at.y, parent.y)][1 + step_between(at.x, parent.x)];
    }
    grid_set(picture, from, (Tile)SYMBOL_START);
}

static void print_tile(char symbol, int columns, bool coloured)
{
    SymbolStyle style = coloured ? style_of(symbol) : (SymbolStyle){0};
    if (style.ink != INK_PLAIN)
        printf(style.filled ? "\033[30;4%dm" : "\033[3%dm", (int)style.ink);
    bool wall = symbol == TILE_WALL;
    putchar(wall && coloured ? ' ' : symbol);
    if (columns == 2)
        putchar(wall && !coloured ? symbol : ' ');
    if (style.ink != INK_PLAIN)
        fputs("\033[m", stdout);
}

static bool terminal_wants_colour(void)
{
    const char *no_colour = getenv("NO_COLOR"), *term = getenv("TERM");
    return !(no_colour && *no_colour) && term && strcmp(term, "dumb") != 0 &&
           strncmp(term, "vt", 2) != 0;
}

bool picture_print(const Grid *picture)
{
    struct winsize window = {0};
    bool terminal = ioctl(STDOUT_FILENO, TIOCGWINSZ, &window) == 0 && window.ws_col > 0;
    if (terminal && picture->width > window.ws_col) {
        printf("(The maze is %d tiles wide. To see it, pipe this to less -S.)\n", picture->width);
        return false;
    }
    int columns = terminal && 2 * picture->width <= window.ws_col ? 2 : 1;
    bool coloured = terminal && terminal_wants_colour();
    for (Point at = {0, 0}; at.y < picture->height; at.y++) {
        for (at.x = 0; at.x < picture->width; at.x++)
            print_tile((char)grid_at(picture, at), columns, coloured);
        putchar('\n');
    }
    return true;
}
