#include "client/mazetool/solver/search_notes.h"

#include <stdio.h>
#include <string.h>

#include "client/mazetool/kit/diagram.h"
#include "client/mazetool/solver/search_map.h"
#include "common/base/array.h"
#include "common/base/numbers.h"

enum { LEAST_PLACE_COLUMNS = 5, LEAST_DIGITS = 4, MAX_LISTED = 100 };

/* What the last step did. */
typedef enum { BEGAN, TOOK, BACKTRACKED, QUEUED, LOWERED, KEPT, FOUND, GAVE_UP } Move;

/* The widths of a tile's place and of each of its costs, with the blank between. */
typedef struct {
    int place, number;
} Columns;

static int count_digits(int number)
{
    return snprintf(NULL, 0, "%d", number);
}

/* No path has more steps than there are open tiles, and no estimate more than the two sides. */
static Columns columns_for(const Stepper *stepper)
{
    const Grid *maze = &stepper->drawing;
    int place = count_digits(maze->width - 1) + 1 + count_digits(maze->height - 1);
    int number = count_digits(COST_STRAIGHT * (stepper->open_tiles + maze->width + maze->height));
    return (Columns){max_int(place, LEAST_PLACE_COLUMNS) + 1, max_int(number, LEAST_DIGITS) + 1};
}

int search_notes_columns(const Stepper *stepper)
{
    Columns columns = columns_for(stepper);
    return columns.place + 3 * columns.number;
}

static Move move_of_edge(SearchEdge edge)
{
    return edge.old_cost == COST_NONE ? QUEUED : edge.cost < edge.old_cost ? LOWERED : KEPT;
}

/* `edge` is set for the moves that relax one. */
static Move last_move(const Stepper *stepper, const Runner *runner, SearchEdge *edge)
{
    const SearchEdge *edges;
    int count = search_edges(runner->search, &edges);
    if (runner->over)
        return search_result(runner->search).found ? FOUND : GAVE_UP;
    if (count == 0)
        return stepper->step == 0 ? BEGAN : runner->took ? TOOK : BACKTRACKED;
    *edge = edges[count - 1];
    return move_of_edge(*edge);
}

static void write_heading(Pen *pen, const Runner *runner, Columns columns)
{
    for (int i = 0; i < (runner->algorithm == ALGORITHM_ASTAR ? 3 : 1); i++) {
        pen_to_column(pen, columns.place + (i + 1) * columns.number - 1);
        pen_print(pen, style_bold(INK_BRIGHT), "%c", "ghf"[i]);
    }
    pen_down(pen, 1);
}

static void write_tile(Pen *pen, const Runner *runner, Columns columns, Point at, Style style)
{
    int g = search_cost(runner->search, at), h = search_estimate(runner->search, at);
    pen_print(pen, style, "%d,%d", at.x, at.y);
    pen_to_column(pen, columns.place);
    pen_print(pen, style, "%*d", columns.number, g);
    if (runner->algorithm == ALGORITHM_ASTAR)
        pen_print(pen, style, "%*d%*d", columns.number, h, columns.number, g + h);
    pen_down(pen, 1);
}

static void write_edges(Pen *pen, const Runner *runner, Columns columns, int rows)
{
    const SearchEdge *edges;
    int count = search_edges(runner->search, &edges), first = max_int(count - rows, 0);
    for (const SearchEdge *edge = edges + first; edge < edges + count; edge++) {
        Move move = move_of_edge(*edge);
        Style style = move == KEPT ? style_plain(INK_FAINT) : style_bold(INK_DOOR);
        pen_print(pen, style, "%-3s%d,%d", search_map_compass(edge->step), edge->to.x, edge->to.y);
        pen_to_column(pen, columns.place + 3);
        if (move == QUEUED)
            pen_print(pen, style, "%d new", edge->cost);
        else
            pen_print(pen, style, "%d %s %d", edge->cost,
                      move == LOWERED ? "<" : ">=", edge->old_cost);
        pen_down(pen, 1);
    }
    pen_down(pen, rows - (count - first));
}

static void write_waiting(Pen *pen, const Runner *runner, Columns columns, Point changed)
{
    Point tiles[MAX_LISTED];
    int count = search_waiting(runner->search, tiles, MAX_LISTED);
    bool stack = runner->algorithm == ALGORITHM_DFS;
    pen_print(pen, style_bold(INK_BRIGHT), "%s %d", stack ? "Stack" : "Queue", count);
    pen_right(pen, style_plain(INK_FAINT), stack ? "top first" : "next first");
    pen_down(pen, 1);
    int room = min_int(pen_rows_left(pen), MAX_LISTED), listed = count > room ? room - 1 : count;
    for (int i = 0; i < listed; i++)
        write_tile(pen, runner, columns, tiles[i],
                   point_equal(tiles[i], changed) ? style_bold(INK_DOOR) : style_plain(INK_TEXT));
    if (listed < count)
        pen_print(pen, style_plain(INK_FAINT), "and %d more", count - listed);
}

void search_notes_figures(Pen *pen, const Stepper *stepper, const Runner *runner)
{
    enum { ROWS_FOR_EIGHT_EDGES = 24 };
    Columns columns = columns_for(stepper);
    Style plain = style_plain(INK_TEXT);
    pen_print(pen, style_bold(INK_PLAYER), "%s: %s", algorithm_names[runner->algorithm],
              stepper_state(stepper, runner));
    pen_down(pen, 1);
    pen_print(pen, plain, "cost %d", stepper_cost(runner));
    pen_right(pen, plain, "step %d", stepper->step);
    pen_down(pen, 1);
    pen_print(pen, plain, "expanded %d", search_result(runner->search).expanded);
    pen_down(pen, 1);
    pen_print(pen, style_plain(INK_FAINT), "speed %d/s", stepper->steps_per_second);
    pen_down(pen, 1);

    pen_print(pen, style_bold(INK_BRIGHT), "In hand");
    write_heading(pen, runner, columns);
    if (search_result(runner->search).expanded > 0 && runner->path_length > 0)
        write_tile(pen, runner, columns, search_in_hand(runner->search), style_plain(INK_BRIGHT));
    else
        pen_down(pen, 1);
    bool eight = stepper->lesson->rules.diagonals && pen->area.height >= ROWS_FOR_EIGHT_EDGES;
    if (runner->algorithm == ALGORITHM_DFS)
        pen_down(pen, 1);
    else
        write_edges(pen, runner, columns, eight ? 8 : 4);

    SearchEdge edge = {0};
    Move move = last_move(stepper, runner, &edge);
    write_waiting(pen, runner, columns,
                  move == QUEUED || move == LOWERED ? edge.to
                  : move == TOOK                    ? search_in_hand(runner->search)
                                                    : SEARCH_NO_GOAL);
}

static void write_taking(Pen *pen, Style style, const Runner *runner)
{
    Point at = search_in_hand(runner->search);
    int g = search_cost(runner->search, at), h = search_estimate(runner->search, at);
    if (runner->algorithm == ALGORITHM_DFS)
        pen_print(pen, style,
                  "Push %d,%d: the first unvisited neighbour, trying north, east, south, west.",
                  at.x, at.y);
    else if (runner->algorithm == ALGORITHM_DIJKSTRA)
        pen_print(pen, style,
                  "Take %d,%d from the queue: its cost g = %d is the least, and so final.", at.x,
                  at.y, g);
    else
        pen_print(pen, style,
                  "Take %d,%d from the queue: its f = g + h = %d + %d = %d is the least.", at.x,
                  at.y, g, h, g + h);
}

static void write_relaxing(Pen *pen, Style style, const Runner *runner, SearchEdge edge)
{
    int g = search_cost(runner->search, search_in_hand(runner->search));
    pen_print(pen, style, "Relax the edge to %d,%d: %d + %d = %d ", edge.to.x, edge.to.y, g,
              edge.cost - g, edge.cost);
    if (move_of_edge(edge) == QUEUED)
        pen_print(pen, style, "is its first g, so it is queued.");
    else if (move_of_edge(edge) == LOWERED)
        pen_print(pen, style, "beats its g of %d, and replaces it.", edge.old_cost);
    else
        pen_print(pen, style, "is no better than its g of %d.", edge.old_cost);
}

void search_notes_sentence(Pen *pen, const Stepper *stepper, const Runner *runner)
{
    Style style = style_plain(INK_BRIGHT);
    bool dfs = runner->algorithm == ALGORITHM_DFS;
    const char *store = dfs ? "stack" : "queue";
    SearchEdge edge = {0};
    switch (last_move(stepper, runner, &edge)) {
    case BEGAN:
        pen_print(pen, style, "The %s holds only the start. g is the cost so far%s.", store,
                  runner->algorithm == ALGORITHM_ASTAR ? ", and h estimates the rest" : "");
        break;
    case TOOK:
        write_taking(pen, style, runner);
        break;
    case BACKTRACKED:
        pen_print(pen, style, "Pop %d,%d: it has no unvisited neighbour, so the search backtracks.",
                  runner->previous.x, runner->previous.y);
        break;
    case FOUND:
        pen_print(
            pen, style,
            dfs ? "The goal is on the stack, and the stack is a path, but seldom the shortest."
                : "The goal has left the queue, so no path to it is cheaper than this one.");
        break;
    case GAVE_UP:
        pen_print(pen, style, "The %s is empty, so there is no path.", store);
        break;
    default:
        write_relaxing(pen, style, runner, edge);
    }
}

static void write_symbol(Pen *pen, char symbol, const char *meaning)
{
    if (pen_columns_left(pen) < 2 + (int)strlen(meaning))
        pen_down(pen, 1);
    pen_print(pen, diagram_style(symbol), "%c", symbol);
    pen_print(pen, style_plain(INK_FAINT), " %s  ", meaning);
}

void search_notes_legend(Pen *pen, bool with_stack, bool with_queue)
{
    write_symbol(pen, SYMBOL_IN_HAND, "in hand");
    write_symbol(pen, SYMBOL_PATH, with_queue ? "path" : "stack");
    if (with_queue) {
        write_symbol(pen, SYMBOL_VISITED, "visited");
        write_symbol(pen, SYMBOL_QUEUED, "queued");
    }
    if (with_stack)
        write_symbol(pen, SYMBOL_BACKTRACKED, "backtracked");
    pen_down(pen, 1);
}

void search_notes_method(Pen *pen, const Stepper *stepper, const Runner *runner)
{
    enum {
        DFS = 1 << ALGORITHM_DFS,
        DIJKSTRA = 1 << ALGORITHM_DIJKSTRA,
        ASTAR = 1 << ALGORITHM_ASTAR
    };
    static const struct {
        unsigned algorithms, moves;
        const char *text;
    } lines[] = {
        {DFS, 1 << BEGAN, "push the start"},
        {DFS, 0, "while the stack is not empty:"},
        {DFS, 1 << FOUND, "  if its top is the goal: done"},
        {DFS, 0, "  if a neighbour is unvisited:"},
        {DFS, 1 << TOOK, "    push the first of N, E, S, W"},
        {DFS, 1 << BACKTRACKED, "  else pop"},
        {DIJKSTRA | ASTAR, 1 << BEGAN, "queue the start, with g = 0"},
        {DIJKSTRA | ASTAR, 0, "while the queue is not empty:"},
        {DIJKSTRA, 1 << TOOK, "  take the tile of least g"},
        {ASTAR, 1 << TOOK, "  take the tile of least f = g + h"},
        {DIJKSTRA | ASTAR, 1 << FOUND, "  if it is the goal: done"},
        {DIJKSTRA | ASTAR, 0, "  for each edge to a neighbour:"},
        {DIJKSTRA | ASTAR, 1 << KEPT, "    if g + edge < neighbour's g:"},
        {DIJKSTRA | ASTAR, 1 << QUEUED | 1 << LOWERED, "      set its g, and queue it"},
        {DFS | DIJKSTRA | ASTAR, 1 << GAVE_UP, "there is no path"},
    };
    Move move = last_move(stepper, runner, &(SearchEdge){0});
    for (int i = 0; i < COUNT_OF(lines); i++) {
        if (!(lines[i].algorithms & 1 << runner->algorithm))
            continue;
        bool current = lines[i].moves & 1 << move;
        pen_print(pen, current ? style_on(INK_DARK, INK_PLAYER) : style_plain(INK_TEXT), "%s",
                  lines[i].text);
        pen_down(pen, 1);
    }
}
