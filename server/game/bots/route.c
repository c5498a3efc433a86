/* A bot floods out over the tiles that it can reach before a ghost does. It heads for its job or
 * the best prize among them, or for the most room if there is neither. */
#include "server/game/bots/jobs.h"

#include <limits.h>

#include "server/game/bots/sight.h"

enum {
    FORESIGHT_TILES = 7, /* beyond this it trusts that the ghosts will have moved on */
    MARGIN_TILES = 1,
    CORNERED_TILES = 3,
    WARY_TILES = 8,     /* with a ghost this near, it keeps out of traps */
    WAY_OUT_TILES = 10, /* a tile is no trap if the flood gets this far by way of it */
    MAX_FLOOD_TILES = MAZE_DEFAULT_WIDTH * MAZE_DEFAULT_HEIGHT,
    MAX_UNITS_PER_TICK = 6,
    PATIENCE_TICKS = 30 * TICKS_PER_SECOND, /* with nothing eaten; then it takes the risk */
    CROWDING_TILES = 8,
    /* A ghost is worth chasing only if the cookie will last for the chase and a little longer. */
    CHASE_TICKS_PER_TILE = 8,
    SPARE_POWER_TICKS = 20,
    JOB_WEIGHT = 4, /* a tile nearer to the job is worth this many of detour */
    /* What a prize is worth, in tiles of detour. */
    REVIVE_WORTH = 40,
    ITEM_WORTH = 16,
    GHOST_WORTH = 12,
    FRUIT_WORTH = 8,
    COOKIE_WORTH = 6,
    NO_PRIZE = INT_MIN,
};

/* One bot's decision in the making. */
typedef struct {
    const Mind *mind;
    const Game *game;
    int id;
    const BotJob *job;
    const uint16_t *threat_steps; /* NULL if it fears nothing */
    int nearest_threat;
    int tie_breaker; /* the direction that wins ties */
    bool minds_mates;
} Choice;

/* A breadth-first search that goes only as far as the choice needs. */
typedef struct {
    FloodNode *queue; /* nearest first */
    bool *reached;
    int queued, spread;
} Flood;

static int threat_at(const Choice *choice, Point tile)
{
    return choice->threat_steps ? choice->threat_steps[grid_index(&choice->game->grid, tile)]
                                : STEPS_FAR;
}

/* Food near where a teammate is heading is left to that teammate. */
static int crowding(const Choice *choice, Point tile)
{
    int worst = 0;
    for (int id = 0; id < MAX_PLAYERS && choice->minds_mates; id++) {
        if (id == choice->id || !player_is_standing(&choice->game->players[id]))
            continue;
        Point claim = choice->mind->is_bot[id] ? choice->mind->bots->bot[id].goal
                                               : game_player_tile(choice->game, id);
        worst = max_int(worst, CROWDING_TILES - abs(claim.x - tile.x) - abs(claim.y - tile.y));
    }
    return 2 * worst;
}

static int worth_of(const Choice *choice, const FloodNode *node)
{
    const Game *game = choice->game;
    for (int id = 0; id < MAX_PLAYERS && choice->minds_mates; id++)
        if (player_needs_reviving(&game->players[id]) &&
            point_equal(game_player_tile(game, id), node->tile))
            return REVIVE_WORTH;
    if (game->teamwork.item_ticks > 0 && point_equal(game->teamwork.item_tile, node->tile))
        return ITEM_WORTH;
    const Sighting *seen = bot_sight_noticed(choice->mind);
    for (int id = 0; id < game->ghost_count &&
                     game->power_ticks > SPARE_POWER_TICKS + CHASE_TICKS_PER_TILE * node->steps;
         id++)
        if (seen[id].contact == CONTACT_EDIBLE &&
            point_equal(body_next_tile(&seen[id].body, &game->grid), node->tile) && node->steps > 0)
            return GHOST_WORTH;
    if (game->fruit_ticks > 0 && point_equal(game->board->fruit_tile, node->tile))
        return FRUIT_WORTH;
    Tile tile = grid_at(&game->grid, node->tile);
    if (tile == TILE_COOKIE) /* saved until it is needed */
        return choice->nearest_threat <= FORESIGHT_TILES ? COOKIE_WORTH : -COOKIE_WORTH;
    return tile == TILE_DOT ? -crowding(choice, node->tile) : NO_PRIZE;
}

/* The most that any prize can be worth now. The flood stops where even that is not worth the walk.
 */
static int greatest_worth(const Choice *choice)
{
    const Game *game = choice->game;
    for (int id = 0; id < MAX_PLAYERS; id++)
        if (player_needs_reviving(&game->players[id]))
            return REVIVE_WORTH;
    return game->teamwork.item_ticks > 0 ? ITEM_WORTH
           : game->power_ticks > 0       ? GHOST_WORTH
                                         : FRUIT_WORTH;
}

static bool can_get_there_first(const Choice *choice, Point tile, int steps, int caution_tiles)
{
    return threat_at(choice, tile) > min_int(steps, FORESIGHT_TILES) + MARGIN_TILES + caution_tiles;
}

/* How well the job is served by going there, where less is better; INT_MAX for not at all. */
static int job_cost(const Choice *choice, const FloodNode *node)
{
    const BotJob *job = choice->job;
    if (job->worth == 0)
        return INT_MAX;
    int steps_left = job->field ? job->field[grid_index(&choice->game->grid, node->tile)]
                     : point_equal(node->tile, job->target) ? 0
                                                            : STEPS_FAR;
    /* With ghosts on its heels it can still run over the spot, though not stay there. */
    bool in_passing = steps_left == 0 && node->steps > job->caution_tiles;
    if (steps_left == STEPS_FAR || !can_get_there_first(choice, node->tile, node->steps + 1,
                                                        in_passing ? 0 : job->caution_tiles))
        return INT_MAX;
    return JOB_WEIGHT * steps_left + node->steps;
}

static bool is_off_limits(const Choice *choice, Point tile)
{
    const BotJob *job = choice->job;
    return choice->nearest_threat > CORNERED_TILES &&
           (bot_callouts_spare(choice->mind, tile) ||
            (job->worth > 0 && !job->field && point_equal(tile, job->taken)));
}

/* Queues the safe neighbours of the next tile in the queue. */
static void spread(const Choice *choice, Flood *flood)
{
    const Grid *grid = &choice->game->grid;
    int index = flood->spread++;
    const FloodNode *from = &flood->queue[index];
    for (int turn = 0; turn < DIRECTION_COUNT && flood->queued < MAX_FLOOD_TILES; turn++) {
        Direction dir = (choice->tie_breaker + turn) % DIRECTION_COUNT;
        Point next = grid_neighbour(grid, from->tile, dir);
        if (!motion_is_open(grid, from->tile, dir) || flood->reached[grid_index(grid, next)] ||
            is_off_limits(choice, next) ||
            (bot_bosses_blast(choice->mind, next) && !bot_bosses_blast(choice->mind, from->tile)))
            continue;
        /* Cornered, it still runs whichever way leads from the ghosts. */
        bool escapes = threat_at(choice, next) > threat_at(choice, from->tile);
        if (!escapes && !can_get_there_first(choice, next, from->steps + 1, 0))
            continue;
        flood->reached[grid_index(grid, next)] = true;
        flood->queue[flood->queued++] = flood_node_after(flood->queue, index, next, dir);
    }
}

/* Marks the nearer tiles that lead out or to a cookie, and says whether any does. */
static bool find_ways_out(const Choice *choice, Flood *flood)
{
    while (flood->spread < flood->queued && flood->queue[flood->spread].steps < WAY_OUT_TILES)
        spread(choice, flood);
    for (int i = flood->queued - 1; i > 0; i--) {
        FloodNode *node = &flood->queue[i];
        node->leads_out |=
            node->steps >= WAY_OUT_TILES || grid_at(&choice->game->grid, node->tile) == TILE_COOKIE;
        flood->queue[node->from].leads_out |= node->leads_out;
    }
    return flood->queue[0].leads_out;
}

/* The bots share one field, which may be a second old. */
static const uint16_t *map_food(const Mind *mind)
{
    Bots *bots = mind->bots;
    const Game *game = mind->game;
    if (game->tick < bots->food_stale_tick)
        return bots->food_steps;
    bots->food_stale_tick = game->tick + TICKS_PER_SECOND;
    int count = 0;
    for (int i = 0; i < bots->area; i++)
        if (tile_is_food((Tile)game->grid.tiles[i]))
            bots->tiles[count++] = grid_point(&game->grid, i);
    dijkstra_field(mind->search, game_navigation(game)->graph, bots->tiles, count, STEPS_FAR - 1,
                   bots->food_steps);
    return bots->food_steps;
}

/* For a flood that was cut short: its tile that is nearest to food, if there is any to walk to. */
static const FloodNode *toward_far_food(const Choice *choice, const Flood *flood,
                                        const FloodNode *best)
{
    const uint16_t *food_steps = map_food(choice->mind);
    int least_steps = STEPS_FAR;
    for (const FloodNode *node = flood->queue; node < flood->queue + flood->queued; node++) {
        int steps = food_steps[grid_index(&choice->game->grid, node->tile)];
        if (steps < least_steps && can_get_there_first(choice, node->tile, node->steps + 1, 0)) {
            best = node;
            least_steps = steps;
        }
    }
    return best;
}

static const FloodNode *choose_goal(const Choice *choice, Flood *flood)
{
    const FloodNode *prize = NULL, *job_spot = NULL, *refuge = flood->queue;
    int prize_merit = NO_PRIZE, job_spot_cost = INT_MAX;
    int ceiling = greatest_worth(choice);
    /* With teamwork a catch costs a multiplier or a star too, so it takes more care there. */
    bool shuns_traps = game_mode(choice->game)->teamwork && choice->nearest_threat <= WARY_TILES &&
                       find_ways_out(choice, flood);
    for (int i = 0; i < flood->queued; i++) {
        const FloodNode *node = &flood->queue[i];
        if (ceiling - node->steps <= prize_merit &&
            (choice->job->worth == 0 || node->steps >= job_spot_cost))
            break;
        if (i == flood->spread)
            spread(choice, flood);
        if (shuns_traps && node->steps < WAY_OUT_TILES && !node->leads_out)
            continue;
        int worth = worth_of(choice, node);
        if (worth != NO_PRIZE && worth - node->steps > prize_merit &&
            can_get_there_first(choice, node->tile, node->steps + 1, 0)) {
            prize = node;
            prize_merit = worth - node->steps;
        }
        int cost = job_cost(choice, node);
        if (cost < job_spot_cost) {
            job_spot = node;
            job_spot_cost = cost;
        }
        if (threat_at(choice, node->tile) > threat_at(choice, refuge->tile))
            refuge = node;
    }
    if (job_spot && choice->job->worth >= prize_merit)
        return job_spot;
    if (prize)
        return prize;
    return flood->queued == MAX_FLOOD_TILES ? toward_far_food(choice, flood, refuge) : refuge;
}

/* The answer lies in the bots' queue, until the next flood. */
static const FloodNode *find_goal(const Choice *choice, Point origin)
{
    const Grid *grid = &choice->game->grid;
    Flood flood = {choice->mind->bots->queue, choice->mind->bots->reached, .queued = 1};
    flood.queue[0] = (FloodNode){origin, .first_step = DIR_NONE};
    flood.reached[grid_index(grid, origin)] = true;
    const FloodNode *goal = choose_goal(choice, &flood);
    for (int i = 0; i < flood.queued; i++)
        flood.reached[grid_index(grid, flood.queue[i].tile)] = false;
    return goal;
}

static Trajectory trajectory_to(const Bots *bots, const FloodNode *node)
{
    Trajectory trajectory;
    for (int step = TRAJECTORY_TILES - 1; step >= 0; step--) {
        while (node->steps > step)
            node = &bots->queue[node->from];
        trajectory.tiles[step] = node->tile;
    }
    return trajectory;
}

static Choice begin_choice(const Mind *mind, int id, Point origin)
{
    Bots *bots = mind->bots;
    const Game *game = mind->game;
    const BotJob *job = &bots->bot[id].job;
    bool out_of_patience = game->tick - bots->last_meal_tick > PATIENCE_TICKS && job->worth == 0 &&
                           game->food_left > 0 && !bots->bot[id].is_on_trip;
    bool fearless = game->players[id].timer_ticks > TICKS_PER_SECOND || out_of_patience;
    Choice choice = {
        mind,
        game,
        id,
        job,
        .threat_steps = fearless ? NULL : bot_sight_threats(mind),
        .tie_breaker = mind_keeps_step(mind) ? (int)game->players[id].body.dir
                                             : rng_below(&bots->rng, DIRECTION_COUNT),
        .minds_mates = bots->manners != BOTS_IGNORE,
    };
    choice.nearest_threat = threat_at(&choice, origin);
    return choice;
}

Direction bot_route_choose(const Mind *mind, int id)
{
    const Body *body = &mind->game->players[id].body;
    Point origin = body_next_tile(body, &mind->game->grid);
    Choice choice = begin_choice(mind, id, origin);
    const FloodNode *goal =
        mind->game->fight.blasts.count > 0 ? NULL : bot_links_find(mind, id, origin);
    if (!goal)
        goal = find_goal(&choice, origin);
    Direction back = direction_opposite(body->dir);
    Direction key = goal->steps ? goal->first_step : body->dir;
    if (choice.nearest_threat > CORNERED_TILES && bot_callouts_spare(mind, origin))
        key = back;
    /* A job takes finer steps, which only a rush of four has no bytes to spare for. */
    bool is_busiest = game_mode(mind->game)->refills && game_team_size(mind->game) == MAX_PLAYERS;
    int turn_round_ticks = choice.job->worth > 0 && !is_busiest ? RETHINK_TICKS : 2 * RETHINK_TICKS;
    if (key == back && mind_keeps_step(mind) && choice.nearest_threat > CORNERED_TILES + 1 &&
        !bot_callouts_spare(mind, origin) && game_age_ticks(mind->game) % turn_round_ticks != 0)
        return DIR_NONE;
    /* Turning round now would carry it back over the junction before it can press again. */
    int past = body_units_past_centre(body);
    if (key == back && past > 0 && past < MAX_UNITS_PER_TICK)
        return DIR_NONE;
    Bot *bot = &mind->bots->bot[id];
    bot->decided_at = origin;
    bot->goal = goal->tile;
    bot->trajectory = trajectory_to(mind->bots, goal);
    return key;
}
