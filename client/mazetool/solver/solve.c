/* Carries out the command `solve`. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "client/mazetool/kit/diagram.h"
#include "client/mazetool/kit/options.h"
#include "client/mazetool/solver/lesson.h"
#include "client/mazetool/solver/queries.h"
#include "common/base/alloc.h"
#include "common/system/program.h"

#define INVERTED_HINT "if 1 is floor, add --legend wall=0,floor=1"

typedef struct {
    const ToolOptions *options;
    const Maze *maze;
    SearchGraph *graph;
    Search *search;
    SearchQuery query;
    Algorithm algorithm;
} Solver;

static SearchResult run(Solver *solver, Algorithm algorithm)
{
    return search_run(solver->search, solver->graph, algorithm, &solver->query);
}

static bool check_end(const Solver *solver, const char *which, Point at, Problem *problem)
{
    const Grid *grid = &solver->maze->grid;
    if (!grid_contains(grid, at))
        return problem_set(problem, "the %s %d,%d is off the map, which runs from 0,0 to %d,%d",
                           which, at.x, at.y, grid->width - 1, grid->height - 1);
    if (grid_at(grid, at) == TILE_WALL)
        return problem_set(problem, "the %s %d,%d is in a wall%s", which, at.x, at.y,
                           solver->maze->may_be_inverted ? " (" INVERTED_HINT ")" : "");
    if (grid_at(grid, at) == TILE_DOOR && !solver->options->rules.doors_open)
        return problem_set(problem, "the %s %d,%d is a door, which is a wall without --open-doors",
                           which, at.x, at.y);
    if (grid_at(grid, at) == TILE_GATE && !solver->options->rules.gates_open)
        return problem_set(problem, "the %s %d,%d is a gate, which is a wall with --shut-gates",
                           which, at.x, at.y);
    return true;
}

static void print_json(const SearchQuery *query, SearchResult result, const Search *with_path)
{
    printf("{\"found\":%s", result.found ? "true" : "false");
    if (result.found)
        printf(",\"cost\":%d", result.cost);
    printf(",\"expanded\":%d,\"start\":[%d,%d],\"goal\":[%d,%d]", result.expanded, query->from.x,
           query->from.y, query->to.x, query->to.y);
    if (with_path && result.found) {
        int length = search_path(with_path, NULL, 0);
        Point *path = alloc_zeroed(length, sizeof *path);
        search_path(with_path, path, length);
        for (int i = 0; i < length; i++)
            printf("%s[%d,%d]", i == 0 ? ",\"path\":[" : ",", path[i].x, path[i].y);
        putchar(']');
        free(path);
    }
    puts("}");
}

static int answer_queries(Solver *solver, const QueryList *list)
{
    const char *path = solver->options->queries;
    const Grid *grid = &solver->maze->grid;
    if (list->is_scenario && (list->map_width != grid->width || list->map_height != grid->height))
        return PROGRAM_FAIL(EXIT_WRONG_CALL, "%.400s is for a map of %dx%d, but this one is %dx%d",
                            path, list->map_width, list->map_height, grid->width, grid->height);
    Problem problem;
    for (const QueryRow *row = list->rows; row < list->rows + list->count; row++) {
        SearchResult result = {0};
        solver->query = (SearchQuery){.from = row->from, .to = row->to};
        if (check_end(solver, "start", row->from, &problem) &&
            check_end(solver, "goal", row->to, &problem))
            result = run(solver, solver->algorithm);
        else
            program_complain("%.400s:%d: %s", path, row->line, problem.text);
        print_json(&solver->query, result, NULL);
    }
    return EXIT_SUCCESS;
}

/* A start or goal in a wall is a wrong call if the user gave it. If it is a default corner, the
 * maze just has no way through. */
static int refuse_end(const Solver *solver, bool given, const char *flag, const Problem *why)
{
    if (given)
        return PROGRAM_FAIL(EXIT_WRONG_CALL, "%s", why->text);
    if (solver->options->json)
        print_json(&solver->query, (SearchResult){0}, NULL);
    return PROGRAM_FAIL(EXIT_FAILURE, "%s; choose another with %s X,Y", why->text, flag);
}

/* Returns the maze's own goal, or the food that is the longest walk away, or else the bottom right
 * tile. This overwrites `search`. */
static Point default_goal(const Maze *maze, const SearchGraph *graph, Search *search, Point from)
{
    if (maze->has_goal)
        return maze->goal;
    const Grid *grid = &maze->grid;
    Tile food = grid_count(grid, TILE_DOT) > 0 ? TILE_DOT : TILE_COOKIE;
    const char *first = memchr(grid->tiles, food, grid_area(grid));
    if (maze->player_start_count == 0 || !first)
        return (Point){grid->width - 1, grid->height - 1};

    search_run(search, graph, ALGORITHM_DIJKSTRA,
               &(SearchQuery){.from = from, .to = SEARCH_NO_GOAL});
    /* If no food is within reach, this one stays the goal, and the answer is "no path". */
    Point goal = grid_point(grid, (int)(first - grid->tiles));
    int most = -1;
    for (int i = 0; i < grid_area(grid); i++) {
        Point at = grid_point(grid, i);
        if (grid->tiles[i] == (char)food && search_mark(search, at) != MARK_UNSEEN &&
            search_cost(search, at) > most) {
            most = search_cost(search, at);
            goal = at;
        }
    }
    return goal;
}

static int choose_ends(Solver *solver)
{
    const ToolOptions *options = solver->options;
    SearchQuery *query = &solver->query;
    Problem problem;
    *query = (SearchQuery){.from = options->from, .to = SEARCH_NO_GOAL};
    if (!options->has_from && solver->maze->player_start_count > 0)
        query->from = solver->maze->player_starts[0];
    bool has_start = check_end(solver, "start", query->from, &problem);
    /* A default start is only ever refused in a maze with no starts, whose goal takes no search. */
    if (!options->tree && (has_start || !options->has_from))
        query->to = options->has_to
                        ? options->to
                        : default_goal(solver->maze, solver->graph, solver->search, query->from);
    if (!has_start)
        return refuse_end(solver, options->has_from, "--from", &problem);
    if (!options->tree && !check_end(solver, "goal", query->to, &problem))
        return refuse_end(solver, options->has_to, "--to", &problem);
    return EXIT_SUCCESS;
}

/* Returns the direction from one coordinate to the next, as -1, 0 or 1. What looks like a leap
 * across the maze is one step the other way, through a tunnel. */
static int step_between(int from, int to)
{
    return abs(to - from) <= 1 ? to - from : to > from ? -1 : 1;
}

/* In a tree, each tile that was reached points toward the start. */
static char tree_symbol(const Search *search, Point at, char beneath)
{
    static const char *const arrows[] = {"\\^/", "< >", "/v\\"};
    if (search_mark(search, at) == MARK_UNSEEN)
        return beneath;
    Point parent = search_parent(search, at);
    return arrows[1 + step_between(at.y, parent.y)][1 + step_between(at.x, parent.x)];
}

static void print_diagram(const Solver *solver)
{
    const SearchQuery *query = &solver->query;
    bool tree = solver->options->tree;
    Grid diagram = maze_to_drawing(solver->maze);
    for (int i = 0; i < grid_area(&diagram); i++)
        diagram.tiles[i] = (tree ? tree_symbol : diagram_mark_symbol)(
            solver->search, grid_point(&diagram, i), diagram.tiles[i]);
    if (search_result(solver->search).found)
        for (Point at = query->to; !point_equal(at, query->from);
             at = search_parent(solver->search, at))
            grid_set(&diagram, at, (Tile)SYMBOL_PATH);
    if (!tree)
        grid_set(&diagram, query->to, (Tile)SYMBOL_GOAL);
    grid_set(&diagram, query->from, (Tile)SYMBOL_START);
    diagram_print(&diagram, tree ? "S start  ^ > v < / \\ the next step of a shortest way to it"
                            : solver->algorithm == ALGORITHM_DFS
                                ? "S start  E end  * path (the stack)  x backtracked"
                                : "S start  E end  * path  + visited  ? in the queue");
    grid_free(&diagram);
}

static void print_summary(const Solver *solver)
{
    SearchResult result = search_result(solver->search);
    Point from = solver->query.from, to = solver->query.to;
    printf("%s from %d,%d", algorithm_names[solver->algorithm], from.x, from.y);
    if (solver->options->tree)
        putchar(':');
    else if (result.found)
        printf(" to %d,%d: cost %d, steps %d,", to.x, to.y, result.cost,
               search_path(solver->search, NULL, 0) - 1);
    else
        printf(" to %d,%d: no path,", to.x, to.y);
    printf(" expanded %d\n", result.expanded);
}

/* Runs the search, and prints each tile as it is expanded, before its neighbours are looked at. */
static void print_trace(Solver *solver)
{
    Search *search = solver->search;
    printf("%-9s %9s %9s %9s %9s\n", "tile", "g", "h", "f", "frontier");
    search_start(search, solver->graph, solver->algorithm, &solver->query);
    int printed = 0;
    for (bool goes_on = true; goes_on || printed < search_result(search).expanded;
         goes_on = search_step(search)) {
        if (printed == search_result(search).expanded)
            continue;
        printed++;
        Point at = search_in_hand(search);
        int g = search_cost(search, at), h = search_estimate(search, at);
        printf("%-9s %9d %9d %9d %9d\n", phrase_format("%d,%d", at.x, at.y).text, g, h, g + h,
               search_waiting(search, NULL, 0));
    }
}

static void compare_all(Solver *solver)
{
    Point from = solver->query.from, to = solver->query.to;
    printf("From %d,%d to %d,%d:\n\n", from.x, from.y, to.x, to.y);
    printf("%-9s %9s %9s %9s\n", "search", "cost", "steps", "expanded");
    for (int algorithm = 0; algorithm < ALGORITHM_COUNT; algorithm++) {
        SearchResult result = run(solver, (Algorithm)algorithm);
        printf("%-9s ", algorithm_names[algorithm]);
        if (result.found)
            printf("%9d %9d", result.cost, search_path(solver->search, NULL, 0) - 1);
        else
            printf("%9s %9s", "no path", "-");
        printf(" %9d\n", result.expanded);
    }
    if (!solver->options->animate)
        puts("\nAdd --algo NAME to draw one, --animate to watch it, or --race to watch all three.");
}

static int solve(Solver *solver)
{
    const ToolOptions *options = solver->options;
    bool compares = !options->json && !options->tree && !options->trace && !options->has_algorithm;
    int status = choose_ends(solver);
    if (status == EXIT_SUCCESS && options->animate) {
        Lesson lesson = {solver->maze,  solver->graph,     options->rules,
                         solver->query, solver->algorithm, .racing = options->race};
        status = lesson_run(&lesson, options->ascii);
        solver->query = lesson.query;
        solver->algorithm = lesson.algorithm;
        compares = lesson.racing;
    }
    if (status != EXIT_SUCCESS)
        return status;

    if (compares) {
        compare_all(solver);
    } else if (options->json) {
        print_json(&solver->query, run(solver, solver->algorithm), solver->search);
    } else if (options->trace) {
        print_trace(solver);
        print_summary(solver);
    } else {
        run(solver, solver->algorithm);
        if (!options->animate)
            print_diagram(solver);
        print_summary(solver);
    }
    if (options->tree || search_result(solver->search).found)
        return EXIT_SUCCESS;
    if (solver->maze->may_be_inverted && !options->animate) {
        fflush(stdout);
        program_complain("there is no path with 1 as wall; " INVERTED_HINT);
    }
    return EXIT_FAILURE;
}

int tool_solve(const ToolOptions *options, const Maze *maze)
{
    const Grid *grid = &maze->grid;
    QueryList list = {0};
    Problem problem;
    if (options->queries && !queries_load(options->queries, &list, &problem))
        return PROGRAM_FAIL(EXIT_WRONG_CALL, "%s", problem.text);
    SearchRules rules = options->rules;
    rules.diagonals |= list.is_scenario && !options->has_moves; /* Its lengths are for 8 moves. */
    rules.skips_dead_ends = options->queries && !options->dead_ends;
    Solver solver = {.options = options,
                     .maze = maze,
                     .graph = search_graph_new(grid, rules),
                     .search = search_new(grid->width, grid->height),
                     .algorithm = options->tree ? ALGORITHM_DIJKSTRA : options->algorithm};
    int status = options->queries ? answer_queries(&solver, &list) : solve(&solver);
    search_free(solver.search);
    search_graph_free(solver.graph);
    queries_free(&list);
    return status;
}
