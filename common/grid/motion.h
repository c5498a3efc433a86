/* Motion along corridors, one tick at a time. It knows nothing of scores or ghosts, so a client
 * can run it as the server does and get the same positions. */
#pragma once

#include "common/grid/body.h"
#include "common/terms/limits.h"

/* How late a turn may arrive and still be taken. */
enum { LATE_TURN_TICKS = TICKS_PER_SECOND / 5 };

/* A player's key. */
typedef struct {
    Direction dir; /* DIR_NONE for no key */
    int seen_tick; /* the newest tick that the player had seen, or -1 */
} Turn;

#define NO_TURN ((Turn){DIR_NONE, -1})

/* The straight stretch that a player is on, kept so that a late turn can be honoured. */
typedef struct {
    int units;                              /* since it last turned, started or was placed */
    int gain_units;                         /* where on the run it last ate or revived */
    int units_at_tick[LATE_TURN_TICKS + 1]; /* a ring, by tick; 0 for ticks before the run */
} Run;

/* How keys move a player's body. */
typedef struct {
    bool running;     /* false until its first turn */
    Direction wanted; /* kept until the way is open; DIR_NONE for no turn */
    Run run;
} Steering;

#define NO_STEERING ((Steering){.wanted = DIR_NONE})

/* Runs a player's body on, taking the wanted turn where it can. `reached` is called for each tile
 * centre on the way, and may slow the body with motion_pay_for_meal. */
void motion_run(Body *body, Steering *steering, const Grid *grid, int speed_percent,
                void (*reached)(void *context, Point tile), void *context);

/* Call it at the end of each tick. */
void motion_note_tick(Run *run, int tick);
/* Whether a turn comes too late for a junction that the player saw itself at. If so, it gives the
 * body as it was on that junction, and returns how many units ago that was. Otherwise 0. */
int motion_find_missed_junction(const Body *body, const Run *run, const Grid *grid, int tick,
                                Turn turn, Body *junction);

/* Eating holds a player up for a moment, which depends on its ordinary speed. */
void motion_pay_for_meal(Body *body, Tile food, int speed_percent);

/* Moves a body that picks its way at each tile centre. DIR_NONE from `choose` stops it there. */
void motion_glide(Body *body, const Grid *grid, int speed_percent,
                  Direction (*choose)(void *context, Point tile), void *context);

/* Whether a player can step from a tile in a direction. */
bool motion_is_open(const Grid *grid, Point from, Direction dir);
/* The ways on from a tile, less the way back unless that is the only one. Returns their number. */
int motion_ways_on(const Grid *grid, Point from, Direction heading, bool through_doors,
                   Direction ways[DIRECTION_COUNT]);
