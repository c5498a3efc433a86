/* The command `solve`. */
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
} Solver;

static int status_of(SearchResult result)
{
    return result.found ? EXIT_SUCCESS : EXIT_FAILURE;
}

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
    Problem problem;
    for (const QueryRow *row = list->rows; row < list->rows + list->count; row++) {
        SearchResult result = {0};
        solver->query = (SearchQuery){.from = row->from, .to = row->to};
        if (check_end(solver, "start", row->from, &problem) &&
            check_end(solver, "goal", row->to, &problem))
            result = run(solver, solver->options->algorithm);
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
    if (given) {
        program_complain("%s", why->text);
        return EXIT_WRONG_CALL;
    }
    if (solver->options->json)
        print_json(&solver->query, (SearchResult){0}, NULL);
    program_complain("%s; choose another with %s X,Y", why->text, flag);
    return EXIT_FAILURE;
}

/* The maze's own goal, or the food that is the longest walk away, or else the bottom right tile.
 * This overwrites `search`. */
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
    if (options->tree)
        return EXIT_SUCCESS;
    if (!check_end(solver, "goal", query->to, &problem))
        return refuse_end(solver, options->has_to, "--to", &problem);
    return EXIT_SUCCESS;
}

static int print_summary(const Solver *solver, Algorithm algorithm)
{
    SearchResult result = search_result(solver->search);
    Point from = solver->query.from, to = solver->query.to;
    printf("%s from %d,%d to %d,%d: ", algorithm_names[algorithm], from.x, from.y, to.x, to.y);
    if (result.found)
        printf("cost %d, steps %d", result.cost, search_path(solver->search, NULL, 0) - 1);
    else
        fputs("no path", stdout);
    printf(", expanded %d\n", result.expanded);
    return status_of(result);
}

static void print_last_search(const Solver *solver, Algorithm algorithm)
{
    Grid diagram = maze_to_drawing(solver->maze);
    diagram_draw_search(&diagram, solver->search, &solver->query);
    if (diagram_print(&diagram))
        printf("%s\n\n", diagram_legend(algorithm));
    grid_free(&diagram);
}

static int draw_one(Solver *solver)
{
    Algorithm algorithm = solver->options->algorithm;
    run(solver, algorithm);
    print_last_search(solver, algorithm);
    return print_summary(solver, algorithm);
}

static int compare_all(Solver *solver)
{
    Point from = solver->query.from, to = solver->query.to;
    printf("From %d,%d to %d,%d:\n\n", from.x, from.y, to.x, to.y);
    printf("%-9s %9s %9s %9s\n", "search", "cost", "steps", "expanded");
    SearchResult result = {0};
    for (int algorithm = 0; algorithm < ALGORITHM_COUNT; algorithm++) {
        result = run(solver, (Algorithm)algorithm);
        printf("%-9s ", algorithm_names[algorithm]);
        if (result.found)
            printf("%9d %9d", result.cost, search_path(solver->search, NULL, 0) - 1);
        else
            printf("%9s %9s", "no path", "-");
        printf(" %9d\n", result.expanded);
    }
    if (!solver->options->animate)
        puts("\nAdd --algo NAME to draw one, --animate to watch it, or --race to watch all three.");
    return status_of(result);
}

static int draw_tree(Solver *solver)
{
    SearchResult result = run(solver, ALGORITHM_DIJKSTRA);
    Point from = solver->query.from;
    Grid diagram = maze_to_drawing(solver->maze);
    diagram_draw_tree(&diagram, solver->search, from);
    if (diagram_print(&diagram))
        puts("S start  ^ > v < / \\ the next step of a shortest way to it\n");
    grid_free(&diagram);
    printf("dijkstra from %d,%d: expanded %d\n", from.x, from.y, result.expanded);
    return EXIT_SUCCESS;
}

static int animate(Solver *solver)
{
    const ToolOptions *options = solver->options;
    Lesson lesson = {.maze = solver->maze,
                     .rules = options->rules,
                     .graph = solver->graph,
                     .query = solver->query,
                     .algorithm = options->algorithm,
                     .racing = options->race};
    int status = lesson_run(&lesson, options->ascii);
    if (status != EXIT_SUCCESS)
        return status;
    solver->query = lesson.query;
    if (lesson.racing)
        return compare_all(solver);
    run(solver, lesson.algorithm);
    return print_summary(solver, lesson.algorithm);
}

static int answer_in_json(Solver *solver)
{
    SearchResult result = run(solver, solver->options->algorithm);
    print_json(&solver->query, result, solver->search);
    return status_of(result);
}

static int solve(Solver *solver)
{
    const ToolOptions *options = solver->options;
    int ends = choose_ends(solver);
    if (ends != EXIT_SUCCESS)
        return ends;
    if (options->tree)
        return draw_tree(solver);
    if (options->animate)
        return animate(solver);
    int status = options->json            ? answer_in_json(solver)
                 : options->has_algorithm ? draw_one(solver)
                                          : compare_all(solver);
    if (status != EXIT_SUCCESS && solver->maze->may_be_inverted) {
        fflush(stdout);
        program_complain("there is no path with 1 as wall; " INVERTED_HINT);
    }
    return status;
}

/* `list` is NULL for a single search. */
static int solve_by_rules(const ToolOptions *options, const Maze *maze, SearchRules rules,
                          const QueryList *list)
{
    Solver solver = {.options = options,
                     .maze = maze,
                     .graph = search_graph_new(&maze->grid, rules),
                     .search = search_new(maze->grid.width, maze->grid.height)};
    int status = list ? answer_queries(&solver, list) : solve(&solver);
    search_free(solver.search);
    search_graph_free(solver.graph);
    return status;
}

/* A scenario belongs to one map, and its lengths are for 8 moves. */
static int solve_list(const ToolOptions *options, const Maze *maze, const QueryList *list)
{
    const Grid *grid = &maze->grid;
    if (list->is_scenario && (list->map_width != grid->width || list->map_height != grid->height)) {
        program_complain("%.400s is for a map of %dx%d, but this one is %dx%d", options->queries,
                         list->map_width, list->map_height, grid->width, grid->height);
        return EXIT_WRONG_CALL;
    }
    SearchRules rules = options->rules;
    rules.diagonals |= list->is_scenario && !options->has_moves;
    rules.skips_dead_ends = !options->dead_ends;
    return solve_by_rules(options, maze, rules, list);
}

int tool_solve(const ToolOptions *options, const Maze *maze)
{
    if (!options->queries)
        return solve_by_rules(options, maze, options->rules, NULL);
    QueryList list;
    Problem problem;
    if (!queries_load(options->queries, &list, &problem)) {
        program_complain("%s", problem.text);
        return EXIT_WRONG_CALL;
    }
    int status = solve_list(options, maze, &list);
    queries_free(&list);
    return status;
}
