#include "protocol/dead_reckoning.h"

#include <limits.h>
#include <string.h>

static void set_body(WireActor *actor, const Body *body)
{
    actor->x = body->x;
    actor->y = body->y;
    actor->dir = body->dir;
    actor->effort = body->effort;
}

typedef struct {
    Body body;
    const Grid *maze;
    int dining_speed;
    WireState *state; /* where its meals are listed, or NULL */
} PlayerMover;

static bool is_eaten(const WireState *state, Point tile)
{
    for (int i = 0; i < state->eaten_count; i++)
        if (point_equal(state->eaten[i], tile))
            return true;
    return false;
}

/* Two players who reach one dot together both slow down for it. That keeps each one's course
 * independent of the others', and the server's next delta corrects it. */
static void eat(void *context, Point tile)
{
    PlayerMover *mover = context;
    WireState *state = mover->state;
    if (!tile_is_food(grid_at(mover->maze, tile)))
        return;
    motion_pay_for_meal(&mover->body, grid_at(mover->maze, tile), mover->dining_speed);
    if (state && state->eaten_count < MAX_EATEN_PER_TICK && !is_eaten(state, tile))
        state->eaten[state->eaten_count++] = tile;
}

static void extrapolate_player(WireActor *player, const Grid *maze, int dining_speed,
                               WireState *state)
{
    if (player->down_ticks > 1)
        player->down_ticks--;
    if (player->speed == 0)
        return;
    if (player->safe_ticks > 0 && --player->safe_ticks == 0)
        player->state = WIRE_ALIVE;
    PlayerMover mover = {course_body(player), maze, dining_speed, state};
    Steering steering = {player->running, player->wanted, .run.units = player->run_units};
    if (body_at_centre(&mover.body))
        eat(&mover, body_tile(&mover.body, maze));
    motion_run(&mover.body, &steering, maze, player->speed, eat, &mover);
    set_body(player, &mover.body);
    player->running = steering.running;
    player->wanted = steering.wanted;
    player->run_units = min_int(steering.run.units, MAX_PLAY_SIDE_TILES * UNITS_PER_TILE);
}

typedef struct {
    Body body;
    WireActor *ghost;
    const Grid *maze;
} GhostMover;

/* A ghost follows its corridor. At a junction it takes the way that the server has named, or else
 * goes straight on, or else waits for a delta. */
static Direction follow_course(void *context, Point tile)
{
    const GhostMover *mover = context;
    WireActor *ghost = mover->ghost;
    Direction ways[DIRECTION_COUNT];
    int count = motion_ways_on(mover->maze, tile, mover->body.dir,
                               ghost_state_facts[ghost->state].passes_doors, ways);
    if (count <= 1)
        return count ? ways[0] : DIR_NONE;
    Direction way = ghost->wanted == DIR_NONE ? mover->body.dir : ghost->wanted;
    ghost->wanted = DIR_NONE;
    for (int i = 0; i < count; i++)
        if (ways[i] == way)
            return way;
    return DIR_NONE;
}

static void extrapolate_ghost(WireActor *ghost, const Grid *maze)
{
    GhostMover mover = {course_body(ghost), ghost, maze};
    motion_glide(&mover.body, maze, ghost->speed, follow_course, &mover);
    set_body(ghost, &mover.body);
}

static void extrapolate_actor(WireActor *actor, bool is_ghost, const WireState *before,
                              const Grid *maze, WireState *eaten_in)
{
    if (before->timer_ticks > 0) /* nothing moves in a countdown */
        return;
    if (is_ghost)
        extrapolate_ghost(actor, maze);
    else
        extrapolate_player(actor, maze, before->dining_speed, eaten_in);
}

/* In the short form of a change, the actor makes for `dir` during the tick, and wants its next turn
 * from the tick's end on. */
static void extrapolate_turning(WireActor *actor, const Change *change, const WireState *before,
                                const Grid *maze, WireState *eaten_in)
{
    bool is_ghost = change->actor >= FIRST_GHOST_ACTOR;
    actor->wanted = change->course.dir;
    extrapolate_actor(actor, is_ghost, before, maze, eaten_in);
    actor->wanted = change->course.wanted;
    actor->key_number = change->course.key_number;
}

static void take_whole_course(WireActor *actor, const WireActor *course)
{
    Body body = course_body(course);
    bool runs_on = actor->dir == course->dir && course->running;
    int run_units = runs_on ? actor->run_units : body_units_past_centre(&body);
    int id = actor->id;
    *actor = *course;
    actor->id = id;
    actor->run_units = run_units;
}

static void apply_to(WireActor *actor, int number, WireState *state, const Grid *maze,
                     const Delta *delta)
{
    const Change *change = NULL;
    for (int i = 0; i < delta->change_count; i++)
        if (delta->changes[i].actor == number)
            change = &delta->changes[i];
    if (change && change->whole)
        take_whole_course(actor, &change->course);
    else if (change)
        extrapolate_turning(actor, change, state, maze, state);
    else
        extrapolate_actor(actor, number >= FIRST_GHOST_ACTOR, state, maze, state);
}

static void run_timers(WireState *state)
{
    if (state->timer_ticks > 0) {
        state->timer_ticks--;
        return;
    }
    state->hunted_ticks -= state->hunted_ticks > 0;
    state->team.link_ticks -= state->team.link_ticks > 0;
    state->team.clock_ticks -= state->team.clock_ticks > 0;
    state->team.par_ticks -= state->team.par_ticks > 0;
    state->team.boss.exposed_ticks -= state->team.boss.exposed_ticks > 0;
    state->team.crown.carry_ticks -= state->team.crown.carry_ticks > 0;
}

static void arm_moves(WireState *state, const Grid *maze)
{
    Body bodies[MAX_PLAYERS];
    Movers movers = {0};
    for (const WireActor *it = state->players; it < state->players + state->player_count; it++) {
        bodies[it->id] = course_body(it);
        movers.bodies[it->id] = it->speed > 0 && it->running ? &bodies[it->id] : NULL;
    }
    bool holds[MAX_PAIRS] = {false};
    for (int i = 0; i < state->ghost_count && !state->team.no_pincer; i++) {
        Body body = course_body(&state->ghosts[i]);
        Jaw jaws[MAX_PLAYERS];
        if (contact_can_be_cornered(ghost_state_facts[state->ghosts[i].state].contact) &&
            pincer_measure(maze, &movers, body_tile(&body, maze), jaws))
            pincer_note_holds(jaws, holds);
    }
    bool charged = state->team.link_ticks == 0 && !state->team.no_link;
    arming_tick(&state->team.arming, maze, &movers, charged, holds);
}

/* Any other points come with an event, and so with a line that has the score. */
static void score_dots(WireState *state, const Grid *maze)
{
    int64_t points = (int64_t)DOT_POINTS * max_int(state->team.multiplier, 1);
    for (int i = 0; i < state->eaten_count; i++)
        if (grid_contains(maze, state->eaten[i]) && grid_at(maze, state->eaten[i]) == TILE_DOT)
            state->score = (int)min_int64(state->score + points, INT_MAX);
}

void dead_reckoning_apply_delta(WireState *state, const Grid *maze, const Delta *delta)
{
    state->eaten_count = 0;
    for (int i = 0; i < state->player_count; i++)
        apply_to(&state->players[i], state->players[i].id, state, maze, delta);
    for (int i = 0; i < state->ghost_count; i++)
        apply_to(&state->ghosts[i], FIRST_GHOST_ACTOR + state->ghosts[i].id, state, maze, delta);
    bool plays = state->timer_ticks == 0;
    state->tick++;
    run_timers(state);

    const WireState *told = &delta->state;
    state->event_count = told->event_count;
    memcpy(state->events, told->events, told->event_count * sizeof(GameEvent));
    if (delta->has_eaten) {
        state->eaten_count = told->eaten_count;
        memcpy(state->eaten, told->eaten, told->eaten_count * sizeof(Point));
    }
    if (delta->has_score)
        state->score = told->score;
    else
        score_dots(state, maze);
    if (delta->has_power)
        state->hunted_ticks = told->hunted_ticks;
    if (told->team.present) {
        state->team = told->team;
        state->dining_speed = told->dining_speed;
    } else if (state->team.present && plays) {
        arm_moves(state, maze);
    }
    if (delta->has_fruit) {
        state->fruit = told->fruit;
        state->fruit_points = told->fruit_points;
    }
}

void dead_reckoning_extrapolate(WireState *state, const Grid *maze)
{
    static const Delta none;
    dead_reckoning_apply_delta(state, maze, &none);
}

void dead_reckoning_remove_eaten(const WireState *state, Grid *maze)
{
    for (int i = 0; i < state->eaten_count; i++)
        grid_set(maze, state->eaten[i], TILE_FLOOR);
}

static void store_state(Baseline *baseline, const WireState *state)
{
    buffer_clear(&baseline->state);
    buffer_append(&baseline->state, (const char *)state,
                  offsetof(WireState, ghosts) + state->ghost_count * sizeof(WireActor));
}

/* It leaves out what was eaten and the events, which the next tick replaces. */
static void load_state(const Baseline *baseline, WireState *state)
{
    memcpy(state, baseline->state.bytes, baseline->state.length);
}

void baseline_reset(Baseline *baseline, const WireState *state, const Grid *maze)
{
    grid_free(&baseline->maze);
    baseline->maze = grid_copy(maze);
    store_state(baseline, state);
    baseline->line_tick = baseline->score_tick = state->tick;
    baseline->sent_score = state->score;
}

void baseline_free(Baseline *baseline)
{
    buffer_free(&baseline->state);
    grid_free(&baseline->maze);
}

/* Compares only the fields that a `tick` line would show. */
static bool looks_same(const WireActor *a, const WireActor *b)
{
    return a->x == b->x && a->y == b->y && a->dir == b->dir && a->state == b->state &&
           a->down_ticks == b->down_ticks;
}

static bool is_same_course(const WireActor *a, const WireActor *b)
{
    return looks_same(a, b) && a->speed == b->speed && a->effort == b->effort &&
           a->wanted == b->wanted && a->running == b->running && a->safe_ticks == b->safe_ticks;
}

static bool ate_same(const WireState *a, const WireState *b)
{
    return a->eaten_count == b->eaten_count &&
           memcmp(a->eaten, b->eaten, a->eaten_count * sizeof(Point)) == 0;
}

static bool is_same_team(const WireState *state, const WireState *truth)
{
    const WireTeam *a = &state->team;
    const WireTeam *b = &truth->team;
    return a->gates_open == b->gates_open && memcmp(a->active, b->active, sizeof a->active) == 0 &&
           a->link_ticks == b->link_ticks && a->clock_ticks == b->clock_ticks &&
           a->par_ticks == b->par_ticks && a->goal_left == b->goal_left &&
           memcmp(&a->arming, &b->arming, sizeof a->arming) == 0 && a->dark == b->dark &&
           memcmp(&a->boss, &b->boss, sizeof a->boss) == 0 &&
           memcmp(&a->crown, &b->crown, sizeof a->crown) == 0 && a->multiplier == b->multiplier &&
           a->item == b->item && point_equal(a->item_tile, b->item_tile) &&
           state->dining_speed == truth->dining_speed;
}

/* A turn that is only wanted, and the score, wait for the next line. */
bool baseline_advance_if_right(Baseline *baseline, const WireState *truth)
{
    if (truth->event_count > 0 || truth->tick - baseline->line_tick >= DELTA_EVERY_TICKS)
        return false;
    WireState next;
    load_state(baseline, &next);
    dead_reckoning_extrapolate(&next, &baseline->maze);
    bool foreseen = next.hunted_ticks == truth->hunted_ticks && ate_same(&next, truth) &&
                    next.fruit_points == truth->fruit_points && is_same_team(&next, truth);
    for (int i = 0; foreseen && i < next.player_count; i++)
        foreseen = looks_same(&next.players[i], &truth->players[i]);
    for (int i = 0; foreseen && i < next.ghost_count; i++)
        foreseen = looks_same(&next.ghosts[i], &truth->ghosts[i]);
    if (!foreseen)
        return false;
    store_state(baseline, &next);
    dead_reckoning_remove_eaten(truth, &baseline->maze);
    return true;
}

/* Sends no change if that is right, or else the short form, or else the whole course. */
static void note_change(const WireState *state, const Grid *maze, const WireActor *before,
                        const WireActor *truth, int number, Delta *delta)
{
    WireActor guess = *before;
    extrapolate_actor(&guess, number >= FIRST_GHOST_ACTOR, state, maze, NULL);
    if (is_same_course(&guess, truth))
        return;
    Change *change = &delta->changes[delta->change_count++];
    *change = (Change){number, .course = *truth};
    guess = *before;
    extrapolate_turning(&guess, change, state, maze, NULL);
    change->whole = !is_same_course(&guess, truth);
}

void baseline_compose(Baseline *baseline, const WireState *truth, Delta *delta)
{
    WireState state;
    load_state(baseline, &state);
    delta->tick = baseline->line_tick = truth->tick;
    delta->change_count = 0;
    wire_state_copy(&delta->state, truth);
    delta->has_score = delta->has_power = delta->has_fruit = delta->has_eaten = false;
    delta->state.team.present = false;
    for (int i = 0; i < state.player_count; i++)
        note_change(&state, &baseline->maze, &state.players[i], &truth->players[i],
                    state.players[i].id, delta);
    for (int i = 0; i < state.ghost_count; i++)
        note_change(&state, &baseline->maze, &state.ghosts[i], &truth->ghosts[i],
                    FIRST_GHOST_ACTOR + i, delta);
    dead_reckoning_apply_delta(&state, &baseline->maze, delta);

    delta->has_score = baseline->sent_score != truth->score &&
                       (!truth->team.present || truth->event_count > 0 ||
                        truth->tick - baseline->score_tick >= SCORE_EVERY_TICKS);
    if (delta->has_score) {
        baseline->sent_score = truth->score;
        baseline->score_tick = truth->tick;
    }
    delta->has_power = state.hunted_ticks != truth->hunted_ticks;
    delta->has_fruit = state.fruit_points != truth->fruit_points;
    delta->has_eaten = !ate_same(&state, truth);
    delta->state.team.present = truth->team.present && !is_same_team(&state, truth);
    dead_reckoning_remove_eaten(truth, &baseline->maze);
    if (truth->team.gates_open != state.team.gates_open)
        grid_set_gates(&baseline->maze, truth->team.gates_open);
    store_state(baseline, truth);
}
