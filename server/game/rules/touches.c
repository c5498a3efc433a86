#include "server/game/rules/touches.h"

#include "common/base/numbers.h"
#include "server/game/ghosts/ghost.h"
#include "server/game/rules/player.h"
#include "server/game/rules/prizes.h"
#include "server/game/rules/team_moves.h"

/* The nearest of the standing players that touch `body`, or NO_PLAYER. */
static int nearest_toucher(const Game *game, const Body *body)
{
    int nearest = NO_PLAYER;
    int nearest_units = TOUCH_UNITS;
    for (int id = 0; id < MAX_PLAYERS; id++) {
        if (!player_is_standing(&game->players[id]))
            continue;
        int units = body_units_apart(&game->players[id].body, body, &game->grid);
        if (units < nearest_units) {
            nearest = id;
            nearest_units = units;
        }
    }
    return nearest;
}

static void eat_ghost(const Step *step, Ghost *ghost)
{
    Game *game = step->game;
    int eater = nearest_toucher(game, &ghost->body);
    if (eater == NO_PLAYER)
        return;
    int points = FIRST_GHOST_POINTS << game->ghosts_on_cookie;
    prizes_award(step, EVENT_GHOST, eater, body_tile(&ghost->body, &game->grid), points);
    if (game_mode(game)->teamwork)
        team_moves_judge_meal(step, eater, ghost, points);
    game->ghosts_on_cookie = min_int(game->ghosts_on_cookie + 1, MAX_GHOST_DOUBLINGS);
    game->players[eater].stats.ghosts++;
    ghost_notify(step, ghost, GHOST_IS_TOUCHED);
}

static void catch_players(const Step *step, const Ghost *ghost)
{
    Game *game = step->game;
    for (int id = 0; id < MAX_PLAYERS; id++) {
        Player *player = &game->players[id];
        if (!player_is_prey(player) || !bodies_touch(&player->body, &ghost->body, &game->grid))
            continue;
        player->state = PLAYER_DOWN;
        player->timer_ticks = REVIVE_TICKS;
        step_add_event(step, EVENT_CAUGHT, id, body_tile(&player->body, &game->grid), 0);
    }
}

/* All eating comes before all catching, so the ghosts' order decides nothing. */
void touches_meet_ghosts(const Step *step)
{
    Game *game = step->game;
    for (int id = 0; id < game->ghost_count; id++)
        if (ghost_contact(&game->ghosts[id]) == CONTACT_EDIBLE)
            eat_ghost(step, &game->ghosts[id]);
    for (int id = 0; id < game->ghost_count; id++)
        if (ghost_contact(&game->ghosts[id]) == CONTACT_DEADLY)
            catch_players(step, &game->ghosts[id]);
}

void touches_revive(const Step *step)
{
    Game *game = step->game;
    int revivers[MAX_PLAYERS];
    for (int id = 0; id < MAX_PLAYERS; id++)
        revivers[id] = player_needs_reviving(&game->players[id])
                           ? nearest_toucher(game, &game->players[id].body)
                           : NO_PLAYER;
    for (int id = 0; id < MAX_PLAYERS; id++) {
        if (revivers[id] == NO_PLAYER)
            continue;
        Point tile = body_tile(&game->players[id].body, &game->grid);
        player_place(&game->players[id], tile, PLAYER_SAFE);
        game->players[id].timer_ticks = game->rules.revived_ticks;
        game->players[revivers[id]].stats.revives++;
        prizes_award(step, EVENT_REVIVE, revivers[id], tile,
                     game_mode(game)->teamwork ? team_moves_pay_rescue(game) : 0);
    }
}
