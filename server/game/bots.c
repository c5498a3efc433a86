/* A bot floods out over the tiles that it can reach before a ghost does, and heads for the best
 * prize among them, or for the most room if there is none. */
#include "server/game/bots.h"

#include <limits.h>

#include "common/base/alloc.h"
#include "common/base/numbers.h"
#include "server/game/ghost.h"

enum {
    THREAT_RADIUS_TILES = 14,
    FORESIGHT_TILES = 7, /* beyond this it trusts that the ghosts will have moved on */
    MARGIN_TILES = 1,
    RETHINK_TICKS = 4,
    MAX_UNITS_PER_TICK = 6,
    PATIENCE_TICKS = 30 * TICKS_PER_SECOND, /* with nothing eaten; then it takes the risk */
    CROWDING_TILES = 8,
    /* What a prize is worth, in tiles of detour. */
    REVIVE_WORTH = 40,
    GHOST_WORTH = 12,
    FRUIT_WORTH = 8,
    COOKIE_WORTH = 6,
    NO_PRIZE = INT_MIN,
};

typedef struct {
    Body body;
    Contact contact;
} Sighting;

typedef struct {
    Point tile;
    int steps;
    Direction first_step;
} Reach;

struct Bots {
    int area, ghost_count; /* what the arrays are sized for */
    int level, newest_tick;
    int food_left, last_meal_tick; /* the team's */
    Rng rng;                       /* its own, so that thinking changes nothing in the game */
    Sighting *sightings;           /* a ring of the last ticks, `ghost_count` to each */
    uint16_t *threat_steps; /* by tile: from the nearest deadly ghost, as it is believed to be */
    int threat_tick;
    bool *reached;
    Reach *queue;
    Point decided_at[MAX_PLAYERS];
    Point goals[MAX_PLAYERS];
};

/* One bot's decision in the making. */
typedef struct {
    Bots *bots;
    const Game *game;
    const bool *is_bot;
    int id;
    bool fearless;
    int nearest_threat;
    int whim; /* the direction that wins ties */
} Mind;

Bots *bots_new(void)
{
    return alloc_zeroed(1, sizeof(Bots));
}

static void free_arrays(Bots *bots)
{
    free(bots->sightings);
    free(bots->threat_steps);
    free(bots->reached);
    free(bots->queue);
}

void bots_free(Bots *bots)
{
    if (bots)
        free_arrays(bots);
    free(bots);
}

static void fit_to_board(Bots *bots, const Game *game)
{
    int area = grid_area(&game->grid);
    free_arrays(bots);
    bots->area = area;
    bots->ghost_count = game->ghost_count;
    bots->level = game->level;
    bots->rng = (Rng){~game->rng.state};
    bots->sightings = alloc_zeroed((BOT_REACTION_TICKS + 1) * game->ghost_count, sizeof(Sighting));
    bots->threat_steps = alloc_zeroed(area, sizeof(uint16_t));
    bots->threat_tick = -1;
    bots->reached = alloc_zeroed(area, sizeof(bool));
    bots->queue = alloc_zeroed(area, sizeof(Reach));
    for (int id = 0; id < MAX_PLAYERS; id++)
        bots->goals[id] = bots->decided_at[id] = board_player_start(game->board, id);
}

static Sighting *sightings_at(const Bots *bots, int tick)
{
    return bots->sightings + tick % (BOT_REACTION_TICKS + 1) * bots->ghost_count;
}

/* The oldest in the ring. */
static const Sighting *noticed(const Bots *bots)
{
    return sightings_at(bots, bots->newest_tick + 1);
}

static void watch_ghosts(Bots *bots, const Game *game)
{
    if (bots->level != game->level || bots->area != grid_area(&game->grid) ||
        bots->ghost_count != game->ghost_count)
        fit_to_board(bots, game);
    bots->newest_tick = game->tick;
    if (bots->food_left != game->food_left)
        bots->last_meal_tick = game->tick;
    bots->food_left = game->food_left;
    for (int id = 0; id < game->ghost_count; id++) {
        const Ghost *ghost = &game->ghosts[id];
        sightings_at(bots, game->tick)[id] = (Sighting){ghost->body, ghost_contact(ghost)};
    }
}

/* Like a person, it expects a ghost to have gone on since it was seen, any way that it could. */
static void map_threats(Bots *bots, const Game *game, Search *search)
{
    if (bots->threat_tick == game->tick)
        return;
    bots->threat_tick = game->tick;
    Point sources[MAX_GHOSTS * DIRECTION_COUNT];
    int count = 0;
    for (const Sighting *seen = noticed(bots); seen < noticed(bots) + bots->ghost_count; seen++) {
        bool about_to_turn = seen->contact == CONTACT_EDIBLE && game->power_ticks < 20;
        if (seen->contact != CONTACT_DEADLY && !about_to_turn)
            continue;
        Point tile = body_next_tile(&seen->body, &game->grid);
        Direction ways[DIRECTION_COUNT];
        sources[count++] = tile;
        for (int i = game_ways_on(game, tile, seen->body.dir, ways); i-- > 0;)
            sources[count++] = grid_neighbour(&game->grid, tile, ways[i]);
    }
    dijkstra_field(search, game_ways(game)->graph, sources, count, THREAT_RADIUS_TILES,
                   bots->threat_steps);
}

static int threat_at(const Mind *mind, Point tile)
{
    return mind->fearless ? STEPS_FAR
                          : mind->bots->threat_steps[grid_index(&mind->game->grid, tile)];
}

/* Food near where a teammate is heading is left to that teammate. */
static int crowding(const Mind *mind, Point tile)
{
    int worst = 0;
    for (int id = 0; id < MAX_PLAYERS; id++) {
        const Player *mate = &mind->game->players[id];
        if (id == mind->id || !player_is_standing(mate))
            continue;
        Point claim =
            mind->is_bot[id] ? mind->bots->goals[id] : body_tile(&mate->body, &mind->game->grid);
        worst = max_int(worst, CROWDING_TILES - abs(claim.x - tile.x) - abs(claim.y - tile.y));
    }
    return 2 * worst;
}

static int worth_of(const Mind *mind, const Reach *reach)
{
    const Game *game = mind->game;
    for (int id = 0; id < MAX_PLAYERS; id++)
        if (player_needs_reviving(&game->players[id]) &&
            point_equal(body_tile(&game->players[id].body, &game->grid), reach->tile))
            return REVIVE_WORTH;
    const Sighting *seen = noticed(mind->bots);
    for (int id = 0; id < game->ghost_count && game->power_ticks > 20 + 8 * reach->steps; id++)
        if (seen[id].contact == CONTACT_EDIBLE &&
            point_equal(body_next_tile(&seen[id].body, &game->grid), reach->tile) &&
            reach->steps > 0)
            return GHOST_WORTH;
    if (game->fruit_ticks > 0 && point_equal(game->board->fruit_tile, reach->tile))
        return FRUIT_WORTH;
    Tile tile = grid_at(&game->grid, reach->tile);
    if (tile == TILE_COOKIE) /* saved until it is needed */
        return mind->nearest_threat <= FORESIGHT_TILES ? COOKIE_WORTH : -COOKIE_WORTH;
    return tile == TILE_DOT ? -crowding(mind, reach->tile) : NO_PRIZE;
}

static bool can_get_there_first(const Mind *mind, Point tile, int steps)
{
    return threat_at(mind, tile) > min_int(steps, FORESIGHT_TILES) + MARGIN_TILES;
}

static int spread(const Mind *mind, const Reach *from, int queued)
{
    const Grid *grid = &mind->game->grid;
    for (int turn = 0; turn < DIRECTION_COUNT; turn++) {
        Direction dir = (mind->whim + turn) % DIRECTION_COUNT;
        Point next = grid_neighbour(grid, from->tile, dir);
        if (!motion_is_open(&mind->game->grid, from->tile, dir) ||
            mind->bots->reached[grid_index(grid, next)])
            continue;
        /* Cornered, it still runs whichever way leads from the ghosts. */
        bool escapes = threat_at(mind, next) > threat_at(mind, from->tile);
        if (!escapes && !can_get_there_first(mind, next, from->steps + 1))
            continue;
        mind->bots->reached[grid_index(grid, next)] = true;
        mind->bots->queue[queued++] =
            (Reach){next, from->steps + 1, from->steps ? from->first_step : dir};
    }
    return queued;
}

/* The flood can stop where not even this would be worth the walk. */
static int greatest_worth(const Game *game)
{
    for (int id = 0; id < MAX_PLAYERS; id++)
        if (player_needs_reviving(&game->players[id]))
            return REVIVE_WORTH;
    return game->power_ticks > 0 ? GHOST_WORTH : FRUIT_WORTH;
}

static Reach choose_goal(const Mind *mind, Point origin)
{
    Bots *bots = mind->bots;
    const Grid *grid = &mind->game->grid;
    Reach prize = bots->queue[0] = (Reach){origin, 0, DIR_NONE};
    Reach refuge = prize;
    int prize_merit = NO_PRIZE;
    int ceiling = greatest_worth(mind->game);
    int queued = 1;
    bots->reached[grid_index(grid, origin)] = true;
    for (int i = 0; i < queued && ceiling - bots->queue[i].steps > prize_merit; i++) {
        const Reach *reach = &bots->queue[i];
        int worth = worth_of(mind, reach);
        if (worth != NO_PRIZE && worth - reach->steps > prize_merit &&
            can_get_there_first(mind, reach->tile, reach->steps + 1)) {
            prize = *reach;
            prize_merit = worth - reach->steps;
        }
        if (threat_at(mind, reach->tile) > threat_at(mind, refuge.tile))
            refuge = *reach;
        queued = spread(mind, reach, queued);
    }
    for (int i = 0; i < queued; i++)
        bots->reached[grid_index(grid, bots->queue[i].tile)] = false;
    return prize_merit == NO_PRIZE ? refuge : prize;
}

void bots_think(Bots *bots, const Game *game, Search *search, const bool is_bot[MAX_PLAYERS],
                Turn turns[MAX_PLAYERS])
{
    watch_ghosts(bots, game);
    for (int id = 0; id < MAX_PLAYERS && game->phase == GAME_PLAYING; id++) {
        const Player *player = &game->players[id];
        if (!is_bot[id] || !player_is_standing(player))
            continue;
        Point origin = body_next_tile(&player->body, &game->grid);
        if (point_equal(origin, bots->decided_at[id]) && (game->tick + id) % RETHINK_TICKS != 0)
            continue;
        map_threats(bots, game, search);
        Mind mind = {bots, game, is_bot, id,
                     .fearless = player->timer_ticks > TICKS_PER_SECOND ||
                                 game->tick - bots->last_meal_tick > PATIENCE_TICKS};
        mind.whim = rng_below(&bots->rng, DIRECTION_COUNT);
        mind.nearest_threat = threat_at(&mind, origin);
        Reach goal = choose_goal(&mind, origin);
        /* Turning round now would carry it back over the junction before it can press again. */
        int past = body_units_past_centre(&player->body);
        if (goal.first_step == direction_opposite(player->body.dir) && past > 0 &&
            past < MAX_UNITS_PER_TICK)
            continue;
        bots->decided_at[id] = origin;
        bots->goals[id] = goal.tile;
        turns[id] = (Turn){goal.steps ? goal.first_step : player->body.dir, -1};
    }
}
