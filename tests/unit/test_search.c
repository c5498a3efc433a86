#include "tests/support/check.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/base/array.h"
#include "common/base/numbers.h"
#include "common/base/problem.h"
#include "common/base/rng.h"
#include "common/maze/maze.h"
#include "common/search/trace.h"

enum { MAX_SIDE = 14, MAX_AREA = MAX_SIDE * MAX_SIDE, NO_WAY = INT_MAX };

/* One Search serves every test, as it serves every room of a server. */
static Search *search;

static SearchGraph *graph_of(const char *drawing, SearchRules rules)
{
    Maze maze;
    Problem problem;
    assert_true(maze_parse(drawing, strlen(drawing), "test", &maze, &problem));
    SearchGraph *graph = search_graph_new(&maze.grid, rules);
    maze_free(&maze);
    return graph;
}

/* -1 for no path. */
static int astar_cost(const char *drawing, SearchRules rules, SearchQuery query)
{
    SearchGraph *graph = graph_of(drawing, rules);
    SearchResult result = astar_find(search, graph, &query);
    search_graph_free(graph);
    return result.found ? result.cost : -1;
}

static void assert_path(const char *expected)
{
    Point path[MAX_AREA];
    char text[8 * MAX_AREA] = "";
    int length = search_path(search, path, MAX_AREA);
    for (int i = 0, used = 0; i < length; i++)
        used += sprintf(text + used, "%s%d,%d", i ? " " : "", path[i].x, path[i].y);
    assert_string_equal(text, expected);
}

TEST(dfs_tries_north_east_south_west_and_keeps_its_stack_as_the_path)
{
    SearchGraph *graph = graph_of("000\n000\n000", (SearchRules){0});
    SearchResult result =
        search_run(search, graph, ALGORITHM_DFS, &(SearchQuery){.from = {1, 1}, .to = {0, 1}});
    assert_path("1,1 1,0 2,0 2,1 2,2 1,2 0,2 0,1");
    assert_int_equal(result.cost, 70);
    assert_int_equal(result.expanded, 8);
    search_graph_free(graph);
}

TEST(dfs_backtracks_out_of_a_dead_end_one_pop_a_step)
{
    SearchGraph *graph = graph_of("000\n011\n000", (SearchRules){0});
    search_start(search, graph, ALGORITHM_DFS, &(SearchQuery){.to = {0, 2}});
    static const char *const stacks[] = {"0,0 1,0", "0,0 1,0 2,0", "0,0 1,0", "0,0", "0,0 0,1"};
    for (int i = 0; i < COUNT_OF(stacks); i++) {
        assert_true(search_step(search));
        assert_path(stacks[i]);
    }
    assert_false(search_step(search));
    assert_path("0,0 0,1 0,2");
    assert_int_equal(search_mark(search, (Point){2, 0}), MARK_BACKTRACKED);
    assert_int_equal(search_mark(search, (Point){0, 1}), MARK_VISITED);
    assert_int_equal(search_mark(search, (Point){2, 2}), MARK_UNSEEN);
    search_graph_free(graph);
}

TEST(an_empty_stack_means_no_path)
{
    SearchGraph *graph = graph_of("0010", (SearchRules){0});
    SearchResult result = search_run(search, graph, ALGORITHM_DFS, &(SearchQuery){.to = {3, 0}});
    assert_false(result.found);
    assert_int_equal(result.expanded, 2);
    assert_int_equal(search_mark(search, (Point){0, 0}), MARK_BACKTRACKED);
    assert_path("");
    search_graph_free(graph);
}

TEST(no_diagonal_cuts_a_corner)
{
    SearchRules eight = {.diagonals = true};
    SearchQuery query = {.to = {1, 1}};
    assert_int_equal(astar_cost("00\n00", eight, query), 14);
    assert_int_equal(astar_cost("01\n00", eight, query), 20);
    assert_int_equal(astar_cost("01\n10", eight, query), -1);
}

TEST(doors_and_tunnels_open_only_by_the_rules)
{
    SearchQuery query = {.to = {4, 0}};
    assert_int_equal(astar_cost("..-..", (SearchRules){0}, query), -1);
    assert_int_equal(astar_cost("..-..", (SearchRules){.doors_open = true}, query), 40);
    assert_int_equal(astar_cost("..-..", (SearchRules){.wraps = true}, query), 10);
    assert_int_equal(astar_cost("..-..%", (SearchRules){.wraps = true}, query), -1);
}

TEST(a_short_buffer_gets_the_start_of_the_path)
{
    assert_int_equal(astar_cost("00000", (SearchRules){0}, (SearchQuery){.to = {4, 0}}), 40);
    Point path[3] = {[2] = {9, 9}};
    assert_int_equal(search_path(search, path, 2), 5);
    assert_true(point_equal(path[1], (Point){1, 0}));
    assert_true(point_equal(path[2], (Point){9, 9}));
}

TEST(astar_on_open_floor_expands_only_its_path)
{
    Grid grid = grid_new(MAX_SIDE, MAX_SIDE, TILE_FLOOR);
    SearchGraph *graph = search_graph_new(&grid, (SearchRules){0});
    assert_int_equal(astar_find(search, graph, &(SearchQuery){.to = {13, 13}}).expanded, 27);
    search_graph_free(graph);
    grid_free(&grid);
}

TEST(a_search_is_right_when_its_stamp_comes_round_again)
{
    SearchGraph *graph = graph_of("00000", (SearchRules){0});
    for (int idle = UINT16_MAX - 2; idle <= UINT16_MAX; idle++) {
        astar_find(search, graph, &(SearchQuery){.to = {4, 0}});
        for (int i = 0; i < idle; i++)
            astar_find(search, graph, &(SearchQuery){0});
        assert_int_equal(astar_find(search, graph, &(SearchQuery){.to = {4, 0}}).cost, 40);
    }
    search_graph_free(graph);
}

/* A random case, with its answer by Bellman-Ford straight from the rules. */
typedef struct {
    Grid grid;
    SearchRules rules;
    SearchGraph *graph;
    Point avoid[3];
    SearchQuery query;
    int costs[MAX_AREA];
} Case;

static bool can_stand(const Case *c, Point at)
{
    if (!grid_contains(&c->grid, at))
        return false;
    for (int i = 0; i < c->query.avoid_count; i++)
        if (point_equal(at, c->avoid[i]) && !point_equal(at, c->query.from))
            return false;
    Tile tile = grid_at(&c->grid, at);
    return tile != TILE_WALL && (tile != TILE_DOOR || c->rules.doors_open);
}

static int step_cost(const Case *c, Point a, Point b)
{
    int dx = abs(a.x - b.x), dy = abs(a.y - b.y);
    if (dx + dy == 0 || !can_stand(c, a) || !can_stand(c, b))
        return NO_WAY;
    bool tunnel = (dy == 0 && dx == c->grid.width - 1) || (dx == 0 && dy == c->grid.height - 1);
    if (dx + dy == 1 || (tunnel && c->rules.wraps))
        return 10;
    bool clear = can_stand(c, (Point){a.x, b.y}) && can_stand(c, (Point){b.x, a.y});
    return c->rules.diagonals && dx == 1 && dy == 1 && clear ? 14 : NO_WAY;
}

static void find_costs_slowly(Case *c)
{
    const Grid *grid = &c->grid;
    for (int i = 0; i < grid_area(grid); i++)
        c->costs[i] = i == grid_index(grid, c->query.from) ? 0 : NO_WAY;
    for (bool changed = true; changed;) {
        changed = false;
        for (int i = 0; i < 9 * grid_area(grid); i++) {
            Point a = grid_point(grid, i / 9);
            Point b = {wrap_once(a.x + i % 3 - 1, grid->width),
                       wrap_once(a.y + i % 9 / 3 - 1, grid->height)};
            int64_t cost = (int64_t)c->costs[i / 9] + step_cost(c, a, b);
            if (cost < c->costs[grid_index(grid, b)]) {
                c->costs[grid_index(grid, b)] = (int)cost;
                changed = true;
            }
        }
    }
}

static Point random_point(const Grid *grid, Rng *rng)
{
    return grid_point(grid, rng_below(rng, grid_area(grid)));
}

static void make_case(Case *c, Rng *rng, bool diagonals, int avoid_count)
{
    int width = 1 + rng_below(rng, MAX_SIDE), wall_percent = rng_below(rng, 45);
    c->grid = grid_new(width, 1 + rng_below(rng, MAX_SIDE), TILE_FLOOR);
    for (int i = 0; i < grid_area(&c->grid); i++)
        if (rng_below(rng, 100) < wall_percent)
            c->grid.tiles[i] = rng_below(rng, 8) ? TILE_WALL : TILE_DOOR;
    c->rules = (SearchRules){.diagonals = diagonals, .wraps = rng_below(rng, 2)};
    c->rules.doors_open = rng_below(rng, 2);
    c->rules.skips_dead_ends = rng_below(rng, 2);
    c->query = (SearchQuery){.avoid = c->avoid, .avoid_count = avoid_count};
    c->query.from = random_point(&c->grid, rng);
    c->query.to = random_point(&c->grid, rng);
    for (int i = 0; i < avoid_count; i++)
        c->avoid[i] = random_point(&c->grid, rng);
    grid_set(&c->grid, c->query.from, TILE_FLOOR);
    grid_set(&c->grid, c->query.to, TILE_FLOOR);
    c->graph = search_graph_new(&c->grid, c->rules);
    find_costs_slowly(c);
}

static void free_case(Case *c)
{
    search_graph_free(c->graph);
    grid_free(&c->grid);
}

static void assert_path_is_legal(const Case *c, int cost)
{
    Point path[MAX_AREA];
    int length = search_path(search, path, MAX_AREA);
    assert_true(point_equal(path[0], c->query.from));
    assert_true(point_equal(path[length - 1], c->query.to));
    int64_t total = 0;
    for (int i = 1; i < length; i++)
        total += step_cost(c, path[i - 1], path[i]);
    assert_int_equal(total, cost);
}

TEST(all_three_agree_with_bellman_ford_on_random_mazes)
{
    Rng rng = {1};
    int found = 0;
    for (int round = 0; round < 4000; round++) {
        Case c;
        make_case(&c, &rng, round % 2, round / 2 % 4);
        int best = c.costs[grid_index(&c.grid, c.query.to)];
        found += best != NO_WAY;
        for (int algorithm = 0; algorithm < ALGORITHM_COUNT; algorithm++) {
            SearchResult result = search_run(search, c.graph, algorithm, &c.query);
            assert_int_equal(result.found, best != NO_WAY);
            if (result.found)
                assert_path_is_legal(&c, result.cost);
            if (result.found && algorithm != ALGORITHM_DFS)
                assert_int_equal(result.cost, best);
        }
        free_case(&c);
    }
    assert_in_range(found, 2000, 3800);
}

TEST(skipping_dead_ends_gives_the_same_path_for_less_work)
{
    Rng rng = {6};
    int shortened = 0;
    for (int round = 0; round < 2000; round++) {
        Case c;
        make_case(&c, &rng, round % 2, round / 2 % 2);
        Point paths[2][MAX_AREA] = {0};
        int expanded[2];
        for (int skips = 0; skips < 2; skips++) {
            c.rules.skips_dead_ends = skips;
            SearchGraph *graph = search_graph_new(&c.grid, c.rules);
            expanded[skips] = astar_find(search, graph, &c.query).expanded;
            search_path(search, paths[skips], MAX_AREA);
            search_graph_free(graph);
        }
        assert_memory_equal(paths[0], paths[1], sizeof paths[0]);
        assert_true(expanded[1] <= expanded[0]);
        shortened += expanded[1] < expanded[0];
        free_case(&c);
    }
    assert_true(shortened > 200);
}

TEST(max_cost_refuses_exactly_the_dearer_paths)
{
    Rng rng = {2};
    for (int round = 0; round < 1000; round++) {
        Case c;
        make_case(&c, &rng, round % 2, 1);
        c.query.max_cost = 1 + rng_below(&rng, 100);
        assert_int_equal(astar_find(search, c.graph, &c.query).found,
                         c.costs[grid_index(&c.grid, c.query.to)] <= c.query.max_cost);
        free_case(&c);
    }
}

TEST(dijkstra_with_no_goal_gives_the_whole_shortest_path_tree)
{
    Rng rng = {3};
    for (int round = 0; round < 500; round++) {
        Case c;
        make_case(&c, &rng, round % 2, 0);
        c.query.to = SEARCH_NO_GOAL;
        search_run(search, c.graph, ALGORITHM_DIJKSTRA, &c.query);
        for (int i = 0; i < grid_area(&c.grid); i++) {
            Point at = grid_point(&c.grid, i);
            assert_int_equal(search_mark(search, at),
                             c.costs[i] == NO_WAY ? MARK_UNSEEN : MARK_VISITED);
            if (c.costs[i] == NO_WAY || c.costs[i] == 0)
                continue;
            Point parent = search_parent(search, at);
            assert_int_equal(search_cost(search, at), c.costs[i]);
            assert_int_equal(search_cost(search, parent) + step_cost(&c, parent, at), c.costs[i]);
        }
        free_case(&c);
    }
}

TEST(a_field_holds_the_distance_to_the_nearest_source_up_to_its_bound)
{
    Rng rng = {4};
    for (int round = 0; round < 500; round++) {
        Case c;
        make_case(&c, &rng, false, 0);
        Case other = c;
        other.query.from = c.query.to;
        find_costs_slowly(&other);
        int max_steps = round % 5 ? rng_below(&rng, 12) : INT_MAX;
        uint16_t steps[MAX_AREA];
        dijkstra_field(search, c.graph, (Point[]){c.query.from, c.query.to, c.query.from}, 3,
                       max_steps, steps);
        for (int i = 0; i < grid_area(&c.grid); i++) {
            int cost = min_int(c.costs[i], other.costs[i]);
            assert_int_equal(steps[i],
                             cost != NO_WAY && cost / 10 <= max_steps ? cost / 10 : STEPS_FAR);
        }
        free_case(&c);
    }
}

TEST(steps_in_a_used_search_end_as_one_run_in_a_new_one_does)
{
    Rng rng = {5};
    for (int round = 0; round < 600; round++) {
        Case c;
        make_case(&c, &rng, round % 2, 2);
        Search *fresh = search_new(c.grid.width, c.grid.height);
        SearchResult whole = search_run(fresh, c.graph, round % ALGORITHM_COUNT, &c.query);
        search_start(search, c.graph, round % ALGORITHM_COUNT, &c.query);
        while (search_step(search))
            continue;
        assert_int_equal(search_result(search).expanded, whole.expanded);
        Point path[MAX_AREA] = {0}, fresh_path[MAX_AREA] = {0};
        assert_int_equal(search_path(search, path, MAX_AREA),
                         search_path(fresh, fresh_path, MAX_AREA));
        assert_memory_equal(path, fresh_path, sizeof path);
        search_free(fresh);
        free_case(&c);
    }
}

TEST(each_step_takes_the_head_of_the_queue_or_relaxes_the_edge_that_it_reports)
{
    Rng rng = {7};
    int lowered = 0;
    for (int round = 0; round < 300; round++) {
        Case c;
        make_case(&c, &rng, round % 2, 0);
        search_start(search, c.graph, round / 2 % 2 ? ALGORITHM_ASTAR : ALGORITHM_DIJKSTRA,
                     &c.query);
        for (bool more = true; more;) {
            Point head;
            int waiting = search_waiting(search, &head, 1), marked = 0;
            for (int i = 0; i < grid_area(&c.grid); i++)
                marked += search_mark(search, grid_point(&c.grid, i)) == MARK_QUEUED;
            assert_int_equal(waiting, marked);

            more = search_step(search);
            Point in_hand = search_in_hand(search);
            const SearchEdge *edges;
            int count = search_edges(search, &edges);
            if (count == 0) {
                assert_true(waiting > 0 ? point_equal(in_hand, head) : !more);
                continue;
            }
            SearchEdge edge = edges[count - 1];
            bool better = edge.old_cost == COST_NONE || edge.cost < edge.old_cost;
            assert_int_equal(edge.cost,
                             search_cost(search, in_hand) + step_cost(&c, in_hand, edge.to));
            assert_int_equal(search_cost(search, edge.to), better ? edge.cost : edge.old_cost);
            lowered += edge.cost < edge.old_cost;
        }
        free_case(&c);
    }
    assert_true(lowered > 0);
}

TEST(the_carver_keeps_its_trail_and_joins_every_tile_to_it)
{
    SearchGraph *graph = graph_of("0000\n0100\n0000", (SearchRules){0});
    const Point trail[] = {{0, 1}, {0, 0}, {1, 0}, {2, 0}};
    int turned_right = 0;
    enum { SEEDS = 20, OPEN_TILES = 11 };
    for (int seed = 0; seed < SEEDS; seed++) {
        dfs_carve(search, graph, trail, COUNT_OF(trail), &(Rng){seed});
        assert_int_equal(search_result(search).expanded, OPEN_TILES);
        for (int i = 1; i < COUNT_OF(trail); i++)
            assert_true(point_equal(search_parent(search, trail[i]), trail[i - 1]));
        turned_right += point_equal(search_parent(search, (Point){3, 0}), (Point){2, 0});
    }
    assert_in_range(turned_right, 1, SEEDS - 1);

    /* The next search takes its turns in order again. */
    search_run(search, graph, ALGORITHM_DFS, &(SearchQuery){.to = {3, 2}});
    assert_path("0,0 1,0 2,0 3,0 3,1 3,2");
    search_graph_free(graph);
}

static int make_search(void **cmocka_state)
{
    (void)cmocka_state;
    search = search_new(MAX_SIDE, MAX_SIDE);
    return 0;
}

static int free_search(void **cmocka_state)
{
    (void)cmocka_state;
    search_free(search);
    return 0;
}

BEFORE_ALL(make_search);
AFTER_ALL(free_search);
