#include "server/game/rules/player.h"

#include "common/base/numbers.h"
#include "server/game/ghosts/ghost.h"
#include "server/game/rules/prizes.h"

typedef struct {
    const Step *step;
    int id;
} Mover;

void player_place(Player *player, Point tile, PlayerState state)
{
    player->state = state;
    player->timer_ticks = state == PLAYER_SAFE ? SAFE_TICKS : 0;
    player->body = body_at(tile, player->body.dir);
    player->steering = NO_STEERING;
}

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

/* A player sees the game one round trip late. When a turn arrives for a junction that the player
 * saw itself at and has since run past, the player is put back there and turns.
 *
 * It then stands where the same turn, on time, would have brought it. Whatever it ate beyond the
 * junction stays eaten, but is charged as the walk there and back, so being late never pays. */
static void try_late_turn(const Game *game, Player *player, Turn turn)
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

void player_steer(const Step *step, int id, Turn turn)
{
    Player *player = &step->game->players[id];
    player->steering.wanted = turn.dir;
    if (step->game->phase == GAME_PLAYING)
        try_late_turn(step->game, player, turn);
}

static void eat(void *context, Point tile)
{
    const Mover *mover = context;
    prizes_collect(mover->step, mover->id, tile);
}

void player_move(const Step *step, int id)
{
    Game *game = step->game;
    Player *player = &game->players[id];
    if (player->state == PLAYER_SAFE && --player->timer_ticks <= 0) {
        player->state = PLAYER_ALIVE;
        player->timer_ticks = 0;
    }
    /* It may have been placed on food, or fruit may have come to where it stands. */
    if (body_at_centre(&player->body))
        prizes_collect(step, id, body_tile(&player->body, &game->grid));
    motion_run(&player->body, &player->steering, &game->grid, game_percent_of(game, id), eat,
               &(Mover){step, id});
}
