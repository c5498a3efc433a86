/* The moves that take two. None can be farmed for points: a pincer and a relay need a ghost eaten
 * on a cookie, and a link or a rescue pays only after the team has eaten some more dots. */
#include "server/game/rules/teamwork.h"

#include "common/grid/link.h"
#include "server/game/ghosts/ghost.h"
#include "server/game/ghosts/senses.h"
#include "server/game/rules/prizes.h"

enum {
    LINK_POINTS = 500,
    RESCUE_POINTS = 500,
    RELAY_TICKS = TICKS_PER_SECOND,      /* that a cookie lasts longer */
    PINCER_TICKS = 2 * TICKS_PER_SECOND, /* likewise */
    PINCER_TILES = 7,
};

static bool take_bonus(Game *game)
{
    if (game->teamwork.bonus_dots < DOTS_PER_BONUS)
        return false;
    game->teamwork.bonus_dots -= DOTS_PER_BONUS;
    return true;
}

typedef struct {
    Point from, to;
    int maker; /* of its two players, the one who turned last */
} Link;

enum { MAX_LINKS = MAX_PLAYERS * (MAX_PLAYERS - 1) / 2 };

static int list_links(const Game *game, Link links[MAX_LINKS])
{
    const Player *players = game->players;
    Point tiles[MAX_PLAYERS];
    int count = 0;
    for (int b = 0; b < MAX_PLAYERS; b++) {
        tiles[b] = game_player_tile(game, b);
        for (int a = 0; a < b && player_is_standing(&players[b]); a++) {
            if (!player_is_standing(&players[a]) || !link_spans(&game->grid, tiles[a], tiles[b]))
                continue;
            int maker = players[a].steering.run.units <= players[b].steering.run.units ? a : b;
            links[count++] = (Link){tiles[a], tiles[b], maker};
        }
    }
    return count;
}

void team_moves_link(const Step *step)
{
    Game *game = step->game;
    Teamwork *teamwork = &game->teamwork;
    if (teamwork->link_ticks > 0) {
        teamwork->link_ticks--;
        return;
    }
    Link links[MAX_LINKS];
    int count = list_links(game, links);
    for (const Link *link = links; link < links + count; link++) {
        for (Ghost *ghost = game->ghosts; ghost < game->ghosts + game->ghost_count; ghost++) {
            Point tile = body_tile(&ghost->body, &game->grid);
            if (ghost_contact(ghost) != CONTACT_DEADLY || !link_covers(link->from, link->to, tile))
                continue;
            ghost_notify(step, ghost, GHOST_IS_STUNNED);
            teamwork->link_ticks = game->rules.link_ticks;
            teamwork->stuns++;
            prizes_award(step, EVENT_LINK, link->maker, tile, take_bonus(game) ? LINK_POINTS : 0);
        }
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
    return NOBODY;
}

void team_moves_judge_meal(const Step *step, int eater, const Ghost *ghost, int points)
{
    Game *game = step->game;
    Teamwork *teamwork = &game->teamwork;
    Point tile = body_tile(&ghost->body, &game->grid);
    int partner = find_pincer_partner(step, eater, tile);
    if (partner != NOBODY) {
        prizes_award(step, EVENT_PINCER, partner, tile, 2 * points);
        game->power_ticks += PINCER_TICKS;
        teamwork->pincers++;
    }
    if (teamwork->last_eater != NOBODY && teamwork->last_eater != eater) {
        prizes_award(step, EVENT_RELAY, eater, tile, points / 2);
        game->power_ticks += RELAY_TICKS;
        teamwork->relays++;
    }
    teamwork->last_eater = eater;
}

int team_moves_pay_rescue(Game *game)
{
    return take_bonus(game) ? RESCUE_POINTS : 0;
}
