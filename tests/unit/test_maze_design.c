/* What makes a Pac-Man maze, held against the built-in ones and the generator's. */
#include "tests/support/check.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/base/alloc.h"
#include "common/base/array.h"
#include "common/base/problem.h"
#include "common/maze/maze.h"
#include "common/search/search.h"
#include "common/terms/limits.h"

enum { MIN_STEPS_FROM_BOX = 12 };

typedef struct {
    const Maze *maze;
    const char *name;
    uint16_t *player_steps; /* from the first player start, with the door shut */
    uint16_t *ghost_steps;  /* from the ghost starts, with it open */
} Subject;

static void require(const Subject *subject, bool holds, const char *property)
{
    if (!holds)
        fail_msg("%s lacks: %s", subject->name, property);
}

static uint16_t *steps_from(const Grid *grid, const Point *sources, int count, bool doors_open)
{
    SearchGraph *graph =
        search_graph_new(grid, (SearchRules){.wraps = true, .doors_open = doors_open});
    Search *search = search_new(grid->width, grid->height);
    uint16_t *steps = alloc_zeroed(grid_area(grid), sizeof *steps);
    dijkstra_field(search, graph, sources, count, STEPS_FAR, steps);
    search_free(search);
    search_graph_free(graph);
    return steps;
}

static bool is_corridor(const Subject *subject, Point at)
{
    return subject->player_steps[grid_index(&subject->maze->grid, at)] != STEPS_FAR;
}

static void check_tiles(const Subject *subject)
{
    const Grid *grid = &subject->maze->grid;
    Grid drawing = maze_to_drawing(subject->maze);
    int tunnels = 0;
    for (int i = 0; i < grid_area(grid); i++) {
        Point at = grid_point(grid, i);
        require(subject,
                grid_at(&drawing, at) == grid_at(&drawing, (Point){grid->width - 1 - at.x, at.y}),
                "symmetry");
        require(subject, (grid_at(grid, at) == TILE_WALL) == (subject->ghost_steps[i] == STEPS_FAR),
                "a way for ghosts to every open tile");
        if (!is_corridor(subject, at))
            continue;
        int ways = 0;
        for (Direction dir = DIR_UP; dir <= DIR_LEFT; dir++)
            ways += is_corridor(subject, grid_neighbour(grid, at, dir));
        require(subject, ways >= 2, "no dead ends");
        Point right = grid_neighbour(grid, at, DIR_RIGHT);
        require(subject,
                !is_corridor(subject, right) ||
                    !is_corridor(subject, grid_neighbour(grid, at, DIR_DOWN)) ||
                    !is_corridor(subject, grid_neighbour(grid, right, DIR_DOWN)),
                "corridors one tile wide");
        tunnels += at.x == 0;
    }
    require(subject, tunnels > 0, "a tunnel");
    grid_free(&drawing);
}

static void assert_is_pac_man_maze(const Maze *maze, const char *name)
{
    const Grid *grid = &maze->grid;
    Problem problem;
    if (!maze_is_playable(maze, &problem))
        fail_msg("%s: %s", name, problem.text);
    Subject subject = {maze, name, steps_from(grid, maze->player_starts, 1, false),
                       steps_from(grid, maze->ghost_starts, maze->ghost_start_count, true)};
    require(&subject, maze->player_start_count == 4 && maze->ghost_start_count == 4,
            "4 + 4 starts");
    require(&subject, grid_count(grid, TILE_COOKIE) >= 4, "four cookies");
    for (int i = 0; i < 4; i++) {
        require(&subject, !is_corridor(&subject, maze->ghost_starts[i]), "ghosts behind a door");
        require(&subject,
                subject.ghost_steps[grid_index(grid, maze->player_starts[i])] >= MIN_STEPS_FROM_BOX,
                "players well away from the box");
    }
    check_tiles(&subject);
    free(subject.player_steps);
    free(subject.ghost_steps);
}

static Maze generated(int width, int height, uint64_t seed)
{
    Maze maze;
    Problem problem;
    assert_true(maze_generate(width, height, seed, &maze, &problem));
    assert_int_equal(maze.grid.width, width);
    assert_int_equal(maze.grid.height, height);
    return maze;
}

static void check_generated(int width, int height, int seed)
{
    char name[64];
    snprintf(name, sizeof name, "--size %dx%d --seed %d", width, height, seed);
    Maze maze = generated(width, height, seed);
    assert_is_pac_man_maze(&maze, name);
    maze_free(&maze);
}

TEST(the_built_in_mazes_are_pac_man_mazes_that_fit_the_screen)
{
    assert_true(maze_builtin_count() >= 5);
    for (int i = 0; i < maze_builtin_count(); i++) {
        Maze maze = maze_builtin(i);
        assert_int_equal(grid_count(&maze.grid, TILE_GATE) > 0, i >= TOUR_MAZES);
        assert_true(maze_is_playable(&maze, &(Problem){""}));
        grid_replace(&maze.grid, TILE_GATE, TILE_DOT);
        grid_replace(&maze.grid, TILE_PLATE, TILE_DOT);
        assert_is_pac_man_maze(&maze, maze_builtin_name(i));
        assert_true(maze.grid.width <= MAZE_DEFAULT_WIDTH);
        assert_true(maze.grid.height <= MAZE_DEFAULT_HEIGHT);
        maze_free(&maze);
    }
}

TEST(a_thousand_seeds_give_pac_man_mazes)
{
    for (int seed = 0; seed < 1000; seed++)
        check_generated(MAZE_DEFAULT_WIDTH, MAZE_DEFAULT_HEIGHT, seed);
}

TEST(so_do_odd_even_small_and_large_sizes)
{
    for (int width = MAZE_GENERATE_MIN_WIDTH; width <= 40; width++)
        for (int height = MAZE_GENERATE_MIN_HEIGHT; height <= 36; height++)
            check_generated(width, height, width * 100 + height);
    check_generated(MAX_PLAY_SIDE_TILES, MAX_PLAY_SIDE_TILES, 1);
    check_generated(MAZE_GENERATE_MIN_WIDTH, MAX_PLAY_SIDE_TILES, 2);
    check_generated(MAX_PLAY_SIDE_TILES - 1, MAZE_GENERATE_MIN_HEIGHT, 3);
}

TEST(a_seed_gives_its_own_maze_every_time)
{
    enum { SEEDS = 100, AREA = MAZE_DEFAULT_WIDTH * MAZE_DEFAULT_HEIGHT };
    static char seen[SEEDS][AREA];
    for (int round = 0; round < 2 * SEEDS; round++) {
        Maze maze = generated(MAZE_DEFAULT_WIDTH, MAZE_DEFAULT_HEIGHT, round % SEEDS);
        memcpy(seen[round % SEEDS], maze.grid.tiles, round < SEEDS ? AREA : 0);
        for (int seed = 0; seed < SEEDS; seed++)
            assert_int_equal(memcmp(seen[seed], maze.grid.tiles, AREA) == 0, seed == round % SEEDS);
        maze_free(&maze);
    }
}

TEST(a_size_out_of_range_is_refused_with_the_range)
{
    static const Point sizes[] = {{14, 23}, {29, 10}, {251, 23}, {29, 251}, {-1, -1}};
    for (int i = 0; i < COUNT_OF(sizes); i++) {
        Maze maze;
        Problem problem;
        assert_false(maze_generate(sizes[i].x, sizes[i].y, 1, &maze, &problem));
        assert_contains(problem.text, "from 15x11 to 250x250");
    }
}

/* People pass seeds around, so a seed's maze must not change from one release to the next. */
TEST(a_seed_gives_the_maze_that_it_always_gave)
{
    static const struct {
        int width, height, seed;
        uint32_t hash;
    } known[] = {
        {29, 23, 1, 0x102f2117},
        {15, 11, 2, 0x24dfd21e},
        {28, 31, 7, 0x82d85600},
        {250, 249, 123456789, 0x6b6b3960},
    };
    for (int i = 0; i < COUNT_OF(known); i++) {
        Maze maze = generated(known[i].width, known[i].height, known[i].seed);
        Grid drawing = maze_to_drawing(&maze);
        uint32_t hash = 0;
        for (int tile = 0; tile < grid_area(&drawing); tile++)
            hash = hash * 31 + (uint32_t)drawing.tiles[tile];
        assert_int_equal(hash, known[i].hash);
        grid_free(&drawing);
        maze_free(&maze);
    }
}
