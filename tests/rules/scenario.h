/* A game on a small drawn maze, for tests to stage a situation in. */
#pragma once

#include "common/base/array.h"
#include "server/game/game.h"
#include "server/game/ghosts/ghost.h"
#include "tests/support/check.h"

typedef struct {
    Game game;
    Search *search;
    GameEvents events; /* of the last tick */
    GameInput tick;    /* the next */
} Scenario;

/* One scenario lives at a time: starting another, or the end of the group, frees it. Play has
 * begun, and every ghost stays in the box until it is put somewhere. */
Scenario *stage(const char *drawing, int players);
Scenario *stage_mode(const char *drawing, int players, ModeId mode);
Scenario *stage_maze(Maze maze, int players, GameSetup setup);
int strike_stage(void **cmocka_state);

void run(Scenario *scenario, int ticks);
/* An input other than a tick, about player `id` or, for the next level, on the same board. */
void apply(Scenario *scenario, GameInputKind kind, int id);
void press(Scenario *scenario, int id, Direction dir);
void put_player(Scenario *scenario, int id, int x, int y);
void put_ghost(Scenario *scenario, int id, int x, int y, Direction dir, GhostStateId state);
/* Every player has moved before, and so can take part in a move. It stops if a wall is beside it.
 */
void stand_ready(Scenario *scenario);
/* The same, and for the next tick every link and pincer has been held for long enough. */
void arm_moves(Scenario *scenario);
Point player_tile(const Scenario *scenario, int id);
Point ghost_tile(const Scenario *scenario, int id);

/* Runs until the condition holds, and fails if that takes longer than `limit` ticks. */
#define RUN_UNTIL(scenario, condition, limit)                                                      \
    for (int ticks_run = 0; !(condition); ticks_run++) {                                           \
        if (ticks_run == (limit))                                                                  \
            fail_msg("not within %d ticks: %s", limit, #condition);                                \
        run(scenario, 1);                                                                          \
    }

#define assert_tile(tile, column, row)                                                             \
    do {                                                                                           \
        assert_int_equal((tile).x, column);                                                        \
        assert_int_equal((tile).y, row);                                                           \
    } while (0)
