/* When a power-up appears, and what each one does for the team. */
#include "server/game/rules/teamwork.h"

#include "server/game/ghosts/ghost.h"
#include "server/game/rules/player.h"

enum {
    ITEM_TICKS = 12 * TICKS_PER_SECOND,
    PLACES_TRIED = 32,
    SHIELD_TICKS = 5 * TICKS_PER_SECOND,
    MEDIC_WAIT_TICKS = TICKS_PER_SECOND / 2, /* long enough to see the fall */
};

static void freeze_effect(const Step *step)
{
    ghosts_notify(step, GHOST_IS_STUNNED);
}

static void shield_effect(const Step *step)
{
    for (Player *player = step->game->players; player < step->game->players + MAX_PLAYERS;
         player++) {
        if (!player_is_standing(player))
            continue;
        player->state = PLAYER_SAFE;
        player->timer_ticks = max_int(player->timer_ticks, SHIELD_TICKS);
    }
}

static void medic_effect(const Step *step)
{
    Game *game = step->game;
    bool needed = false;
    for (int id = 0; id < MAX_PLAYERS; id++)
        needed |= player_needs_reviving(&game->players[id]) &&
                  game->players[id].timer_ticks <= REVIVE_TICKS - MEDIC_WAIT_TICKS;
    for (int id = 0; id < MAX_PLAYERS && needed; id++) {
        Player *player = &game->players[id];
        if (!player_needs_reviving(player))
            continue;
        player_place(player, game_player_tile(game, id), PLAYER_SAFE);
        step_add_event(step, EVENT_REVIVE, id, game_player_tile(game, id), 0);
        game->teamwork.effect_ticks[ITEM_MEDIC] = 0;
    }
}

static void boost_effect(const Step *step)
{
    (void)step; /* game_player_percent reads its timer. */
}

/* An effect runs once if its power-up acts at once, and otherwise in every tick while it lasts. */
#define EFFECT(id, word, ...) word##_effect,
static void (*const effects[])(const Step *step) = {ITEMS(EFFECT)};

/* On bare floor that the players can get to. If none is found now, the next tick tries again. */
static void offer_item(Game *game)
{
    Teamwork *teamwork = &game->teamwork;
    for (int tries = 0; tries < PLACES_TRIED; tries++) {
        int index = rng_below(&game->rng, grid_area(&game->grid));
        if (game->grid.tiles[index] != TILE_FLOOR || game->board->steps_outside[index] != 0)
            continue;
        teamwork->item = (Item)rng_below(&game->rng, ITEM_COUNT);
        teamwork->item_tile = grid_point(&game->grid, index);
        teamwork->item_ticks = ITEM_TICKS;
        teamwork->item_dots = 0;
        return;
    }
}

static void let_item_be_taken(const Step *step)
{
    Game *game = step->game;
    Teamwork *teamwork = &game->teamwork;
    for (int id = 0; id < MAX_PLAYERS && teamwork->item_ticks > 0; id++) {
        if (!player_is_standing(&game->players[id]) ||
            !game_player_touches(game, id, body_at(teamwork->item_tile, DIR_UP)))
            continue;
        teamwork->item_ticks = 0;
        step_add_event(step, item_event(teamwork->item), id, teamwork->item_tile, 0);
        int seconds = item_facts[teamwork->item].seconds;
        if (seconds == ACTS_AT_ONCE)
            effects[teamwork->item](step);
        else if (seconds == KEPT_UNTIL_USED)
            teamwork->effect_ticks[teamwork->item] = 1;
        else /* The extra tick is the one that power_ups_tick is about to count. */
            teamwork->effect_ticks[teamwork->item] = seconds * TICKS_PER_SECOND + 1;
    }
}

void power_ups_tick(const Step *step)
{
    Teamwork *teamwork = &step->game->teamwork;
    teamwork->item_ticks -= teamwork->item_ticks > 0;
    int due_dots = step->game->rules.dots_per_item;
    if (teamwork->item_ticks == 0 && due_dots > 0 && teamwork->item_dots >= due_dots)
        offer_item(step->game);
    let_item_be_taken(step);
    for (Item item = 0; item < ITEM_COUNT; item++) {
        int *ticks = &teamwork->effect_ticks[item];
        if (*ticks > 0 && (item_facts[item].seconds == KEPT_UNTIL_USED || --*ticks > 0))
            effects[item](step);
    }
}
