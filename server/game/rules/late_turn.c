/* A player sees the game one round trip late. When a turn arrives for a junction that the player
 * saw itself at and has since run past, the player is put back there and turns.
 *
 * It then stands where the same turn, on time, would have brought it. Whatever it ate beyond the
 * junction stays eaten, but is charged as the walk there and back, so being late never pays. */
#include "server/game/rules/late_turn.h"

#include "common/base/numbers.h"
#include "server/game/ghosts/ghost.h"

/* How far a body can run, up to `units`, before a wall or the touch of a ghost. */
static int clear_units(const Game *game, Body body, int units)
{
    for (int run = 0; run < units; run++) {
        for (int id = 0; id < game->ghost_count; id++)
            if (ghost_contact(&game->ghosts[id]) != CONTACT_NONE &&
                bodies_touch(&body, &game->ghosts[id].body, &game->grid))
                return run;
        if (body_at_centre(&body) &&
            !motion_is_open(&game->grid, body_tile(&body, &game->grid), body.dir))
            return run;
        body_advance(&body, &game->grid, 1);
    }
    return units;
}

/* A ghost that is just leaving the junction came through it after the player did, perhaps from
 * the very corridor that the turn leads into. */
static bool ghost_just_crossed(const Game *game, const Body *junction, int back_units)
{
    for (int id = 0; id < game->ghost_count; id++) {
        const Ghost *ghost = &game->ghosts[id];
        Body ahead = ghost->body;
        body_advance(&ahead, &game->grid, 1);
        int apart = body_units_apart(&ghost->body, junction, &game->grid);
        bool in_line = ghost->body.x == junction->x || ghost->body.y == junction->y;
        if (ghost_contact(ghost) != CONTACT_NONE && in_line && apart <= back_units &&
            body_units_apart(&ahead, junction, &game->grid) > apart)
            return true;
    }
    return false;
}

void late_turn_try(const Game *game, Player *player, Turn turn)
{
    Body junction;
    int back = motion_find_missed_junction(&player->body, &player->steering.run, &game->grid,
                                           game->tick, turn, &junction);
    if (back == 0 || clear_units(game, junction, back) < back ||
        ghost_just_crossed(game, &junction, back))
        return;
    int gained_units =
        max_int(player->steering.run.gain_units - (player->steering.run.units - back), 0);
    junction.dir = turn.dir;
    int credit_units = back - 2 * gained_units;
    if (credit_units > 0)
        credit_units = clear_units(game, junction, credit_units);
    junction.effort += credit_units * EFFORT_PER_UNIT;
    player->body = junction;
    player->steering.run = (Run){0};
}
