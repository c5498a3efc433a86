/* The one place where the game's state becomes the protocol's messages. */
#pragma once

#include "server/rooms/room.h"

Phase report_phase(const Room *room);

/* Each appends one line. */
void report_tick(const Room *room, const GameEvents *events, Buffer *out);
void report_snapshot(const Room *room, const GameEvents *events, Buffer *out);
void report_plans(Room *room, Buffer *out);

void report_summary(const Room *room, RoomSummary *summary);
void report_score(const Room *room, ScoreEntry *entry);
