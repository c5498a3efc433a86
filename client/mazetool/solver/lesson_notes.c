/* Writes the numbers and the words that explain a lesson's last step. */
#include "client/mazetool/solver/lesson.h"

#include <stdio.h>
#include <string.h>

#include "client/mazetool/kit/diagram.h"
#include "common/base/array.h"
#include "common/base/numbers.h"

enum { LEAST_PLACE_COLUMNS = 5, LEAST_DIGITS = 4, MAX_LISTED = 100 };

/* These are the widths of a tile's place and of each of its costs, with the blank between. */
typedef struct {
    int place, number;
} Columns;

static int count_digits(int number)
{
    return snprintf(NULL, 0, "%d", number);
}

/* No path has more steps than there are open tiles, and no estimate more than the two sides. */
static Columns columns_for(const Lesson *lesson)
{
    const Grid *maze = &lesson->drawing;
    int place = count_digits(maze->width - 1) + 1 + count_digits(maze->height - 1);
    int number = count_digits(COST_STRAIGHT * (lesson->open_tiles + maze->width + maze->height));
    return (Columns){max_int(place, LEAST_PLACE_COLUMNS) + 1, max_int(number, LEAST_DIGITS) + 1};
}

int notes_columns(const Lesson *lesson)
{
    Columns columns = columns_for(lesson);
    return columns.place + 3 * columns.number;
}

static const char *state_of(const Lesson *lesson, const Runner *runner)
{
    if (runner->move >= FOUND)
        return runner->move == FOUND ? "found" : "no path";
    return lesson->paused ? "paused" : "running";
}

/* Returns the cost of the way to the tile in hand. */
static int cost_of(const Runner *runner)
{
    return runner->move == GAVE_UP ? 0
                                   : search_cost(runner->search, search_in_hand(runner->search));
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
    static const char *const compass[3][3] = {{"NW", "N", "NE"}, {"W", "", "E"}, {"SW", "S", "SE"}};
    const SearchEdge *edges;
    int count = search_edges(runner->search, &edges), first = max_int(count - rows, 0);
    for (const SearchEdge *edge = edges + first; edge < edges + count; edge++) {
        Move move = lesson_move_of(*edge);
        Style style = move == KEPT ? style_plain(INK_FAINT) : style_bold(INK_DOOR);
        pen_print(pen, style, "%-3s%d,%d", compass[1 + edge->step.y][1 + edge->step.x], edge->to.x,
                  edge->to.y);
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

static void write_waiting(Pen *pen, const Runner *runner, Columns columns)
{
    bool is_new = runner->move == QUEUED || runner->move == LOWERED || runner->move == TOOK;
    Point tiles[MAX_LISTED];
    int count = search_waiting(runner->search, tiles, MAX_LISTED);
    bool stack = runner->algorithm == ALGORITHM_DFS;
    pen_print(pen, style_bold(INK_BRIGHT), "%s %d", stack ? "Stack" : "Queue", count);
    pen_right(pen, style_plain(INK_FAINT), stack ? "top first" : "next first");
    pen_down(pen, 1);
    int room = min_int(pen_rows_left(pen), MAX_LISTED), listed = count > room ? room - 1 : count;
    for (int i = 0; i < listed; i++)
        write_tile(pen, runner, columns, tiles[i],
                   is_new && point_equal(tiles[i], runner->touched) ? style_bold(INK_DOOR)
                                                                    : style_plain(INK_TEXT));
    if (listed < count)
        pen_print(pen, style_plain(INK_FAINT), "and %d more", count - listed);
}

void notes_write_figures(Pen *pen, const Lesson *lesson)
{
    const Runner *runner = lesson->runners;
    enum { ROWS_FOR_EIGHT_EDGES = 24 };
    Columns columns = columns_for(lesson);
    Style plain = style_plain(INK_TEXT);
    pen_print(pen, style_bold(INK_PLAYER), "%s: %s", algorithm_names[runner->algorithm],
              state_of(lesson, runner));
    pen_down(pen, 1);
    pen_print(pen, plain, "cost %d", cost_of(runner));
    pen_right(pen, plain, "step %d", lesson->step);
    pen_down(pen, 1);
    pen_print(pen, plain, "expanded %d", search_result(runner->search).expanded);
    pen_down(pen, 1);
    pen_print(pen, style_plain(INK_FAINT), "speed %d/s", lesson->steps_per_second);
    pen_down(pen, 1);

    pen_print(pen, style_bold(INK_BRIGHT), "In hand");
    write_heading(pen, runner, columns);
    if (search_result(runner->search).expanded > 0 && runner->move != GAVE_UP)
        write_tile(pen, runner, columns, search_in_hand(runner->search), style_plain(INK_BRIGHT));
    else
        pen_down(pen, 1);
    bool eight = lesson->rules.diagonals && pen->area.height >= ROWS_FOR_EIGHT_EDGES;
    if (runner->algorithm == ALGORITHM_DFS)
        pen_down(pen, 1);
    else
        write_edges(pen, runner, columns, eight ? 8 : 4);
    write_waiting(pen, runner, columns);
}

void notes_write_scores(Pen *pen, const Lesson *lesson)
{
    enum { TABLE_COLUMNS = 34, MAX_METER_COLUMNS = 40 };
    int most = 1, meter_columns = min_int(pen->area.width - TABLE_COLUMNS, MAX_METER_COLUMNS);
    for (int i = 0; i < ALGORITHM_COUNT; i++)
        most = max_int(most, search_result(lesson->runners[i].search).expanded);
    pen_print(pen, style_bold(INK_BRIGHT), "%-17s%7s%9s", "", "cost", "expanded");
    pen_down(pen, 1);
    for (const Runner *runner = lesson->runners; runner < lesson->runners + ALGORITHM_COUNT;
         runner++) {
        int expanded = search_result(runner->search).expanded,
            ink = runner->move >= FOUND ? INK_GOOD : INK_TEXT;
        pen_print(pen, style_plain(ink), "%-9s%-8s%7d%9d ", algorithm_names[runner->algorithm],
                  state_of(lesson, runner), cost_of(runner), expanded);
        pen_meter(pen, ink, expanded, most, meter_columns);
        pen_down(pen, 1);
    }
}

static Phrase explain_taking(const Runner *runner)
{
    Point at = runner->touched;
    int g = cost_of(runner), h = search_estimate(runner->search, at);
    if (runner->algorithm == ALGORITHM_DFS)
        return phrase_format(
            "Push %d,%d: the first unvisited neighbour, trying north, east, south, west.", at.x,
            at.y);
    if (runner->algorithm == ALGORITHM_DIJKSTRA)
        return phrase_format(
            "Take %d,%d from the queue: its cost g = %d is the least, and so final.", at.x, at.y,
            g);
    return phrase_format("Take %d,%d from the queue: its f = g + h = %d + %d = %d is the least.",
                         at.x, at.y, g, h, g + h);
}

static Phrase explain_relaxing(const Runner *runner)
{
    const SearchEdge *edges;
    int count = search_edges(runner->search, &edges), g = cost_of(runner);
    SearchEdge edge = edges[count - 1];
    Phrase sum = phrase_format("Relax the edge to %d,%d: %d + %d = %d", edge.to.x, edge.to.y, g,
                               edge.cost - g, edge.cost);
    if (runner->move == QUEUED)
        return phrase_format("%s is its first g, so it is queued.", sum.text);
    if (runner->move == LOWERED)
        return phrase_format("%s beats its g of %d, and replaces it.", sum.text, edge.old_cost);
    return phrase_format("%s is no better than its g of %d.", sum.text, edge.old_cost);
}

Phrase notes_sentence(const Runner *runner)
{
    bool dfs = runner->algorithm == ALGORITHM_DFS;
    const char *store = dfs ? "stack" : "queue";
    switch (runner->move) {
    case BEGAN:
        return phrase_format("The %s holds only the start. g is the cost so far%s.", store,
                             runner->algorithm == ALGORITHM_ASTAR ? ", and h estimates the rest"
                                                                  : "");
    case TOOK:
        return explain_taking(runner);
    case BACKTRACKED:
        return phrase_format("Pop %d,%d: it has no unvisited neighbour, so the search backtracks.",
                             runner->touched.x, runner->touched.y);
    case FOUND:
        return phrase_format(
            dfs ? "The goal is on the stack, and the stack is a path, but seldom the shortest."
                : "The goal has left the queue, so no path to it is cheaper than this one.");
    case GAVE_UP:
        return phrase_format("The %s is empty, so there is no path.", store);
    default:
        return explain_relaxing(runner);
    }
}

static void write_symbol(Pen *pen, char symbol, const char *meaning)
{
    if (pen_columns_left(pen) < 2 + (int)strlen(meaning))
        pen_down(pen, 1);
    pen_print(pen, diagram_style(symbol), "%c", symbol);
    pen_print(pen, style_plain(INK_FAINT), " %s  ", meaning);
}

void notes_write_legend(Pen *pen, bool with_stack, bool with_queue)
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

void notes_write_method(Pen *pen, const Runner *runner)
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
    for (int i = 0; i < COUNT_OF(lines); i++) {
        if (!(lines[i].algorithms & 1 << runner->algorithm))
            continue;
        bool current = lines[i].moves & 1 << runner->move;
        pen_print(pen, current ? style_on(INK_DARK, INK_PLAYER) : style_plain(INK_TEXT), "%s",
                  lines[i].text);
        pen_down(pen, 1);
    }
}
