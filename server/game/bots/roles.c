/* What the planners have in common. */
#include "server/game/bots/jobs.h"

#include <string.h>

void bot_send(const Mind *mind, int id, const Point *goals, int count, int worth)
{
    if (!mind_is_free(mind, id))
        return;
    Bot *bot = &mind->bots->bot[id];
    mind_map_steps_to(mind, goals, count, bot->field);
    bot->job = (BotJob){worth, .field = bot->field};
}

int bot_steps_to(const Mind *mind, int id, Point tile)
{
    SearchQuery query = {.from = game_player_tile(mind->game, id), .to = tile};
    SearchResult way = astar_find(mind->search, mind->game->board->navigation[true].graph, &query);
    return way.found ? way.cost / COST_STRAIGHT : STEPS_FAR;
}

int bot_nearest_free(const Mind *mind, const uint16_t *steps, int except)
{
    int costs[MAX_PLAYERS];
    for (int id = 0; id < MAX_PLAYERS; id++)
        costs[id] =
            id != except && mind_is_free(mind, id) ? mind_steps_of(mind, steps, id) : STEPS_FAR;
    return cheapest_seat(costs, STEPS_FAR);
}

int bot_send_nearest(const Mind *mind, const Point *goals, int count, int worth)
{
    mind_map_steps_to(mind, goals, count, mind->bots->steps);
    int id = bot_nearest_free(mind, mind->bots->steps, NOBODY);
    if (id != NOBODY) { /* bot_send would search the whole maze again */
        Bot *bot = &mind->bots->bot[id];
        memcpy(bot->field, mind->bots->steps, mind->bots->area * sizeof *bot->field);
        bot->job = (BotJob){worth, .field = bot->field};
    }
    return id;
}

bool bot_can_count_on(const Mind *mind, int id)
{
    return mind->is_bot[id] ? mind_is_free(mind, id) : player_can_team_up(&mind->game->players[id]);
}

void bot_ask(const Mind *mind, const char *words)
{
    for (int id = 0; id < MAX_PLAYERS; id++) {
        if (mind->is_bot[id] && player_is_standing(&mind->game->players[id])) {
            bot_say(mind, id, words);
            return;
        }
    }
}
