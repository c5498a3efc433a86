/* What touches lead to: eaten ghosts, downed players, revives, lost lives and the end. */
#include "common/base/numbers.h"
#include "server/game/ghost.h"
#include "server/game/step.h"

/* With nobody left to revive them, the downed only wait long enough to see what happened. */
enum { WIPE_TICKS = TICKS_PER_SECOND };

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
    prizes_award(step, EVENT_GHOST, eater, body_tile(&ghost->body, &game->grid),
                 FIRST_GHOST_POINTS << game->ghosts_on_cookie);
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
        step_report(step, EVENT_CAUGHT, id, body_tile(&player->body, &game->grid), 0);
    }
}

/* All eating comes before all catching, so the ghosts' order decides nothing. */
void fates_meet_ghosts(const Step *step)
{
    Game *game = step->game;
    for (int id = 0; id < game->ghost_count; id++)
        if (ghost_contact(&game->ghosts[id]) == CONTACT_EDIBLE)
            eat_ghost(step, &game->ghosts[id]);
    for (int id = 0; id < game->ghost_count; id++)
        if (ghost_contact(&game->ghosts[id]) == CONTACT_DEADLY)
            catch_players(step, &game->ghosts[id]);
}

void fates_revive(const Step *step)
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
        prizes_award(step, EVENT_REVIVE, revivers[id], tile, 0);
    }
}

/* One whose connection has only just dropped may well be back in time. */
static bool could_revive(const Player *player)
{
    return player->state != PLAYER_ABSENT && player->state != PLAYER_DOWN &&
           player->away_ticks < REVIVE_TICKS;
}

static void come_back(Game *game, int id)
{
    player_place(&game->players[id], board_player_start(game->board, id), PLAYER_SAFE);
}

static void spend_life(const Step *step, int id)
{
    Game *game = step->game;
    game->lives--;
    step_report(step, EVENT_LIFE_LOST, id, body_tile(&game->players[id].body, &game->grid), 0);
}

/* With no life left a player stays down, and a teammate can still revive it. */
static void wait_for_rescue(const Step *step, int id)
{
    Game *game = step->game;
    if (game->players[id].timer_ticks > 0) {
        game->players[id].timer_ticks--;
    } else if (game->lives > 0) {
        spend_life(step, id);
        come_back(game, id);
    }
}

/* Everybody is down at once. That costs one life, however many they are. */
static void wait_out_wipe(const Step *step)
{
    Game *game = step->game;
    int fallen = NO_PLAYER;
    bool waiting = false;
    for (int id = 0; id < MAX_PLAYERS; id++) {
        Player *player = &game->players[id];
        if (!player_needs_reviving(player))
            continue;
        fallen = id;
        waiting |= player->timer_ticks > 0;
        player->timer_ticks = clamp_int(player->timer_ticks, 1, WIPE_TICKS) - 1;
    }
    if (fallen == NO_PLAYER || waiting)
        return;
    if (game->lives == 0) {
        game->phase = GAME_OVER;
        game->power_ticks = game->fruit_ticks = 0;
        return;
    }
    spend_life(step, fallen);
    for (int id = 0; id < MAX_PLAYERS; id++)
        if (game->players[id].state == PLAYER_DOWN)
            come_back(game, id);
}

void fates_spend_lives(const Step *step)
{
    const Game *game = step->game;
    bool rescue_possible = false;
    for (int id = 0; id < MAX_PLAYERS; id++)
        rescue_possible |= could_revive(&game->players[id]);
    if (!rescue_possible) {
        wait_out_wipe(step);
        return;
    }
    for (int id = 0; id < MAX_PLAYERS; id++)
        if (player_needs_reviving(&game->players[id]))
            wait_for_rescue(step, id);
}
