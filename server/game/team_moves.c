/* None of these can be farmed. A pincer and a relay need a ghost eaten on a cookie, and a link or a
 * rescue pays only after the team has eaten some more dots. */
#include "server/game/team_moves.h"

#include "common/grid/link.h"
#include "server/game/ghost.h"
#include "server/game/prizes.h"
#include "server/game/senses.h"

enum {
    LINK_POINTS = 300,
    LINK_RECHARGE_TICKS = 6 * TICKS_PER_SECOND,
    RESCUE_POINTS = 500,
    RELAY_TICKS = TICKS_PER_SECOND, /* that a cookie lasts longer */
    PINCER_TILES = 7,
};

static bool take_bonus(Game *game)
{
    if (game->teamwork.bonus_dots < DOTS_PER_BONUS)
        return false;
    game->teamwork.bonus_dots -= DOTS_PER_BONUS;
    return true;
}

/* Of two players who have the tile between them, the one who turned last; or NO_PLAYER. */
static int find_linker(const Game *game, Point tile)
{
    for (int a = 0; a < MAX_PLAYERS; a++) {
        for (int b = a + 1; b < MAX_PLAYERS && player_is_standing(&game->players[a]); b++) {
            Point from = body_tile(&game->players[a].body, &game->grid);
            Point to = body_tile(&game->players[b].body, &game->grid);
            if (player_is_standing(&game->players[b]) && link_covers(from, to, tile) &&
                link_spans(&game->grid, from, to))
                return game->players[a].steering.run.units <= game->players[b].steering.run.units
                           ? a
                           : b;
        }
    }
    return NO_PLAYER;
}

void team_moves_link(const Step *step)
{
    Game *game = step->game;
    Teamwork *teamwork = &game->teamwork;
    if (teamwork->link_ticks > 0) {
        teamwork->link_ticks--;
        return;
    }
    for (Ghost *ghost = game->ghosts; ghost < game->ghosts + game->ghost_count; ghost++) {
        Point tile = body_tile(&ghost->body, &game->grid);
        int linker = ghost_contact(ghost) == CONTACT_DEADLY ? find_linker(game, tile) : NO_PLAYER;
        if (linker == NO_PLAYER)
            continue;
        ghost_notify(step, ghost, GHOST_IS_STUNNED);
        teamwork->link_ticks = LINK_RECHARGE_TICKS;
        teamwork->stuns++;
        prizes_award(step, EVENT_LINK, linker, tile, take_bonus(game) ? LINK_POINTS : 0);
    }
}

/* A teammate who is close to the ghost on the side that the eater did not come from. */
static int find_pincer_partner(const Step *step, int eater, Point tile)
{
    const Game *game = step->game;
    const Body *body = &game->players[eater].body;
    Point from = body_tile(body, &game->grid);
    if (point_equal(from, tile))
        from = grid_neighbour(&game->grid, tile, direction_opposite(body->dir));
    for (int id = 0; id < MAX_PLAYERS; id++) {
        if (id == eater || !player_is_standing(&game->players[id]))
            continue;
        int steps = senses_steps(step, id, tile, PINCER_TILES);
        if (steps > 0 && steps < senses_steps(step, id, from, PINCER_TILES + 1))
            return id;
    }
    return NO_PLAYER;
}

void team_moves_judge_meal(const Step *step, int eater, const Ghost *ghost, int points)
{
    Game *game = step->game;
    Teamwork *teamwork = &game->teamwork;
    Point tile = body_tile(&ghost->body, &game->grid);
    int partner = find_pincer_partner(step, eater, tile);
    if (partner != NO_PLAYER) {
        prizes_award(step, EVENT_PINCER, partner, tile, points);
        teamwork->pincers++;
    }
    if (teamwork->last_eater != NO_PLAYER && teamwork->last_eater != eater) {
        prizes_award(step, EVENT_RELAY, eater, tile, points / 2);
        game->power_ticks += RELAY_TICKS;
    }
    teamwork->last_eater = eater;
}

int team_moves_pay_rescue(Game *game)
{
    return take_bonus(game) ? RESCUE_POINTS : 0;
}
