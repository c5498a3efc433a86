/* How two players close in on a Hunted ghost from both sides. */
#include "server/game/bots/jobs.h"

#include <limits.h>

#include "server/game/bots/sight.h"

enum {
    PINCER_WORTH = 13,   /* more than a ghost alone */
    FARTHEST_TILES = 24, /* that a bot goes round */
    CLOSE_TILES = 4,     /* any nearer, and it may touch the ghost by chance */
    PERSON_LEAD_TILES = 10,
    HURRY_TICKS = 3 * TICKS_PER_SECOND / 2,
    NO_GHOST = -1,
};

/* One player's way to a ghost. */
typedef struct {
    int player;
    int steps;         /* STEPS_FAR if there is none in the time left */
    Point first, last; /* the tiles beside the player, and beside the ghost */
} Approach;

typedef struct {
    int ghost;
    Point tile;
    Approach chaser, flanker;
} Pincer;

static Approach find_approach(const Mind *mind, int id, Point ghost, const Point *avoid)
{
    const Game *game = mind->game;
    int most_steps = min_int(game->power_ticks / TICKS_PER_TILE + PINCER_TILES, FARTHEST_TILES);
    SearchQuery query = {game_player_tile(game, id), ghost, avoid, avoid != NULL,
                         most_steps * COST_STRAIGHT};
    if (point_equal(query.from, ghost) || (avoid && point_equal(query.from, *avoid)) ||
        !astar_find(mind->search, game_navigation(game)->graph, &query).found)
        return (Approach){id, .steps = STEPS_FAR};
    Point path[FARTHEST_TILES + 1];
    int steps = search_path(mind->search, path, FARTHEST_TILES + 1) - 1;
    return (Approach){id, steps, path[1], path[steps - 1]};
}

/* The nearest player chases. A person is never counted on to go round, and so has a lead. */
static Approach find_chaser(const Mind *mind, const bool busy[MAX_PLAYERS], Point ghost)
{
    Approach best = {.steps = STEPS_FAR};
    int least_steps = STEPS_FAR;
    for (int id = 0; id < MAX_PLAYERS; id++) {
        bool is_person = !mind->is_bot[id] && player_can_team_up(&mind->game->players[id]);
        if (busy[id] || (!is_person && !mind_is_free(mind, id)))
            continue;
        Approach way = find_approach(mind, id, ghost, NULL);
        int steps = way.steps - (is_person ? PERSON_LEAD_TILES : 0);
        if (way.steps != STEPS_FAR && steps < least_steps) {
            best = way;
            least_steps = steps;
        }
    }
    return best;
}

/* Returns what it costs in steps, or INT_MAX if it can't be done. */
static int plan_pincer(const Mind *mind, const bool busy[MAX_PLAYERS], int ghost, Pincer *pincer)
{
    Point tile = body_next_tile(&bot_sight_noticed(mind)[ghost].body, &mind->game->grid);
    *pincer = (Pincer){ghost, tile, find_chaser(mind, busy, tile), {.steps = STEPS_FAR}};
    for (int id = 0; id < MAX_PLAYERS && pincer->chaser.steps != STEPS_FAR; id++) {
        if (id == pincer->chaser.player || !mind_is_free(mind, id))
            continue;
        Approach way = find_approach(mind, id, tile, &pincer->chaser.last);
        if (way.steps < pincer->flanker.steps)
            pincer->flanker = way;
    }
    return pincer->flanker.steps == STEPS_FAR ? INT_MAX
                                              : pincer->chaser.steps + 2 * pincer->flanker.steps;
}

/* A tile back from the ghost, or else where it is. */
static Point step_back(const Game *game, const Approach *way)
{
    Point tile = game_player_tile(game, way->player);
    for (Direction dir = 0; dir < DIR_NONE && way->steps < CLOSE_TILES; dir++) {
        Point next = grid_neighbour(&game->grid, tile, dir);
        if (motion_is_open(&game->grid, tile, dir) && !point_equal(next, way->first))
            return next;
    }
    return tile;
}

/* Near the ghost, a bot holds back until the pincer is armed. So does the one who ate the last,
 * since a chain pays more when it changes hands. */
static void close_in(const Mind *mind, Point ghost, const Approach *own, const Approach *partner)
{
    const Game *game = mind->game;
    if (!mind->is_bot[own->player])
        return;
    int held_ticks = game->teamwork.arming.pincer_ticks[pair_of(own->player, partner->player)];
    bool holds_back =
        own->steps <= CLOSE_TILES && game->power_ticks > HURRY_TICKS &&
        (held_ticks < PINCER_ARMING_TICKS || game->teamwork.last_eater == own->player);
    if (!mind->is_bot[partner->player] && own->steps <= PINCER_TILES && !game->fight.boss)
        bot_say(mind, own->player, "trap it with me!");
    mind->bots->bot[own->player].job =
        holds_back ? (BotJob){PINCER_WORTH, .target = step_back(game, own), .taken = ghost}
                   : (BotJob){PINCER_WORTH, .target = ghost, .taken = partner->last};
}

void bot_pincers_plan(const Mind *mind)
{
    bool busy[MAX_PLAYERS] = {false};
    int taken_ghost = NO_GHOST;
    for (int pair = 0; pair < MAX_PLAYERS / 2; pair++) {
        Pincer best = {0}, pincer;
        int least_cost = INT_MAX;
        for (int ghost = 0; ghost < mind->game->ghost_count; ghost++) {
            if (ghost == taken_ghost || bot_sight_noticed(mind)[ghost].contact != CONTACT_EDIBLE)
                continue;
            int cost = plan_pincer(mind, busy, ghost, &pincer);
            if (cost < least_cost) {
                best = pincer;
                least_cost = cost;
            }
        }
        if (least_cost == INT_MAX)
            return;
        close_in(mind, best.tile, &best.chaser, &best.flanker);
        close_in(mind, best.tile, &best.flanker, &best.chaser);
        busy[best.chaser.player] = busy[best.flanker.player] = true;
        taken_ghost = best.ghost;
    }
}
