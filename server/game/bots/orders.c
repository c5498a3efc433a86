/* The callouts that last until the next: "with me", "get a cookie" and "hold". "Go" ends them. */
#include "server/game/bots/bots.h"
#include "server/game/bots/jobs.h"

#include <limits.h>

#include "server/game/bots/sight.h"

enum {
    ORDER_WORTH = 20, /* only a revive nearby comes first */
    /* It follows with room for a ghost between the two, and near enough for a link. */
    FOLLOW_LEAST_TILES = 3,
    FOLLOW_MOST_TILES = 6,
    GUARD_TILES = 2,
};

Callout bots_order_of(const Bots *bots, int id)
{
    return bots->orders[id].is_given ? bots->orders[id].kind : CALLOUT_GO;
}

static void release(const Mind *mind, int id, const char *words)
{
    mind->bots->orders[id].is_given = false;
    bot_answer(mind, id, words);
}

/* The nearest bot that has no order or, failing that, the nearest that has another. */
static int choose_taker(const Mind *mind, int caller, Callout kind)
{
    Point tile = game_player_tile(mind->game, caller);
    mind_map_steps_to(mind, &tile, 1, mind->bots->steps);
    int costs[MAX_PLAYERS];
    for (int id = 0; id < MAX_PLAYERS; id++) {
        Callout present = bots_order_of(mind->bots, id);
        int rank = present == CALLOUT_GO ? 0 : present == kind ? 2 : 1;
        costs[id] = mind->is_bot[id]
                        ? rank * (STEPS_FAR + 1) + mind_steps_of(mind, mind->bots->steps, id)
                        : INT_MAX;
    }
    return cheapest_seat(costs, INT_MAX);
}

static bool can_reach_plate(const Mind *mind, int id)
{
    const uint16_t *steps = mind->game->board->steps_to_plate;
    return game_mode(mind->game)->teamwork && steps && mind_steps_of(mind, steps, id) != STEPS_FAR;
}

static void give(const Mind *mind, int caller, Callout kind)
{
    if (kind == CALLOUT_GO) {
        for (int id = 0; id < MAX_PLAYERS; id++)
            if (mind->is_bot[id])
                release(mind, id, "going!");
        return;
    }
    int id = choose_taker(mind, caller, kind);
    if (id == NOBODY)
        return;
    const Game *game = mind->game;
    mind->bots->orders[id] = (Order){true, kind, caller, game_player_tile(game, id), game->level};
    bot_answer(mind, id,
               kind == CALLOUT_FOLLOW      ? "with you!"
               : kind == CALLOUT_GUARD     ? "say when!"
               : can_reach_plate(mind, id) ? "to the plate!"
                                           : "staying here!");
}

void bot_orders_take(const Mind *mind)
{
    for (int id = 0; id < MAX_PLAYERS; id++) {
        Order *called = &mind->bots->called[id], *order = &mind->bots->orders[id];
        if (called->is_given)
            give(mind, id, called->kind);
        called->is_given = false;
        order->is_given &= mind->is_bot[id];
        const Player *caller = &mind->game->players[order->caller];
        if (order->is_given &&
            (caller->state == PLAYER_ABSENT || caller->away || mind->is_bot[order->caller]))
            release(mind, id, "on my own!");
    }
}

/* Gives it the job of keeping between these distances from the nearest goal. */
static void keep_near(const Mind *mind, int id, const Point *goals, int count, int least, int most)
{
    Bot *bot = &mind->bots->bot[id];
    dijkstra_field(mind->search, game_navigation(mind->game)->graph, goals, count, STEPS_FAR - 1,
                   bot->field);
    if (mind_steps_of(mind, bot->field, id) == STEPS_FAR) {
        bot_say(mind, id, "can't reach!");
        mind_map_steps_to(mind, goals, count, bot->field);
    }
    for (uint16_t *steps = bot->field; steps < bot->field + mind->bots->area; steps++)
        if (*steps != STEPS_FAR)
            *steps = (uint16_t)abs(*steps - clamp_int(*steps, least, most));
    bot->job = (BotJob){ORDER_WORTH, .field = bot->field};
}

static void hold(const Mind *mind, int id, Order *order)
{
    const Game *game = mind->game;
    if (order->level != game->level) { /* its place may be a wall by now */
        order->place = game_player_tile(game, id);
        order->level = game->level;
    }
    if (can_reach_plate(mind, id))
        mind->bots->bot[id].job = (BotJob){ORDER_WORTH, .field = game->board->steps_to_plate};
    else
        keep_near(mind, id, &order->place, 1, 0, 0);
}

static void guard(const Mind *mind, int id)
{
    int count = mind_list_tiles(mind, TILE_COOKIE);
    if (count == 0)
        release(mind, id, "no cookies left!");
    else
        keep_near(mind, id, mind->bots->tiles, count, GUARD_TILES, GUARD_TILES);
}

static bool is_hunt_on(const Mind *mind)
{
    for (int id = 0; id < mind->game->ghost_count; id++)
        if (bot_sight_noticed(mind)[id].contact == CONTACT_EDIBLE)
            return true;
    return false;
}

/* Only a bot that holds sits out a hunt. */
void bot_orders_plan(const Mind *mind)
{
    for (int id = 0; id < MAX_PLAYERS; id++) {
        Order *order = &mind->bots->orders[id];
        if (!order->is_given || !mind_is_free(mind, id) ||
            (order->kind != CALLOUT_HOLD && is_hunt_on(mind)))
            continue;
        Point caller = game_player_tile(mind->game, order->caller);
        if (order->kind == CALLOUT_HOLD)
            hold(mind, id, order);
        else if (order->kind == CALLOUT_GUARD)
            guard(mind, id);
        else
            keep_near(mind, id, &caller, 1, FOLLOW_LEAST_TILES, FOLLOW_MOST_TILES);
    }
}
