/* The ghosts' state machine. Each state is a constant table of facts and hooks (ghost_states.c).
 * It only names the next state; ghost.c alone applies it. */
#pragma once

#include "server/game/world/step.h"

typedef enum {
    GHOST_HEARS_COOKIE,
    GHOST_HEARS_COOKIE_END,
    GHOST_IS_TOUCHED,
    GHOST_IS_STUNNED,
    /* Only a boss minds these. */
    GHOST_HEARS_TIME_UP,
    GHOST_IS_EXPOSED,
    GHOST_IS_PINNED,
    GHOST_IS_HURT,
    GHOST_IS_BEATEN,
    GHOST_EVENT_COUNT,
} GhostEvent;

enum { MAX_ROUTE_TILES = 64 };

/* Where a ghost means to go, from the next tile centre that it reaches. */
typedef struct {
    Point target;
    int length; /* 0 for no route; a longer one is cut short */
    Point tiles[MAX_ROUTE_TILES];
} Route;

/* The state to change to, and why. */
typedef struct {
    GhostStateId state;
    TransitionReason reason;
} NextState;

#define STAY ((NextState){0}) /* No hook or event gives reason 0, which is a new level. */

/* Any hook may be NULL. With no `steer`, the ghost stands still. */
typedef struct {
    GhostPace pace;
    bool slowed_by_tunnels;
    bool is_confined; /* it is not yet loose in the maze */
    int wait_ticks;   /* that it begins with */
    int fight_ticks;  /* that a boss stays in it; 0 if `enter` works that out */
    void (*enter)(const Step *step, Ghost *ghost);
    NextState (*update)(const Step *step, Ghost *ghost);
    /* Called at each tile centre. DIR_NONE stays there. It changes nothing, so it can also be asked
     * ahead of time. */
    Direction (*steer)(const Step *step, const Ghost *ghost, Point tile);
    void (*route)(const Step *step, const Ghost *ghost, Route *route);
    NextState on[GHOST_EVENT_COUNT]; /* where each event leads; one that is left out is ignored */
} GhostState;

extern const GhostState ghost_states[];

/* These two hooks of the chase state find the way by A*, in chase.c. */
Direction chase_steer(const Step *step, const Ghost *ghost, Point tile);
void chase_route(const Step *step, const Ghost *ghost, Route *route);

/* These serve a boss's states, from boss_moves.c. */
Direction boss_steer(const Step *step, const Ghost *ghost, Point tile);
bool boss_has_prey(const Game *game, const Ghost *ghost);
int boss_prey(const Game *game, const Ghost *ghost);
/* Fixes the blasts of the next strike. */
void boss_aim(Game *game);

static inline Contact ghost_contact(const Ghost *ghost)
{
    return ghost_state_facts[ghost->state].contact;
}

/* Puts every ghost on its start, for a new level. */
void ghosts_place(const Step *step);
void ghost_tick(const Step *step, Ghost *ghost);
void ghost_notify(const Step *step, Ghost *ghost, GhostEvent event);
void ghosts_notify(const Step *step, GhostEvent event);

/* Runs the search that the ghost will run, for the overlay. It changes nothing in the game. */
void ghost_route(Game *game, Search *search, int id, Route *route);

/* Clients extrapolate a ghost from these: its speed in the next tick, and the way that it would now
 * take at its next junction, or DIR_NONE if that is far off or straight on. */
int ghost_speed_percent(const Game *game, const Ghost *ghost);
Direction ghost_next_turn(Game *game, Search *search, int id);
