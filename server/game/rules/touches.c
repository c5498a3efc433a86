#include "server/game/rules/touches.h"

#include "common/base/numbers.h"
#include "server/game/ghosts/ghost.h"
#include "server/game/rules/player.h"
#include "server/game/rules/prizes.h"
#include "server/game/rules/team.h"
#include "server/game/rules/teamwork.h"

/* With nobody left to revive them, the downed only wait long enough to see what happened. */
enum { WIPE_TICKS = TICKS_PER_SECOND };

/* The nearest of the standing players that touch `body`, or NOBODY. */
static int nearest_toucher(const Game *game, const Body *body)
{
    int nearest = NOBODY;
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
    if (eater == NOBODY)
        return;
    int points = FIRST_GHOST_POINTS << game->ghosts_on_cookie;
    prizes_award(step, EVENT_GHOST, eater, body_tile(&ghost->body, &game->grid), points);
    if (game_mode(game)->teamwork)
        team_moves_judge_meal(step, eater, ghost, points);
    game->ghosts_on_cookie = min_int(game->ghosts_on_cookie + 1, MAX_GHOST_DOUBLINGS);
    game->players[eater].stats.ghosts++;
    ghost_notify(step, ghost, GHOST_IS_TOUCHED);
}

void touches_catch(const Step *step, int id)
{
    Player *player = &step->game->players[id];
    if (!player_is_prey(player))
        return;
    player->state = PLAYER_DOWN;
    player->timer_ticks = REVIVE_TICKS;
    step_add_event(step, EVENT_CAUGHT, id, game_player_tile(step->game, id), 0);
}

/* All eating comes before all catching, so the ghosts' order decides nothing. */
static void meet_ghosts(const Step *step)
{
    Game *game = step->game;
    for (int id = 0; id < game->ghost_count; id++)
        if (ghost_contact(&game->ghosts[id]) == CONTACT_EDIBLE)
            eat_ghost(step, &game->ghosts[id]);
    for (int id = 0; id < game->ghost_count; id++)
        for (int seat = 0; seat < MAX_PLAYERS && ghost_contact(&game->ghosts[id]) == CONTACT_DEADLY;
             seat++)
            if (game_player_touches(game, seat, game->ghosts[id].body))
                touches_catch(step, seat);
}

static void revive(const Step *step)
{
    Game *game = step->game;
    int revivers[MAX_PLAYERS];
    for (int id = 0; id < MAX_PLAYERS; id++)
        revivers[id] = player_needs_reviving(&game->players[id])
                           ? nearest_toucher(game, &game->players[id].body)
                           : NOBODY;
    for (int id = 0; id < MAX_PLAYERS; id++) {
        if (revivers[id] == NOBODY)
            continue;
        Point tile = game_player_tile(game, id);
        player_place(&game->players[id], tile, PLAYER_SAFE);
        game->players[id].timer_ticks = game->rules.revived_ticks;
        game->players[revivers[id]].stats.revives++;
        prizes_award(step, EVENT_REVIVE, revivers[id], tile,
                     game_mode(game)->teamwork ? team_moves_take_bonus(game) : 0);
    }
}

static void come_back(Game *game, int id)
{
    player_place(&game->players[id], board_player_start(game->board, id), PLAYER_SAFE);
}

static void spend_life(const Step *step, int id, Point tile)
{
    Game *game = step->game;
    game->lives -= game->lives > 0;
    game->stage.lost_life = true;
    step_add_event(step, EVENT_LIFE_LOST, id, tile, 0);
}

/* With no life left a player stays down, and a teammate can still revive it. */
static void wait_for_rescue(const Step *step, int id)
{
    Game *game = step->game;
    if (game->players[id].timer_ticks > 0) {
        game->players[id].timer_ticks--;
    } else if (game_has_spare_life(game)) {
        spend_life(step, id, game_player_tile(game, id));
        for (int other = 0; other < MAX_PLAYERS; other++)
            if (other == id || team_passed_on_fall(game, other))
                come_back(game, other);
    }
}

/* Everybody is down at once. That costs one life, however many they are. */
static void wait_out_wipe(const Step *step)
{
    Game *game = step->game;
    int fallen = 0;
    bool waiting = false;
    for (int id = 0; id < MAX_PLAYERS; id++) {
        Player *player = &game->players[id];
        if (!player_needs_reviving(player))
            continue;
        fallen = id;
        waiting |= player->timer_ticks > 0;
        player->timer_ticks = clamp_int(player->timer_ticks, 1, WIPE_TICKS) - 1;
    }
    if (waiting)
        return;
    if (!game_has_spare_life(game)) {
        game_stop_play(game, GAME_OVER);
        return;
    }
    spend_life(step, fallen, game_player_tile(game, fallen));
    for (int id = 0; id < MAX_PLAYERS; id++)
        if (!game->players[id].away)
            game->owed_falls[id] = (OwedFall){0};
    for (int id = 0; id < MAX_PLAYERS; id++)
        if (game->players[id].state == PLAYER_DOWN)
            come_back(game, id);
}

/* Leaving does not stop the clock of a fall. That of a player who is only away waits for it. */
static void wait_for_owed_fall(const Step *step, int id)
{
    Game *game = step->game;
    OwedFall *fall = &game->owed_falls[id];
    if (game->tick >= fall->until_tick || game->players[id].away)
        return;
    if (fall->timer_ticks > 0) {
        fall->timer_ticks--;
    } else if (game_has_spare_life(game)) {
        spend_life(step, id, fall->tile);
        *fall = (OwedFall){0};
    }
}

static void spend_lives(const Step *step)
{
    if (team_is_wiped_out(step->game)) {
        wait_out_wipe(step);
        return;
    }
    for (int id = 0; id < MAX_PLAYERS; id++) {
        wait_for_owed_fall(step, id);
        if (player_needs_reviving(&step->game->players[id]))
            wait_for_rescue(step, id);
    }
}

void touches_tick(const Step *step)
{
    meet_ghosts(step);
    revive(step);
    spend_lives(step);
}
