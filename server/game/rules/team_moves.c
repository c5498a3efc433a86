/* The moves that take two. None can be farmed for points: a pincer and a relay need a ghost eaten
 * on a cookie, and a link or a rescue pays only after the team has eaten some more dots. */
#include "server/game/rules/teamwork.h"

#include "common/grid/link.h"
#include "server/game/ghosts/ghost.h"
#include "server/game/ghosts/senses.h"
#include "server/game/rules/prizes.h"

enum {
    BONUS_POINTS = 500,
    RELAY_TICKS = TICKS_PER_SECOND,      /* that a cookie lasts longer */
    PINCER_TICKS = 2 * TICKS_PER_SECOND, /* likewise */
};

int team_moves_take_bonus(Game *game)
{
    if (game->teamwork.bonus_dots < DOTS_PER_BONUS)
        return 0;
    game->teamwork.bonus_dots -= DOTS_PER_BONUS;
    return BONUS_POINTS;
}

static Movers movers_of(const Game *game)
{
    Movers movers;
    for (int id = 0; id < MAX_PLAYERS; id++)
        movers.bodies[id] = player_can_team_up(&game->players[id]) ? &game->players[id].body : NULL;
    return movers;
}

/* The same sides as pincer_measure gives, from the players' distance fields instead of a flood
 * round each ghost in each tick. */
static void note_holds(const Step *step, const Movers *movers, const uint16_t *const *fields,
                       Point tile, bool holds[MAX_PAIRS])
{
    const Game *game = step->game;
    Jaw jaws[MAX_PLAYERS];
    for (int id = 0; id < MAX_PLAYERS; id++) {
        int steps = fields[id] ? fields[id][grid_index(&game->grid, tile)] : STEPS_FAR;
        jaws[id].sides = steps > PINCER_TILES ? 0
                         : steps > 0          ? 1U << board_downhill(game->board, fields[id], tile)
                                     : pincer_sides_on_tile(&game->grid, movers->bodies[id]);
    }
    pincer_note_holds(jaws, holds);
}

void team_moves_arm(const Step *step)
{
    Game *game = step->game;
    Movers movers = movers_of(game);
    bool holds[MAX_PAIRS] = {false};
    bool hunts = (game->power_ticks > 0 || game_boss_is_exposed(game)) &&
                 game_has_taught(game, GOAL_PINCERS);
    const uint16_t *fields[MAX_PLAYERS];
    for (int id = 0; id < MAX_PLAYERS; id++)
        fields[id] = hunts && movers.bodies[id] ? senses_field(step, id, PINCER_TILES) : NULL;
    for (const Ghost *ghost = game->ghosts; hunts && ghost < game->ghosts + game->ghost_count;
         ghost++)
        if (contact_can_be_cornered(ghost_contact(ghost)))
            note_holds(step, &movers, fields, body_tile(&ghost->body, &game->grid), holds);
    bool charged = game->teamwork.link_ticks == 0 && game_has_taught(game, GOAL_STUNS);
    arming_tick(&game->teamwork.arming, &game->grid, &movers, charged, holds);
}

bool team_moves_is_linked(const Game *game, int a, int b)
{
    return game->teamwork.arming.link_ticks[pair_of(a, b)] == LINK_ARMING_TICKS &&
           player_can_team_up(&game->players[a]) && player_can_team_up(&game->players[b]) &&
           link_spans(&game->grid, game_player_tile(game, a), game_player_tile(game, b));
}

static void stun_between(const Step *step, int a, int b)
{
    Game *game = step->game;
    Point from = game_player_tile(game, a), to = game_player_tile(game, b);
    for (Ghost *ghost = game->ghosts; ghost < game->ghosts + game->ghost_count; ghost++) {
        Point tile = body_tile(&ghost->body, &game->grid);
        if (ghost_contact(ghost) != CONTACT_DEADLY || ghost_state_is_boss(ghost->state) ||
            !link_covers(from, to, tile))
            continue;
        ghost_notify(step, ghost, GHOST_IS_STUNNED);
        game->teamwork.link_ticks = game->rules.link_ticks;
        game->teamwork.moves[GOAL_STUNS]++;
        prizes_share(step, (GameEvent){EVENT_LINK, a, tile, team_moves_take_bonus(game), b});
    }
}

void team_moves_link(const Step *step)
{
    Game *game = step->game;
    game->teamwork.link_ticks -= game->teamwork.link_ticks > 0;
    EACH_PAIR (a, b)
        if (team_moves_is_linked(game, a, b))
            stun_between(step, a, b);
}

int team_moves_pincer_partner(const Game *game, int id, Point tile)
{
    Movers movers = movers_of(game);
    Jaw jaws[MAX_PLAYERS];
    if (!pincer_measure(&game->grid, &movers, tile, jaws))
        return NOBODY;
    for (int mate = 0; mate < MAX_PLAYERS; mate++)
        if (pincer_holds(&jaws[id], &jaws[mate]) &&
            game->teamwork.arming.pincer_ticks[pair_of(id, mate)] == PINCER_ARMING_TICKS)
            return mate;
    return NOBODY;
}

void team_moves_judge_meal(const Step *step, int eater, const Ghost *ghost, int points)
{
    Game *game = step->game;
    Teamwork *teamwork = &game->teamwork;
    Point tile = body_tile(&ghost->body, &game->grid);
    int partner = team_moves_pincer_partner(game, eater, tile);
    if (partner != NOBODY) {
        prizes_share(step, (GameEvent){EVENT_PINCER, partner, tile, 3 * points, eater});
        game->power_ticks += PINCER_TICKS;
        teamwork->moves[GOAL_PINCERS]++;
    }
    if (game_has_taught(game, GOAL_RELAYS) && teamwork->last_eater != NOBODY &&
        teamwork->last_eater != eater) {
        prizes_award(step, EVENT_RELAY, eater, tile, points / 2);
        game->power_ticks += RELAY_TICKS;
        teamwork->moves[GOAL_RELAYS]++;
    }
    teamwork->last_eater = eater;
}
