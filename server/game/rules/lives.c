#include "server/game/rules/lives.h"

#include "common/base/numbers.h"
#include "server/game/rules/player.h"
#include "server/game/rules/team.h"

/* With nobody left to revive them, the downed only wait long enough to see what happened. */
enum { WIPE_TICKS = TICKS_PER_SECOND };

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
    game->lives -= game->lives > 0;
    game->stage.lost_life = true;
    step_add_event(step, EVENT_LIFE_LOST, id, body_tile(&game->players[id].body, &game->grid), 0);
}

/* With no life left a player stays down, and a teammate can still revive it. */
static void wait_for_rescue(const Step *step, int id)
{
    Game *game = step->game;
    if (game->players[id].timer_ticks > 0) {
        game->players[id].timer_ticks--;
    } else if (game_has_spare_life(game)) {
        spend_life(step, id);
        for (int other = 0; other < MAX_PLAYERS; other++)
            if (other == id || team_passed_on_fall(game, other))
                come_back(game, other);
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
    if (!game_has_spare_life(game)) {
        game_stop_play(game, GAME_OVER);
        return;
    }
    spend_life(step, fallen);
    for (int id = 0; id < MAX_PLAYERS; id++)
        if (game->players[id].state == PLAYER_DOWN)
            come_back(game, id);
}

void lives_spend(const Step *step)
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
