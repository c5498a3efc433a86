/* A bot floods out over the tiles that it can reach before a ghost does. It heads for its job or
 * the best prize among them, or for the most room if there is neither. */
#include "server/game/bots/jobs.h"

#include <limits.h>

#include "server/game/bots/sight.h"

enum {
    FORESIGHT_TILES = 7, /* beyond this it trusts that the ghosts will have moved on */
    MARGIN_TILES = 1,
    CORNERED_TILES = 3,
    WARY_TILES = 8,        /* with a ghost this near, it keeps out of traps */
    WAY_OUT_TILES = 10,    /* a tile is no trap if the flood gets this far by way of it */
    SHORT_FLOOD_TILES = 4, /* most floods end here, and so need not mind the far ghosts */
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

/* A prize that is not food. */
typedef struct {
    int index; /* of its tile */
    int worth;
    int least_steps, most_steps; /* at which it counts */
} Prize;

/* One bot's decision in the making. */
typedef struct {
    const Mind *mind;
    const Game *game;
    int id;
    const BotJob *job;
    const uint16_t *threat_steps; /* NULL if it fears nothing */
    int nearest_threat;
    Direction tie_breaker;
    bool minds_mates;
    bool has_limits; /* more than walls and ghosts may bar its way */
    Prize *prizes;   /* the best first */
    int prize_count;
} Choice;

static int threat_at(const Choice *choice, int index)
{
    return choice->threat_steps ? choice->threat_steps[index] : STEPS_FAR;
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

static void add_prize(Choice *choice, Point tile, int worth, int least_steps, int most_steps)
{
    choice->prizes[choice->prize_count++] =
        (Prize){grid_index(&choice->game->grid, tile), worth, least_steps, most_steps};
}

static void list_prizes(Choice *choice)
{
    const Game *game = choice->game;
    for (int id = 0; id < MAX_PLAYERS && choice->minds_mates; id++)
        if (player_needs_reviving(&game->players[id]))
            add_prize(choice, game_player_tile(game, id), REVIVE_WORTH, 0, INT_MAX);
    if (game->teamwork.item_ticks > 0)
        add_prize(choice, game->teamwork.item_tile, ITEM_WORTH, 0, INT_MAX);
    const Sighting *seen = bot_sight_noticed(choice->mind);
    int chase_tiles = (game->power_ticks - SPARE_POWER_TICKS - 1) / CHASE_TICKS_PER_TILE;
    for (int id = 0; id < game->ghost_count; id++)
        if (seen[id].contact == CONTACT_EDIBLE)
            add_prize(choice, body_next_tile(&seen[id].body, &game->grid), GHOST_WORTH, 1,
                      chase_tiles);
    if (game->fruit_ticks > 0)
        add_prize(choice, game->board->fruit_tile, FRUIT_WORTH, 0, INT_MAX);
}

/* A cookie is saved until it is needed. */
static int cookie_worth(const Choice *choice)
{
    return choice->nearest_threat <= FORESIGHT_TILES ? COOKIE_WORTH : -COOKIE_WORTH;
}

static int worth_of(const Choice *choice, const FloodNode *node)
{
    for (const Prize *prize = choice->prizes; prize < choice->prizes + choice->prize_count; prize++)
        if (prize->index == node->index && node->steps >= prize->least_steps &&
            node->steps <= prize->most_steps)
            return prize->worth;
    Tile tile = (Tile)choice->game->grid.tiles[node->index];
    if (tile == TILE_COOKIE)
        return cookie_worth(choice);
    return tile == TILE_DOT ? -crowding(choice, node->tile) : NO_PRIZE;
}

static bool can_get_there_first(const Choice *choice, int index, int steps, int caution_tiles)
{
    return threat_at(choice, index) >
           min_int(steps, FORESIGHT_TILES) + MARGIN_TILES + caution_tiles;
}

/* How well the job is served by going there, where less is better; INT_MAX for not at all. */
static int job_cost(const Choice *choice, const FloodNode *node)
{
    const BotJob *job = choice->job;
    if (job->worth == 0)
        return INT_MAX;
    int steps_left = job->field                             ? job->field[node->index]
                     : point_equal(node->tile, job->target) ? 0
                                                            : STEPS_FAR;
    /* With ghosts on its heels it can still run over the spot, though not stay there. */
    bool in_passing = steps_left == 0 && node->steps > job->caution_tiles;
    if (steps_left == STEPS_FAR || !can_get_there_first(choice, node->index, node->steps + 1,
                                                        in_passing ? 0 : job->caution_tiles))
        return INT_MAX;
    return JOB_WEIGHT * steps_left + node->steps;
}

static bool is_off_limits(const Choice *choice, Point from, Point tile)
{
    const BotJob *job = choice->job;
    if (bot_bosses_blast(choice->mind, tile) && !bot_bosses_blast(choice->mind, from))
        return true;
    return choice->nearest_threat > CORNERED_TILES &&
           (bot_callouts_spare(choice->mind, tile) ||
            (job->worth > 0 && !job->field && point_equal(tile, job->taken)));
}

static inline bool is_safe_step(const void *context, const FloodNode *next)
{
    const Choice *choice = context;
    const Flood *flood = &choice->mind->bots->flood;
    const FloodNode *from = &flood->queue[next->from];
    if (flood->queued == MAX_FLOOD_TILES ||
        (choice->has_limits && is_off_limits(choice, from->tile, next->tile)))
        return false;
    /* Cornered, it still runs whichever way leads from the ghosts. */
    return can_get_there_first(choice, next->index, next->steps, 0) ||
           threat_at(choice, next->index) > threat_at(choice, from->index);
}

static void spread(const Choice *choice, Flood *flood)
{
    const FloodNode *from = &flood->queue[flood->spread];
    if (choice->threat_steps && from->steps == SHORT_FLOOD_TILES && from[-1].steps < from->steps)
        bot_sight_threats(choice->mind, from->tile, EVERYWHERE_TILES);
    flood_spread(flood, choice->tie_breaker, choice, is_safe_step);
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
        int steps = food_steps[node->index];
        if (steps < least_steps && can_get_there_first(choice, node->index, node->steps + 1, 0)) {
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
    /* The flood stops where even the best prize would not be worth the walk. */
    int ceiling = choice->prize_count ? choice->prizes[0].worth : max_int(cookie_worth(choice), 0);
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
            can_get_there_first(choice, node->index, node->steps + 1, 0)) {
            prize = node;
            prize_merit = worth - node->steps;
        }
        int cost = job_cost(choice, node);
        if (cost < job_spot_cost) {
            job_spot = node;
            job_spot_cost = cost;
        }
        if (threat_at(choice, node->index) > threat_at(choice, refuge->index))
            refuge = node;
    }
    if (job_spot && choice->job->worth >= prize_merit)
        return job_spot;
    if (prize)
        return prize;
    return flood->queued == MAX_FLOOD_TILES ? toward_far_food(choice, flood, refuge) : refuge;
}

static Choice begin_choice(const Mind *mind, int id, Point origin, Prize *prizes)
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
        .threat_steps = fearless ? NULL : bot_sight_threats(mind, origin, SHORT_FLOOD_TILES),
        .tie_breaker = mind_keeps_step(mind) ? game->players[id].body.dir
                                             : (Direction)rng_below(&bots->rng, DIRECTION_COUNT),
        .minds_mates = bots->manners != BOTS_IGNORE,
        .has_limits =
            job->worth > 0 || game->fight.blasts.count > 0 || bot_callouts_spare_any(mind),
        .prizes = prizes,
    };
    choice.nearest_threat = threat_at(&choice, grid_index(&game->grid, origin));
    list_prizes(&choice);
    return choice;
}

Direction bot_route_choose(const Mind *mind, int id)
{
    const Body *body = &mind->game->players[id].body;
    Point origin = body_next_tile(body, &mind->game->grid);
    Flood *flood = &mind->bots->flood;
    Prize prizes[MAX_PLAYERS + MAX_GHOSTS + 2];
    Choice choice = begin_choice(mind, id, origin, prizes);
    const FloodNode *goal =
        mind->game->fight.blasts.count > 0 ? NULL : bot_links_find(mind, id, origin);
    if (!goal) {
        flood_begin(flood, mind->game, origin);
        goal = choose_goal(&choice, flood);
    }
    Direction back = direction_opposite(body->dir);
    Direction key = goal->steps ? flood_trace_back(flood, goal, 1)->dir : body->dir;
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
    for (int step = TRAJECTORY_TILES - 1; step >= 0; step--) {
        goal = flood_trace_back(flood, goal, step);
        bot->trajectory.tiles[step] = goal->tile;
    }
    return key;
}
