#include "client/model/sync/feed.h"

#include <limits.h>

#include "protocol/dead_reckoning.h"

/* A later server may well stay quiet for longer than ours. */
enum { LONGEST_GAP_TICKS = 5 * TICKS_PER_SECOND };

bool feed_has_courses(const RoomState *room_state)
{
    const WireState *state = &room_state->snapshot.state;
    return room_state_has_room(room_state) && phase_is_ticking(room_state->snapshot.phase) &&
           room_state->welcome.unit == UNITS_PER_TILE && state->dining_speed > 0 &&
           state->tick < INT_MAX - LONGEST_GAP_TICKS;
}

bool feed_can_take(const RoomState *room_state, const Delta *delta)
{
    int gap = delta->tick - room_state->snapshot.state.tick;
    return feed_has_courses(room_state) && gap > 0 && gap <= LONGEST_GAP_TICKS;
}

bool feed_next_tick(const RoomState *room_state, const ServerMessage *message, ServerMessage *tick)
{
    bool is_news = message->type == SERVER_DELTA;
    if ((!is_news && message->type != SERVER_SNAPSHOT) || !feed_has_courses(room_state))
        return false;
    int gap = (is_news ? message->delta.tick : message->snapshot.state.tick) -
              room_state->snapshot.state.tick;
    /* A snapshot tells its own tick. After a longer gap than news leaves, lines were missed. */
    if (is_news ? gap < 1 : gap < 2 || gap > DELTA_EVERY_TICKS)
        return false;
    tick->type = SERVER_TICK;
    tick->tick = room_state->snapshot.state;
    if (gap == 1)
        dead_reckoning_apply_delta(&tick->tick, &room_state->snapshot.maze, &message->delta);
    else
        dead_reckoning_extrapolate(&tick->tick, &room_state->snapshot.maze);
    return true;
}
