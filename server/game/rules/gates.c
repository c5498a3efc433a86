/* When the gates open and shut. */
#include "server/game/rules/teamwork.h"

/* So that nobody is locked in for good, gates open when no plate is left within anybody's reach. */
static bool are_all_locked_in(const Game *game)
{
    bool any = false;
    for (int id = 0; id < MAX_PLAYERS; id++) {
        const Player *player = &game->players[id];
        if (player->state == PLAYER_ABSENT || player->away)
            continue;
        int tile = grid_index(&game->grid, game_player_tile(game, id));
        if (game->board->steps_to_plate[tile] != STEPS_FAR)
            return false;
        any = true;
    }
    return any;
}

bool gates_cut_off(const Game *game, int player_id)
{
    int zone = game_player_zone(game, player_id);
    for (int id = 0; id < MAX_PLAYERS; id++)
        if (id != player_id && player_is_standing(&game->players[id]) &&
            game_player_zone(game, id) == zone)
            return false;
    return true;
}

/* They also open for one who is down with nobody on that side to help: at once in the journey,
 * whose gates part a team, and otherwise when there is no life to come back with. */
static bool is_anybody_stranded(const Game *game)
{
    for (int id = 0; id < MAX_PLAYERS; id++)
        if (player_needs_reviving(&game->players[id]) &&
            (game_mode(game)->has_stages ||
             (!game_has_spare_life(game) && game->players[id].timer_ticks == 0)) &&
            gates_cut_off(game, id))
            return true;
    return false;
}

static bool is_in_gateway(const Body *body, const Grid *grid)
{
    return grid_at(grid, body_next_tile(body, grid)) == TILE_OPEN_GATE ||
           grid_at(grid, body_last_tile(body, grid)) == TILE_OPEN_GATE;
}

static bool is_anybody_in_the_way(const Game *game)
{
    for (int id = 0; id < MAX_PLAYERS; id++)
        if (game->players[id].state != PLAYER_ABSENT &&
            is_in_gateway(&game->players[id].body, &game->grid))
            return true;
    for (int id = 0; id < game->ghost_count; id++)
        if (is_in_gateway(&game->ghosts[id].body, &game->grid))
            return true;
    return false;
}

static void set_gates(Game *game, bool open)
{
    if (game->gates_open == open)
        return;
    game->gates_open = open;
    grid_set_gates(&game->grid, open);
    for (int id = 0; id < MAX_PLAYERS; id++) {
        game->fields[id].radius_tiles = 0;
        /* A late turn must not put a player back into a gate that has shut behind it. */
        game->players[id].steering.run = (Run){0};
    }
}

void gates_tick(const Step *step)
{
    Game *game = step->game;
    if (!game->board->steps_to_plate)
        return;
    if (game_is_plate_held(game) || are_all_locked_in(game) || is_anybody_stranded(game))
        game->teamwork.gate_ticks = game->rules.gate_ticks;
    else if (game->teamwork.gate_ticks > 0)
        game->teamwork.gate_ticks--;
    set_gates(game,
              game->teamwork.gate_ticks > 0 || (game->gates_open && is_anybody_in_the_way(game)));
}
