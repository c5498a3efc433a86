/* Times our A* and libtcod's on the same queries, with 4 moves and with 8, from reading the map to
 * the last answer. Ours is timed as `solve --queries` runs it, and again with `--dead-ends`.
 *
 * Usage: bench_search [MAP]...
 * A map's queries are an even sample of MAP.scen where that exists, and otherwise random pairs of
 * connected tiles. With no map it makes four in the styles of the Moving AI sets. */
#include <libtcod/fov.h>
#include <libtcod/path.h>
#include <limits.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#include "client/mazetool/editor/editor.h"
#include "client/mazetool/solver/queries.h"
#include "common/base/alloc.h"
#include "common/base/array.h"
#include "common/base/numbers.h"
#include "common/base/problem.h"
#include "common/base/rng.h"
#include "common/maze/files/open.h"
#include "common/search/trace.h"
#include "common/terms/limits.h"

enum { QUERY_COUNT = 200, PASSES = 3, OWN_MAP_SIDE = 511, TARGET_RATIO = 20, GAME_CALLS = 200000 };

static long allocations;

// NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): the linker's names
void *__real_malloc(size_t size);
void *__real_calloc(size_t count, size_t size);
void *__real_realloc(void *memory, size_t size);

void *__wrap_malloc(size_t size)
{
    allocations++;
    return __real_malloc(size);
}

void *__wrap_calloc(size_t count, size_t size)
{
    allocations++;
    return __real_calloc(count, size);
}

void *__wrap_realloc(void *memory, size_t size)
{
    allocations++;
    return __real_realloc(memory, size);
}
// NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)

typedef struct {
    const char *path;
    SearchQuery queries[QUERY_COUNT];
    int count;
    SearchRules rules;
    int our_costs[QUERY_COUNT], their_costs[QUERY_COUNT]; /* -1 for no path */
} Trial;

static _Noreturn void die(const char *why)
{
    fprintf(stderr, "bench_search: %s\n", why);
    exit(2);
}

static double cpu_seconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

static Maze load(const char *path)
{
    Maze maze;
    Problem problem;
    if (!maze_open(path, NULL, &maze, NULL, &problem))
        die(problem.text);
    return maze;
}

static bool is_open(const Grid *grid, Point at)
{
    return grid_contains(grid, at) && grid_at(grid, at) != TILE_WALL &&
           grid_at(grid, at) != TILE_DOOR;
}

/* Both sides build the whole path, as libtcod cannot be asked not to. */
static void run_ours(Trial *trial)
{
    Maze maze = load(trial->path);
    SearchGraph *graph = search_graph_new(&maze.grid, trial->rules);
    Search *search = search_new(maze.grid.width, maze.grid.height);
    Point *path = alloc_zeroed(grid_area(&maze.grid), sizeof *path);
    long before = allocations;
    for (int i = 0; i < trial->count; i++) {
        int cost = astar_find(search, graph, &trial->queries[i]).cost;
        trial->our_costs[i] = search_path(search, path, grid_area(&maze.grid)) > 0 ? cost : -1;
    }
    if (before == 0 || allocations != before)
        die("a search allocated memory, or allocations are not being counted");
    free(path);
    search_free(search);
    search_graph_free(graph);
    maze_free(&maze);
}

/* Left to itself, libtcod lets a diagonal cut a corner. */
static float cost_without_cutting(int from_x, int from_y, int to_x, int to_y, void *map)
{
    bool open =
        TCOD_map_is_walkable(map, to_x, to_y) &&
        (from_x == to_x || from_y == to_y ||
         (TCOD_map_is_walkable(map, from_x, to_y) && TCOD_map_is_walkable(map, to_x, from_y)));
    return open ? 1.0F : 0.0F;
}

static int cost_of_their_path(TCOD_path_t path, Point at)
{
    int cost = 0;
    for (Point next; TCOD_path_walk(path, &next.x, &next.y, false); at = next)
        cost += next.x != at.x && next.y != at.y ? COST_DIAGONAL : COST_STRAIGHT;
    return cost;
}

static void run_libtcod(Trial *trial)
{
    Maze maze = load(trial->path);
    TCOD_map_t map = alloc_checked(TCOD_map_new(maze.grid.width, maze.grid.height));
    for (int y = 0; y < maze.grid.height; y++)
        for (int x = 0; x < maze.grid.width; x++)
            TCOD_map_set_properties(map, x, y, true, is_open(&maze.grid, (Point){x, y}));
    TCOD_path_t path = alloc_checked(
        trial->rules.diagonals
            ? TCOD_path_new_using_function(maze.grid.width, maze.grid.height, cost_without_cutting,
                                           map, (float)COST_DIAGONAL / COST_STRAIGHT)
            : TCOD_path_new_using_map(map, 0.0F));
    for (int i = 0; i < trial->count; i++) {
        Point from = trial->queries[i].from, to = trial->queries[i].to;
        bool found = TCOD_path_compute(path, from.x, from.y, to.x, to.y);
        trial->their_costs[i] = found ? cost_of_their_path(path, from) : -1;
    }
    TCOD_path_delete(path);
    TCOD_map_delete(map);
    maze_free(&maze);
}

static double timed(void (*run)(Trial *), Trial *trial)
{
    double start = cpu_seconds();
    run(trial);
    return cpu_seconds() - start;
}

static Point random_tile(const Grid *grid, Rng *rng)
{
    return grid_point(grid, rng_below(rng, grid_area(grid)));
}

static void sample_scenario(Trial *trial, const Grid *grid, const char *path)
{
    QueryList list;
    Problem problem;
    if (!queries_load(path, &list, &problem))
        die(problem.text);
    int wanted = min_int(list.count, QUERY_COUNT);
    for (int i = 0; i < wanted; i++) {
        const QueryRow *row = &list.rows[(int64_t)i * list.count / wanted];
        if (is_open(grid, row->from) && is_open(grid, row->to))
            trial->queries[trial->count++] = (SearchQuery){.from = row->from, .to = row->to};
    }
    queries_free(&list);
}

static void invent_queries(Trial *trial, const Grid *grid)
{
    SearchGraph *graph = search_graph_new(grid, (SearchRules){0});
    Search *search = search_new(grid->width, grid->height);
    Rng rng = {1};
    for (int tries = 0; tries < 1000 * QUERY_COUNT && trial->count < QUERY_COUNT; tries++) {
        SearchQuery query = {.from = random_tile(grid, &rng)};
        query.to = random_tile(grid, &rng);
        if (is_open(grid, query.from) && is_open(grid, query.to) &&
            astar_find(search, graph, &query).found)
            trial->queries[trial->count++] = query;
    }
    search_free(search);
    search_graph_free(graph);
}

/* Prints a row of the table, and returns how many times as fast ours was. */
static double compare_on(const char *path, const char *name, bool diagonals)
{
    Trial trial = {.path = path, .rules.diagonals = diagonals};
    Maze maze = load(path);
    char scenario[PATH_MAX];
    snprintf(scenario, sizeof scenario, "%s.scen", path);
    if (access(scenario, F_OK) == 0)
        sample_scenario(&trial, &maze.grid, scenario);
    else
        invent_queries(&trial, &maze.grid);
    maze_free(&maze);
    if (trial.count == 0)
        die("a map has no two open tiles to search between");

    double ours = INFINITY, plain = INFINITY, theirs = INFINITY;
    for (int pass = 0; pass < PASSES; pass++) {
        trial.rules.skips_dead_ends = false;
        plain = fmin(plain, timed(run_ours, &trial));
        trial.rules.skips_dead_ends = true;
        ours = fmin(ours, timed(run_ours, &trial));
        theirs = fmin(theirs, timed(run_libtcod, &trial));
    }
    int longer = 0;
    for (int i = 0; i < trial.count; i++) {
        int our = trial.our_costs[i], their = trial.their_costs[i];
        if (their >= 0 && (our < 0 || our > their))
            die("libtcod found a better path than ours");
        longer += their != our;
    }
    printf("%-22s %7d %10.1f %12.1f %7.1f %15.1f %14d\n", name, trial.count, ours * 1e3,
           theirs * 1e3, theirs / ours, theirs / plain, longer);
    fflush(stdout);
    return theirs / ours;
}

static void draw_scatter(Grid *grid, Rng *rng)
{
    for (int i = 0; i < grid_area(grid); i++)
        grid->tiles[i] = rng_below(rng, 100) < 20 ? TILE_WALL : TILE_FLOOR;
}

/* Cells of `pitch` tiles, joined by the doorways of a random spanning tree and some more. */
static void draw_cells(Grid *grid, Rng *rng, int pitch, int extra_door_percent)
{
    for (int i = 0; i < grid_area(grid); i++) {
        Point at = grid_point(grid, i);
        grid->tiles[i] = at.x % pitch && at.y % pitch ? TILE_FLOOR : TILE_WALL;
    }
    for (int top = 0; top + 1 < grid->height; top += pitch) {
        for (int left = 0, run = 0; left + 1 < grid->width; left += pitch) { /* "sidewinder" */
            bool last = left + pitch + 1 >= grid->width;
            bool goes_up = top > 0 && (last || rng_below(rng, 2));
            int door = 1 + rng_below(rng, pitch - 1);
            Point up = {left - pitch * rng_below(rng, run + 1) + door, top};
            Point right = {left + pitch, top + door};
            if (goes_up && grid_contains(grid, up))
                grid_set(grid, up, TILE_FLOOR);
            if ((!goes_up || rng_below(rng, 100) < extra_door_percent) && !last &&
                grid_contains(grid, right))
                grid_set(grid, right, TILE_FLOOR);
            run = goes_up ? 0 : run + 1;
        }
    }
}

static void draw_corridors(Grid *grid, Rng *rng)
{
    draw_cells(grid, rng, 2, 0);
}

static void draw_rooms(Grid *grid, Rng *rng)
{
    draw_cells(grid, rng, 16, 50);
}

static void draw_terrain(Grid *grid, Rng *rng)
{
    for (int lake = 0; lake < 120; lake++) {
        Point centre = random_tile(grid, rng);
        int radius = 4 + rng_below(rng, 28);
        for (int dy = -radius; dy <= radius; dy++)
            for (int dx = -radius; dx <= radius; dx++)
                if (dx * dx + dy * dy <= radius * radius &&
                    grid_contains(grid, (Point){centre.x + dx, centre.y + dy}))
                    grid_set(grid, (Point){centre.x + dx, centre.y + dy}, TILE_WALL);
    }
}

static const struct {
    const char *name;
    void (*draw)(Grid *grid, Rng *rng);
} OWN_MAPS[] = {
    {"scatter", draw_scatter},
    {"corridors", draw_corridors},
    {"rooms", draw_rooms},
    {"terrain", draw_terrain},
};

static double compare_on_own_map(int index, bool diagonals)
{
    Grid grid = grid_new(OWN_MAP_SIDE, OWN_MAP_SIDE, TILE_FLOOR);
    OWN_MAPS[index].draw(&grid, &(Rng){1});
    FILE *file = tmpfile();
    if (!file)
        die("cannot make a temporary file");
    fprintf(file, "type octile\nheight %d\nwidth %d\nmap\n", grid.height, grid.width);
    for (int i = 0; i < grid_area(&grid); i++)
        fprintf(file, "%c%s", grid.tiles[i] == TILE_WALL ? '@' : '.',
                (i + 1) % grid.width ? "" : "\n");
    fflush(file);
    grid_free(&grid);

    char path[64];
    snprintf(path, sizeof path, "/dev/fd/%d", fileno(file));
    double ratio = compare_on(path, OWN_MAPS[index].name, diagonals);
    fclose(file);
    return ratio;
}

/* The short, bounded searches that ghosts make. */
static void time_game_searches(void)
{
    enum { REACH_TILES = 12 };
    Maze maze = maze_builtin(0);
    const Grid *grid = &maze.grid;
    Trial trial = {0};
    invent_queries(&trial, grid);
    SearchGraph *graph = search_graph_new(grid, (SearchRules){.wraps = true});
    Search *search = search_new(grid->width, grid->height);
    uint16_t *steps = alloc_zeroed(grid_area(grid), sizeof *steps);

    double start = cpu_seconds();
    for (int i = 0; i < GAME_CALLS; i++)
        astar_find(search, graph, &trial.queries[i % QUERY_COUNT]);
    double middle = cpu_seconds();
    for (int i = 0; i < GAME_CALLS; i++)
        dijkstra_field(search, graph, &trial.queries[i % QUERY_COUNT].from, 1, REACH_TILES, steps);
    printf(
        "In the maze \"%s\": A* between random tiles %.2f us, a %d-tile Dijkstra field %.2f us\n",
        maze_builtin_name(0), (middle - start) * 1e6 / GAME_CALLS, REACH_TILES,
        (cpu_seconds() - middle) * 1e6 / GAME_CALLS);
    free(steps);
    search_free(search);
    search_graph_free(graph);
    maze_free(&maze);
}

/* What the editor does after each change, on the largest maze, with gates. */
static void time_editor_check(void)
{
    enum { CHANGES = 100 };
    Maze maze;
    if (!maze_generate(MAX_PLAY_SIDE_TILES, MAX_PLAY_SIDE_TILES, 1, &maze, &(Problem){""}))
        die("cannot generate a maze");
    Editor editor = {.sketch = sketch_new(maze_to_rows(&maze))};
    double worst = 0;
    for (int i = 0; i < CHANGES; i++) {
        double start = cpu_seconds();
        sketch_draw(&editor.sketch, MIRROR_OFF, (Point){i, 1}, (Point){i, 1}, TILE_GATE);
        sketch_commit(&editor.sketch);
        editor_judge(&editor);
        worst = fmax(worst, cpu_seconds() - start);
    }
    printf("The editor's check at %dx%d, the slowest of %d: %.1f ms\n", maze.grid.width,
           maze.grid.height, CHANGES, worst * 1e3);
    maze_survey_free(&editor.survey);
    sketch_free(&editor.sketch);
    maze_free(&maze);
}

/* Prints a table, and returns its mean. With no `maps` it makes its own. */
static double compare_all(char **maps, int map_count, bool diagonals)
{
    printf("A* with %d moves: CPU time with loading, best of %d passes\n", diagonals ? 8 : 4,
           PASSES);
    printf("%-22s %7s %10s %12s %7s %15s %14s\n", "map", "queries", "ours (ms)", "libtcod (ms)",
           "ratio", "with dead ends", "libtcod longer");
    int count = map_count > 0 ? map_count : COUNT_OF(OWN_MAPS);
    double log_sum = 0;
    for (int i = 0; i < count; i++)
        log_sum += log(map_count > 0 ? compare_on(maps[i], basename(maps[i]), diagonals)
                                     : compare_on_own_map(i, diagonals));
    double mean = exp(log_sum / count);
    printf("Geometric mean: %.1f times as fast as libtcod; no search allocated\n\n", mean);
    return mean;
}

int main(int argc, char **argv)
{
    double mean = compare_all(argv + 1, argc - 1, false);
    compare_all(argv + 1, argc - 1, true);
    time_game_searches();
    time_editor_check();
    printf("The target with 4 moves is a mean of %d\n", TARGET_RATIO);
    return mean >= TARGET_RATIO ? 0 : 1;
}
