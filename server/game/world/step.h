/* What the parts of the rules share during one step. */
#pragma once

#include "server/game/world/state.h"

typedef struct {
    Game *game;
    Search *search;
    GameEvents *events;
} Step;

/* The list overflows only if dozens of ghosts are eaten in one tick. Eaten dots, which a client
 * must be told of, are added before any ghost, so they are never the ones left out. */
static inline void step_add(const Step *step, GameEvent event)
{
    if (step->events->count < MAX_GAME_EVENTS)
        step->events->items[step->events->count++] = event;
}

static inline void step_add_event(const Step *step, GameEventKind kind, int player_id, Point tile,
                                  int points)
{
    step_add(step, (GameEvent){kind, player_id, tile, points, NOBODY});
}

/* Ends a level, or the game. */
static inline void game_stop_play(Game *game, GamePhase phase)
{
    game->phase = phase;
    game->phase_ticks = phase == GAME_CLEARED ? CLEARED_TICKS : 0;
    game->power_ticks = game->fruit_ticks = 0;
}
