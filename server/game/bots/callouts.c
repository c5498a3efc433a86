/* How the bots answer a player's callout. */
#include "server/game/bots/bots.h"
#include "server/game/bots/jobs.h"

enum {
    ANSWER_TICKS = 10 * TICKS_PER_SECOND, /* then it gives up */
    WAIT_TICKS = 5 * TICKS_PER_SECOND,
    LAST_DOTS = 10,
    ARRIVED_TILES = 2,
    ANSWER_WORTH = 20, /* only a revive nearby comes first */
};

void bots_hear(Bots *bots, const Game *game, int caller, Callout callout)
{
    Requests *requests = &bots->requests;
    /* "Cookie now" and "wait" each take the other back. */
    switch (callout) {
    case CALLOUT_HELP:
        requests->caller = caller;
        requests->help_until_tick = game->tick + ANSWER_TICKS;
        break;
    case CALLOUT_COOKIE:
        requests->cookie_until_tick = game->tick + ANSWER_TICKS;
        requests->wait_until_tick = 0;
        requests->power_ticks = game->power_ticks;
        break;
    case CALLOUT_WAIT:
        requests->wait_until_tick = game->tick + WAIT_TICKS;
        requests->cookie_until_tick = 0;
        break;
    default:
        bots->called[caller] = (Order){true, .kind = callout};
        break;
    }
}

/* Sends the free bot that is nearest to one of the goals, and returns how near, or STEPS_FAR. */
static int send_nearest(const Mind *mind, const Point *goals, int count, const char *answer)
{
    int id = bot_send_nearest(mind, goals, count, ANSWER_WORTH);
    if (id == NOBODY)
        return STEPS_FAR;
    bot_say(mind, id, answer);
    return mind_steps_of(mind, mind->bots->steps, id);
}

void bot_callouts_plan(const Mind *mind)
{
    const Game *game = mind->game;
    Requests *requests = &mind->bots->requests;
    if (game->power_ticks > requests->power_ticks)
        requests->cookie_until_tick = 0;
    requests->power_ticks = game->power_ticks;
    if (game->tick < requests->cookie_until_tick)
        send_nearest(mind, mind->bots->tiles, mind_list_tiles(mind, TILE_COOKIE), "eating it!");
    if (game->tick < requests->help_until_tick) {
        Point tile = game_player_tile(game, requests->caller);
        if (game->players[requests->caller].state == PLAYER_ABSENT ||
            send_nearest(mind, &tile, 1, "coming!") <= ARRIVED_TILES)
            requests->help_until_tick = 0;
    }
}

/* Whatever else they are asked to leave, the cookies are among it. */
bool bot_callouts_spare_any(const Mind *mind)
{
    const Requests *requests = &mind->bots->requests;
    bool is_guarding = false;
    for (int id = 0; id < MAX_PLAYERS; id++)
        is_guarding |= mind_has_order(mind, id, CALLOUT_GUARD);
    return mind->game->tick < requests->wait_until_tick ||
           (is_guarding && mind->game->tick >= requests->cookie_until_tick);
}

bool bot_callouts_spare(const Mind *mind, Point tile)
{
    const Game *game = mind->game;
    Tile food = grid_at(&game->grid, tile);
    if (food == TILE_COOKIE)
        return bot_callouts_spare_any(mind);
    return food == TILE_DOT && game->food_left <= LAST_DOTS &&
           game->tick < mind->bots->requests.wait_until_tick;
}
