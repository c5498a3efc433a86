#include "client/model/sync/feed.h"

#include <limits.h>

#include "protocol/dead_reckoning.h"

/* A later release of the server may leave longer gaps between deltas than this one. */
enum { LONGEST_GAP_TICKS = 5 * TICKS_PER_SECOND };

bool feed_can_extrapolate(const RoomState *room)
{
    const WireState *state = &room->snapshot.state;
    return room_state_has_room(room) && phase_is_ticking(room->snapshot.phase) &&
           room->welcome.unit == UNITS_PER_TILE && state->dining_speed > 0 &&
           state->tick < INT_MAX - LONGEST_GAP_TICKS;
}

bool feed_can_take(const RoomState *room, const Delta *delta)
{
    int gap = delta->tick - room->snapshot.state.tick;
    return feed_can_extrapolate(room) && gap > 0 && gap <= LONGEST_GAP_TICKS;
}

bool feed_next_tick(const RoomState *room, const ServerMessage *message, ServerMessage *tick)
{
    bool is_delta = message->type == SERVER_DELTA;
    if ((!is_delta && message->type != SERVER_SNAPSHOT) || !feed_can_extrapolate(room))
        return false;
    int gap =
        (is_delta ? message->delta.tick : message->snapshot.state.tick) - room->snapshot.state.tick;
    /* A snapshot brings its own tick. A gap longer than deltas leave means that lines were missed.
     */
    if (is_delta ? gap < 1 : gap < 2 || gap > DELTA_EVERY_TICKS)
        return false;
    tick->type = SERVER_TICK;
    tick->tick = room->snapshot.state;
    if (gap == 1)
        dead_reckoning_apply_delta(&tick->tick, &room->snapshot.maze, &message->delta);
    else
        dead_reckoning_extrapolate(&tick->tick, &room->snapshot.maze);
    return true;
}
