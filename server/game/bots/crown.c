/* Two players see the crown to the throne: one carries it, and the other keeps in line to take it
 * over. Where a gate is in the way, the second holds a plate. */
#include "server/game/bots/jobs.h"

#include "server/game/modes/stage.h"

enum {
    CROWN_WORTH = 9,
    READY_TILES = 10, /* from the crown, for a partner to be in time for the first pass */
    WAITING_TILES = 3,
    NEAREST_TILES = 3, /* from the carrier, at which the other keeps in line */
    FARTHEST_TILES = 6,
    HURRY_TICKS = 3 * TICKS_PER_SECOND,
};

/* In line with the carrier, and ahead of it if the corridor goes on toward the throne. */
static void keep_in_line(const Mind *mind, int id, int carrier)
{
    const Grid *grid = &mind->game->grid;
    Point from = body_next_tile(&mind->game->players[carrier].body, grid);
    Point *tiles = mind->bots->tiles;
    int count = 0;
    for (Direction dir = 0; dir < DIR_NONE; dir++) {
        Point tile = from;
        for (int steps = 1; steps <= FARTHEST_TILES && motion_is_open(grid, tile, dir); steps++) {
            tile = grid_neighbour(grid, tile, dir);
            if (steps >= NEAREST_TILES)
                tiles[count++] = tile;
        }
    }
    bot_send(mind, id, count ? tiles : &from, max_int(count, 1), CROWN_WORTH);
}

/* The player other than `except` who is nearest to the tile. A person is preferred to a bot that
 * is only a little nearer. */
static int find_nearest(const Mind *mind, Point tile, int except)
{
    int steps[MAX_PLAYERS];
    for (int id = 0; id < MAX_PLAYERS; id++)
        steps[id] = id != except && bot_can_count_on(mind, id)
                        ? bot_steps_to(mind, id, tile) + mind->is_bot[id] * WAITING_TILES
                        : STEPS_FAR;
    return cheapest_seat(steps, STEPS_FAR);
}

static bool is_behind_gate(const Game *game, Point tile, Point other)
{
    return game->board->zones && board_zone(game->board, tile) != board_zone(game->board, other);
}

static void open_gates(const Mind *mind, int leader, int second)
{
    int holder = bot_nearest_free(mind, mind->game->board->steps_to_plate, leader);
    if (!mind->is_bot[second] && game_is_on_plate(mind->game, second))
        return;
    if (holder == NOBODY) {
        bot_ask(mind, "take a plate!");
        return;
    }
    bot_send(mind, holder, mind->bots->tiles, mind_list_tiles(mind, TILE_PLATE), CROWN_WORTH);
    if (!mind->is_bot[leader] && mind->game->gates_open)
        bot_say(mind, holder, "get the crown!");
}

void bot_crown_plan(const Mind *mind)
{
    const Game *game = mind->game;
    if (!stage_wants_crown(game) || game_boss_is_exposed(game))
        return;
    const JourneyStage *stage = journey_stage(game->level);
    int carrier = game->crown.carrier;
    bool is_gated = is_behind_gate(game, stage->crown, stage->throne);
    int leader = carrier != NOBODY ? carrier : find_nearest(mind, stage->crown, NOBODY);
    if (is_gated && carrier == NOBODY && leader != NOBODY && !mind->is_bot[leader] &&
        game_is_on_plate(game, leader))
        leader = find_nearest(mind, stage->crown, leader); /* that person has chosen to hold */
    if (leader == NOBODY)
        return;
    Point here = game_player_tile(game, leader);
    Point goal = carrier != NOBODY ? stage->throne : stage->crown;
    int second = find_nearest(mind, here, leader);
    if (second == NOBODY) {
        bot_say(mind, leader, "help me carry!");
        return;
    }
    if (is_gated && (carrier == NOBODY || is_behind_gate(game, here, goal)) &&
        (carrier != NOBODY || is_behind_gate(game, here, stage->crown) ||
         is_behind_gate(game, game_player_tile(game, second), stage->crown)))
        open_gates(mind, leader, second);
    bool is_ready = is_gated ? game->gates_open : bot_is_near(mind, second, goal, READY_TILES);
    if (carrier == NOBODY && !is_ready && bot_is_near(mind, leader, goal, WAITING_TILES)) {
        goal = here;
        if (!is_gated && !mind->is_bot[second])
            bot_ask(mind, "come with me!");
    }
    bot_send(mind, leader, &goal, 1, CROWN_WORTH);
    keep_in_line(mind, second, leader);
    if (carrier != NOBODY && game->crown.carry_ticks < HURRY_TICKS &&
        !(mind->is_bot[carrier] && mind->is_bot[second]))
        bot_ask(mind, "line up with me!");
}
