/* The one place where the game's state becomes the protocol's messages. */
#pragma once

#include "server/rooms/state/room.h"

Phase describe_phase(const Room *room);

/* The state that every feed is made from. */
void describe_state(const Room *room, const GameEvents *events, WireState *state);
/* Adds the ghosts' next turns, which take a search, and which only deltas and snapshots need. */
void describe_ghost_turns(Room *room, WireState *state);

/* Each appends one line. */
void describe_snapshot(const Room *room, const WireState *state, Buffer *out);
void describe_plans(Room *room, Buffer *out);

WireOrder describe_order(const Room *room, int id);
void describe_summary(const Room *room, RoomSummary *summary);
