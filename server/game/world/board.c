#include "server/game/world/board.h"

#include <limits.h>
#include <stdlib.h>

#include "common/base/alloc.h"
#include "common/base/numbers.h"
#include "common/grid/motion.h"
#include "common/search/trace.h"
#include "common/terms/limits.h"
#include "server/game/world/levels.h"

enum { WHOLE_MAZE_STEPS = STEPS_FAR - 1, MAX_TUNNEL_TILES = 5, MAX_SHARED_FIELD_BYTES = 4 << 20 };

static bool is_bare_corridor(const Grid *grid, Point tile, Direction along)
{
    for (Direction dir = 0; dir < DIR_NONE; dir++)
        if (motion_is_open(grid, tile, dir) != (dir == along || dir == direction_opposite(along)))
            return false;
    return true;
}

/* A tunnel runs in from the edge for as long as it is a bare corridor. */
static void mark_tunnel(Board *board, Point tile, Direction inward)
{
    const Grid *grid = board_grid(board);
    for (int i = 0; i < MAX_TUNNEL_TILES && is_bare_corridor(grid, tile, inward); i++) {
        board->in_tunnel[grid_index(grid, tile)] = true;
        tile = grid_neighbour(grid, tile, inward);
    }
}

static void find_tunnels(Board *board)
{
    const Grid *grid = board_grid(board);
    board->in_tunnel = alloc_zeroed(grid_area(grid), sizeof *board->in_tunnel);
    for (int y = 0; y < grid->height; y++) {
        mark_tunnel(board, (Point){0, y}, DIR_RIGHT);
        mark_tunnel(board, (Point){grid->width - 1, y}, DIR_LEFT);
    }
    for (int x = 0; x < grid->width; x++) {
        mark_tunnel(board, (Point){x, 0}, DIR_DOWN);
        mark_tunnel(board, (Point){x, grid->height - 1}, DIR_UP);
    }
}

static void add_far_ghost_start(Maze *maze, const uint16_t *steps_from_players)
{
    int farthest = grid_index(&maze->grid, maze->player_starts[0]);
    for (int i = 0; i < grid_area(&maze->grid); i++)
        if (steps_from_players[i] != STEPS_FAR &&
            steps_from_players[i] > steps_from_players[farthest])
            farthest = i;
    maze->ghost_starts = alloc_resize(maze->ghost_starts, sizeof(Point));
    maze->ghost_starts[0] = grid_point(&maze->grid, farthest);
    maze->ghost_start_count = 1;
}

/* Just below the middle, which in most mazes is under the box. */
static Point choose_fruit_tile(const Grid *grid, const uint16_t *steps_from_players)
{
    Point best = {0};
    int best_distance = INT_MAX;
    for (int i = 0; i < grid_area(grid); i++) {
        Point tile = grid_point(grid, i);
        int distance = abs(tile.x - grid->width / 2) + abs(tile.y - grid->height / 2 - 1);
        if (steps_from_players[i] != STEPS_FAR && distance <= best_distance) {
            best = tile;
            best_distance = distance;
        }
    }
    return best;
}

static void map_ways_for_ghosts(Board *board, Search *search, const Point *outside, int count)
{
    const Maze *maze = &board->maze;
    int area = grid_area(&maze->grid);
    SearchGraph *graph = search_graph_new(
        &maze->grid, (SearchRules){.wraps = true, .doors_open = true, .gates_open = true});
    board->steps_outside = alloc_zeroed(area, sizeof(uint16_t));
    dijkstra_field(search, graph, outside, count, WHOLE_MAZE_STEPS, board->steps_outside);
    board->steps_home = alloc_zeroed(area * maze->ghost_start_count, sizeof(uint16_t));
    for (int id = 0; id < maze->ghost_start_count; id++)
        dijkstra_field(search, graph, &maze->ghost_starts[id], 1, WHOLE_MAZE_STEPS,
                       board->steps_home + id * area);
    search_graph_free(graph);
}

static SearchRules walking_rules(bool gates_open)
{
    return (SearchRules){.wraps = true, .gates_open = gates_open, .skips_dead_ends = true};
}

static void map_zones(Board *board, Search *search)
{
    const Grid *grid = board_grid(board);
    board->zones = alloc_zeroed(grid_area(grid), sizeof *board->zones);
    uint16_t zone = NO_ZONE;
    for (int i = 0; i < grid_area(grid); i++) {
        if (board->zones[i] != NO_ZONE ||
            !search_rules_allow(walking_rules(false), (Tile)grid->tiles[i]))
            continue;
        zone++;
        search_start(search, board->navigation[false].graph, ALGORITHM_DFS,
                     &(SearchQuery){.from = grid_point(grid, i), .to = SEARCH_NO_GOAL});
        do
            board->zones[grid_index(grid, search_in_hand(search))] = zone;
        while (search_step(search));
    }
}

static void map_gates(Board *board, Search *search)
{
    const Grid *grid = board_grid(board);
    board->navigation[true].graph = search_graph_new(grid, walking_rules(true));
    Point *plates = alloc_zeroed(grid_count(grid, TILE_PLATE), sizeof *plates);
    int count = 0;
    for (int i = 0; i < grid_area(grid); i++)
        if (grid->tiles[i] == TILE_PLATE)
            plates[count++] = grid_point(grid, i);
    board->steps_to_plate = alloc_zeroed(grid_area(grid), sizeof(uint16_t));
    dijkstra_field(search, board->navigation[false].graph, plates, count, WHOLE_MAZE_STEPS,
                   board->steps_to_plate);
    free(plates);
    map_zones(board, search);
}

Board *board_new(Maze maze, Search *search)
{
    Board *board = alloc_zeroed(1, sizeof *board);
    board->references = 1;
    maze.player_start_count = min_int(maze.player_start_count, MAX_PLAYERS);
    board->maze = maze;
    const Grid *grid = board_grid(board);
    board->food_count = grid_count(grid, TILE_DOT) + grid_count(grid, TILE_COOKIE);
    board->navigation[false].graph = search_graph_new(grid, walking_rules(false));
    board->navigation[true] = board->navigation[false];
    if (grid_count(grid, TILE_GATE) > 0)
        map_gates(board, search);
    find_tunnels(board);

    uint16_t *steps = alloc_zeroed(grid_area(grid), sizeof *steps);
    dijkstra_field(search, board->navigation[true].graph, maze.player_starts,
                   maze.player_start_count, WHOLE_MAZE_STEPS, steps);
    if (maze.ghost_start_count == 0)
        add_far_ghost_start(&board->maze, steps);
    Point *outside = alloc_zeroed(grid_area(grid), sizeof *outside);
    int outside_count = 0;
    /* A ghost that is leaving its box must not end that walk in a gate, which may be shut. */
    for (int i = 0; i < grid_area(grid); i++)
        if (steps[i] != STEPS_FAR && grid->tiles[i] != TILE_GATE)
            outside[outside_count++] = grid_point(grid, i);
    board->fruit_tile = choose_fruit_tile(grid, steps);
    map_ways_for_ghosts(board, search, outside, outside_count);
    free(outside);
    free(steps);
    return board;
}

static void share_fields(Navigation *navigation, const Grid *grid)
{
    int area = grid_area(grid);
    int open_tiles = area - grid_count(grid, TILE_WALL);
    if ((size_t)open_tiles * area * sizeof(uint16_t) > MAX_SHARED_FIELD_BYTES)
        return;
    navigation->fields = alloc_zeroed(area, sizeof(DistanceField));
    uint16_t *steps = navigation->field_memory = alloc_zeroed(open_tiles * area, sizeof(uint16_t));
    for (int i = 0; i < area; i++) {
        if (grid->tiles[i] != TILE_WALL) {
            navigation->fields[i].steps = steps;
            steps += area;
        }
    }
}

void board_share_fields(Board *board)
{
    share_fields(&board->navigation[false], board_grid(board));
    if (board->steps_to_plate)
        share_fields(&board->navigation[true], board_grid(board));
    else
        board->navigation[true] = board->navigation[false];
}

static void free_navigation(Navigation *navigation)
{
    search_graph_free(navigation->graph);
    free(navigation->fields);
    free(navigation->field_memory);
}

Board *board_retain(Board *board)
{
    board->references++;
    return board;
}

void board_release(Board *board)
{
    if (!board || --board->references > 0)
        return;
    maze_free(&board->maze);
    free_navigation(&board->navigation[false]);
    if (board->steps_to_plate)
        free_navigation(&board->navigation[true]);
    free(board->steps_to_plate);
    free(board->zones);
    free(board->in_tunnel);
    free(board->steps_outside);
    free(board->steps_home);
    free(board);
}

Point board_ghost_start(const Board *board, int ghost_id)
{
    return board->maze.ghost_starts[ghost_id % board->maze.ghost_start_count];
}

Point board_player_start(const Board *board, int player_id)
{
    return board->maze.player_starts[player_id % board->maze.player_start_count];
}

Direction board_downhill(const Board *board, const uint16_t *steps, Point from)
{
    const Grid *grid = board_grid(board);
    for (Direction dir = 0; dir < DIR_NONE; dir++)
        if (steps[grid_index(grid, grid_neighbour(grid, from, dir))] <
            steps[grid_index(grid, from)])
            return dir;
    return DIR_NONE;
}

int board_most_ghosts(const Board *board)
{
    return min_int(board->maze.ghost_start_count + MAX_EXTRA_GHOSTS, MAX_GHOSTS);
}
