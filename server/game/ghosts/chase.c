/* The leading ghost takes a shortest way to its prey. Each other one leaves alone the sides of the
 * prey that the leader and nearer chasers are coming from, by searching as if those tiles, and the
 * chasers themselves, were walls. That turns a queue into a pincer. */
#include "server/game/ghosts/ghost.h"

#include "common/base/numbers.h"
#include "common/terms/characters.h"
#include "server/game/ghosts/senses.h"

enum { LEADER = 0 }; /* a ghost's id: however often its character repeats, only one ghost leads */
enum { POUNCE_TILES = 2, LONGEST_DETOUR_SIGHTS = 3 };

typedef struct {
    Point prey_tile;
    int steps_to_prey;
    bool covered[DIRECTION_COUNT];
    Direction first_covered;
    int free_sides;           /* open, and not covered */
    Point rivals[MAX_GHOSTS]; /* the tile that each of those chasers is making for */
    int rival_count;
} Hunt;

/* The side of the prey at which a shortest way from `tile` arrives. */
static Direction arrival_side(const Board *board, const uint16_t *steps_to_prey, Point tile)
{
    Direction last = DIR_NONE;
    for (Direction dir; (dir = board_downhill(board, steps_to_prey, tile)) != DIR_NONE; last = dir)
        tile = grid_neighbour(board_grid(board), tile, dir);
    return direction_opposite(last);
}

static Hunt survey(const Step *step, const Ghost *ghost, Point tile)
{
    const Game *game = step->game;
    int radius = senses_chase_tiles(game);
    Hunt hunt = {
        .prey_tile = game_player_tile(game, ghost->prey),
        .steps_to_prey = senses_steps(step, ghost->prey, tile, radius),
        .first_covered = DIR_NONE,
    };
    for (Direction side = 0; side < DIR_NONE; side++)
        hunt.free_sides += motion_is_open(&game->grid, hunt.prey_tile, side);
    int rivals_to_mind = hunt.steps_to_prey > POUNCE_TILES ? game->ghost_count : 0;
    for (int id = 0; id < rivals_to_mind && hunt.free_sides > 0; id++) {
        if (id == ghost->id || game->ghosts[id].prey != ghost->prey)
            continue;
        Point other = game_ghost_tile(game, id);
        int steps = senses_steps(step, ghost->prey, other, radius);
        bool goes_first = id == LEADER || steps < hunt.steps_to_prey + (id < ghost->id);
        if (steps == STEPS_FAR || steps == 0 || !goes_first)
            continue;
        const uint16_t *field = senses_field(step, ghost->prey, radius);
        Direction side = arrival_side(game->board, field, other);
        if (steps > 1)
            hunt.rivals[hunt.rival_count++] =
                grid_neighbour(&game->grid, other, board_downhill(game->board, field, other));
        hunt.free_sides -= !hunt.covered[side];
        hunt.covered[side] = true;
        if (hunt.first_covered == DIR_NONE)
            hunt.first_covered = side;
    }
    return hunt;
}

/* `covered` is a side that another chaser is coming from, or DIR_NONE. */
static Direction side_to_aim_at(Aim aim, Direction prey_heading, Direction covered)
{
    if (aim == AIM_FAR_SIDE && covered != DIR_NONE)
        return direction_opposite(covered);
    return aim == AIM_BEHIND ? direction_opposite(prey_heading) : prey_heading;
}

/* Walks out from the prey along the corridors, so the target is always an open tile near it. */
static Point choose_target(const Game *game, const Ghost *ghost, const Hunt *hunt)
{
    const Character *character = &characters[character_of_ghost(ghost->id)];
    Point target = hunt->prey_tile;
    if (hunt->steps_to_prey <= character->lead_tiles + 1)
        return target;
    Direction dir =
        side_to_aim_at(character->aim, game->players[ghost->prey].body.dir, hunt->first_covered);
    for (int tries = 0; hunt->covered[dir] || !motion_is_open(&game->grid, target, dir); tries++) {
        if (tries == DIRECTION_COUNT)
            return target;
        dir = (dir + 1) % DIRECTION_COUNT;
    }
    for (int i = 0; i < character->lead_tiles; i++) {
        Direction ways[DIRECTION_COUNT];
        if (!motion_is_open(&game->grid, target, dir)) {
            if (game_ways_on(game, target, dir, ways) != 1 || ways[0] == direction_opposite(dir))
                break;
            dir = ways[0];
        }
        target = grid_neighbour(&game->grid, target, dir);
    }
    return target;
}

static bool find_route(const Step *step, const SearchQuery *query, Route *route)
{
    if (!astar_find(step->search, game_navigation(step->game)->graph, query).found)
        return false;
    route->target = query->to;
    route->length =
        min_int(search_path(step->search, route->tiles, MAX_ROUTE_TILES), MAX_ROUTE_TILES);
    return true;
}

/* Tries a way of its own, then one that only ends on a side of its own, then the direct one, all
 * without turning round. */
static bool find_route_onward(const Step *step, const Ghost *ghost, Point tile, Route *route)
{
    const Game *game = step->game;
    Hunt hunt = survey(step, ghost, tile);
    Point avoid[1 + DIRECTION_COUNT + MAX_GHOSTS] = {
        grid_neighbour(&game->grid, tile, direction_opposite(ghost->body.dir))};
    SearchQuery query = {
        .from = tile,
        .to = choose_target(game, ghost, &hunt),
        .avoid = avoid,
        .avoid_count = 1,
        .max_cost = LONGEST_DETOUR_SIGHTS * game->rules.sight_tiles * COST_STRAIGHT,
    };
    for (Direction side = 0; side < DIR_NONE; side++)
        if (hunt.covered[side])
            avoid[query.avoid_count++] = grid_neighbour(&game->grid, hunt.prey_tile, side);
    int without_rivals = query.avoid_count;
    for (int i = 0; i < hunt.rival_count; i++)
        avoid[query.avoid_count++] = hunt.rivals[i];
    /* With every side covered these two would search all round the prey, and fail. */
    if (hunt.free_sides > 0 && find_route(step, &query, route))
        return true;
    query.avoid_count = without_rivals;
    if (hunt.free_sides > 0 && hunt.rival_count > 0 && find_route(step, &query, route))
        return true;
    query.to = hunt.prey_tile;
    query.avoid_count = 1;
    return find_route(step, &query, route);
}

void chase_route(const Step *step, const Ghost *ghost, Route *route)
{
    const Game *game = step->game;
    Point tile = body_next_tile(&ghost->body, &game->grid);
    route->length = 0;
    if (ghost->prey == NOBODY || !player_is_prey(&game->players[ghost->prey]))
        return; /* it was caught in this very tick */
    if (ghost->id != LEADER && find_route_onward(step, ghost, tile, route))
        return;
    Point prey_tile = game_player_tile(game, ghost->prey);
    find_route(step, &(SearchQuery){.from = tile, .to = prey_tile}, route);
}

Direction chase_steer(const Step *step, const Ghost *ghost, Point tile)
{
    const Game *game = step->game;
    Direction ways[DIRECTION_COUNT];
    int count = game_ways_on(game, tile, ghost->body.dir, ways);
    /* Only the leader turns round in a corridor, so the others have nothing to search for there. */
    if (count > 1 || ghost->id == LEADER) {
        Route route;
        chase_route(step, ghost, &route);
        for (Direction dir = 0; dir < DIR_NONE && route.length > 1; dir++)
            if (point_equal(grid_neighbour(&game->grid, tile, dir), route.tiles[1]))
                return dir;
    }
    return count ? ways[0] : DIR_NONE;
}
