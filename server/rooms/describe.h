/* The one place where the game's state becomes the protocol's messages. */
#pragma once

#include "server/rooms/room.h"

Phase describe_phase(const Room *room);

/* Each appends one line. */
void describe_tick(const Room *room, const GameEvents *events, Buffer *out);
void describe_snapshot(const Room *room, const GameEvents *events, Buffer *out);
void describe_plans(Room *room, Buffer *out);

void describe_summary(const Room *room, RoomSummary *summary);
