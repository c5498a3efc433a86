/* A person chooses a role by standing on a plate or by going up to a gate, and the bots take the
 * other. Left to themselves, they open the gates once one of them has nothing to do where it is. */
#include "server/game/bots/jobs.h"

#include <limits.h>

#include "server/game/modes/stage.h"
#include "server/game/rules/teamwork.h"

enum {
    AT_GATE_TILES = 3,
    HOLDING_TICKS = 5 * TICKS_PER_SECOND, /* that a person may step off a plate to dodge */
    LOYALTY_TILES = 12,                   /* keeps two bots from swapping roles to and fro */
    WORTH_A_TRIP_DOTS = 25,
    TURN_TICKS = 15 * TICKS_PER_SECOND, /* see count_lean_turns */
    GATE_WORTH = 3,
    GATE_CAUTION_TILES = 2,
};

/* What a player has to do in its own zone, and beyond. */
typedef struct {
    int zone;
    int food_here, food_beyond;
    bool must_cross; /* for a teammate's sake, rather than for food */
} Prospect;

/* Cookies that have grown back need not be eaten. */
static bool is_to_be_eaten(const Game *game, int index)
{
    return game->grid.tiles[index] == TILE_DOT ||
           (game->grid.tiles[index] == TILE_COOKIE && !game->stage.overtime);
}

static bool needs_rescue(const Game *game, int id)
{
    return player_needs_reviving(&game->players[id]) && gates_cut_off(game, id);
}

static bool is_at_gate(const Mind *mind, int id)
{
    const Grid *grid = &mind->game->grid;
    Point tile = game_player_tile(mind->game, id);
    dijkstra_field(mind->search, mind->game->board->navigation[true].graph, &tile, 1, AT_GATE_TILES,
                   mind->bots->steps);
    for (int i = 0; i < grid_area(grid); i++)
        if (mind->bots->steps[i] != STEPS_FAR &&
            board_grid(mind->game->board)->tiles[i] == TILE_GATE)
            return true;
    return false;
}

/* Once the dots are gone, a stage's goal can be met only if the players and some ghosts are in
 * one zone. They gather in the zone of the first player's start. */
static bool is_gathering(const Game *game)
{
    return stage_wanted_move(game) != GOAL_NONE && grid_count(&game->grid, TILE_DOT) == 0;
}

static int home_zone(const Game *game)
{
    return board_zone(game->board, board_player_start(game->board, 0));
}

/* This goes by where they are, since in the dark a person too would notice that none ever comes. */
static bool are_ghosts_shut_away(const Game *game)
{
    for (const Ghost *ghost = game->ghosts; ghost < game->ghosts + game->ghost_count; ghost++)
        if (ghost_contact(ghost) == CONTACT_NONE ||
            board_zone(game->board, body_tile(&ghost->body, &game->grid)) == home_zone(game))
            return false;
    return true;
}

/* A bot that has set out for food beyond the gates keeps to that until it eats, or is shut in with
 * some. If each zone on its way could change its mind, it would turn to and fro in a gateway. */
static void keep_to_trip(Bot *bot, const Game *game, int id, Prospect *prospect)
{
    int dots = game->players[id].stats.dots;
    bot->is_on_trip =
        prospect->food_here == 0 || (bot->is_on_trip && bot->trip_dots == dots && game->gates_open);
    bot->trip_dots = dots;
    if (bot->is_on_trip) {
        prospect->food_beyond += prospect->food_here;
        prospect->food_here = 0;
    }
}

static Prospect prospect_of(const Mind *mind, int id)
{
    const Game *game = mind->game;
    Prospect prospect = {.zone = game_player_zone(game, id)};
    for (int i = 0; i < grid_area(&game->grid); i++) {
        if (!is_to_be_eaten(game, i))
            continue;
        prospect.food_here += game->board->zones[i] == prospect.zone;
        prospect.food_beyond += game->board->zones[i] != prospect.zone;
    }
    if (mind->is_bot[id])
        keep_to_trip(&mind->bots->bot[id], game, id, &prospect);
    for (int mate = 0; mate < MAX_PLAYERS; mate++)
        prospect.must_cross |= needs_rescue(game, mate);
    const BotJob *job = &mind->bots->bot[id].job;
    if (!mind->is_bot[id])
        prospect.must_cross |= is_at_gate(mind, id);
    else if (job->worth > 0 && mind->game->tick < mind->bots->requests.help_until_tick)
        prospect.must_cross |= game_player_zone(game, mind->bots->requests.caller) != prospect.zone;
    if (is_gathering(game))
        prospect.must_cross |= prospect.zone != home_zone(game) || are_ghosts_shut_away(game);
    return prospect;
}

static bool is_out_of_food(const Prospect *prospect)
{
    return prospect->food_here == 0 && prospect->food_beyond > 0;
}

static bool is_worth_holding_for(const Mind *mind, const Prospect *own, const Prospect *other,
                                 int other_id)
{
    if (other->must_cross)
        return true;
    if (own->food_here > 0)
        return mind->is_bot[other_id] && is_out_of_food(other) &&
               other->food_beyond >= WORTH_A_TRIP_DOTS;
    /* With nothing else to do, it also keeps the way out open for one who has no plate. */
    return is_out_of_food(other) ||
           (own->food_beyond > 0 &&
            mind_steps_of(mind, mind->game->board->steps_to_plate, other_id) == STEPS_FAR);
}

/* For how many turns the team has had food left and eaten none. Whatever has kept it from the food,
 * the same roles will not help, so from then on the bots hold the plate by turns. */
static int count_lean_turns(const Mind *mind, const Prospect *prospect)
{
    return prospect->food_here + prospect->food_beyond == 0
               ? 0
               : (mind->game->tick - mind->bots->last_meal_tick) / TURN_TICKS;
}

static int choose_holder(const Mind *mind, const Prospect prospects[MAX_PLAYERS])
{
    const Game *game = mind->game;
    int costs[MAX_PLAYERS];
    for (int id = 0; id < MAX_PLAYERS; id++) {
        costs[id] = INT_MAX;
        int steps = mind_steps_of(mind, game->board->steps_to_plate, id);
        if (!mind_is_free(mind, id) || steps == STEPS_FAR)
            continue;
        int turns = count_lean_turns(mind, &prospects[id]);
        bool wanted = false;
        for (int mate = 0; mate < MAX_PLAYERS; mate++)
            wanted |= mate != id && player_is_standing(&game->players[mate]) &&
                      ((turns > 0 && mind->is_bot[mate]) ||
                       is_worth_holding_for(mind, &prospects[id], &prospects[mate], mate));
        steps -= id == mind->bots->holder ? LOYALTY_TILES : 0;
        if (turns > 0)
            steps = (id + turns) % game_team_size(game);
        if (wanted)
            costs[id] = steps;
    }
    return cheapest_seat(costs, INT_MAX);
}

/* One who runs over a plate is not holding it. */
static bool is_standing_on_plate(const Game *game, int id)
{
    const Player *player = &game->players[id];
    Point tile = game_player_tile(game, id);
    return game_is_on_plate(game, id) && body_at_centre(&player->body) &&
           !(player->steering.running && motion_is_open(&game->grid, tile, player->body.dir));
}

static bool does_a_person_hold(const Mind *mind)
{
    Bots *bots = mind->bots;
    const Game *game = mind->game;
    for (int id = 0; id < MAX_PLAYERS; id++) {
        if ((!mind->is_bot[id] || mind_has_order(mind, id, CALLOUT_HOLD)) &&
            is_standing_on_plate(game, id)) {
            bots->holder = id;
            bots->holder_until_tick = game->tick + HOLDING_TICKS;
        }
    }
    return game->tick < bots->holder_until_tick &&
           player_is_standing(&game->players[bots->holder]) && !is_at_gate(mind, bots->holder);
}

/* Lists the food outside the zone, and returns how much there is. */
static int list_food_beyond(const Mind *mind, int zone)
{
    const Game *game = mind->game;
    int count = 0;
    for (int i = 0; i < grid_area(&game->grid); i++)
        if (is_to_be_eaten(game, i) && game->board->zones[i] != zone)
            mind->bots->tiles[count++] = grid_point(&game->grid, i);
    return count;
}

/* Lists where beyond the gates a bot should go, if anywhere. */
static int list_goals(const Mind *mind, const Prospect *own, int holder_zone, bool invited)
{
    const Game *game = mind->game;
    Point *goals = mind->bots->tiles;
    int count = 0;
    for (int id = 0; id < MAX_PLAYERS; id++)
        if (needs_rescue(game, id))
            goals[count++] = game_player_tile(game, id);
    if (count == 0 && is_gathering(game) && own->zone != home_zone(game))
        goals[count++] = board_player_start(game->board, 0);
    if (count == 0 && is_out_of_food(own) && count_lean_turns(mind, own) > 0)
        return list_food_beyond(mind, NO_ZONE);
    if (count == 0 && (is_out_of_food(own) || (invited && own->zone == holder_zone)))
        count = list_food_beyond(mind, holder_zone);
    if (count == 0 && is_out_of_food(own))
        count = list_food_beyond(mind, NO_ZONE);
    return count;
}

/* A bot tells the people what it waits for: to have the gates opened, or to see them used. */
static void ask_people(const Mind *mind, int id)
{
    const Game *game = mind->game;
    bool holds = id == mind->bots->holder;
    if (!holds && (game->gates_open || mind->bots->holder != NOBODY))
        return;
    for (int mate = 0; mate < MAX_PLAYERS; mate++) {
        if (mind->is_bot[mate] || !player_is_standing(&game->players[mate]))
            continue;
        if (holds && game->gates_open)
            bot_say(mind, id, "go through!");
        else if (!holds && mind_steps_of(mind, game->board->steps_to_plate, mate) != STEPS_FAR)
            bot_say(mind, id, "take a plate!");
    }
}

void bot_gates_plan(const Mind *mind)
{
    Bots *bots = mind->bots;
    const Game *game = mind->game;
    if (!game->board->zones)
        return;
    Prospect prospects[MAX_PLAYERS] = {0};
    for (int id = 0; id < MAX_PLAYERS; id++)
        if (player_is_standing(&game->players[id]))
            prospects[id] = prospect_of(mind, id);
    bool invited = does_a_person_hold(mind);
    if (!invited) {
        bots->holder_until_tick = 0;
        bots->holder = choose_holder(mind, prospects);
        if (bots->holder != NOBODY) {
            bots->bot[bots->holder].job = (BotJob){GATE_WORTH, game->board->steps_to_plate,
                                                   .caution_tiles = GATE_CAUTION_TILES};
            ask_people(mind, bots->holder);
        }
    }
    int holder_zone = bots->holder == NOBODY ? NO_ZONE : prospects[bots->holder].zone;
    for (int id = 0; id < MAX_PLAYERS; id++) {
        int count =
            mind_is_free(mind, id) ? list_goals(mind, &prospects[id], holder_zone, invited) : 0;
        if (count == 0)
            continue;
        bot_send(mind, id, bots->tiles, count, GATE_WORTH);
        bots->bot[id].job.caution_tiles = GATE_CAUTION_TILES;
        ask_people(mind, id);
    }
}
