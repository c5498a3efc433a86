/* Sends a room's lines to its sessions. Each line is encoded once, however many read it. */
#pragma once

#include "server/rooms/state/room.h"

#define STORAGE_NOTICE "The server can't save just now, so scores and this game may be lost."

/* One line of state to each session that keeps up: a tick, a delta if there is one, or a
 * snapshot where one is needed. */
void broadcast_state(Room *room, const GameEvents *events);
/* Tells the sessions what has changed: at the next tick, or now if the room is not ticking and the
 * limits allow it. */
void broadcast_changes(Room *room);
/* Sends a snapshot now, if this session needs one. */
void broadcast_catch_up(Session *session);
void broadcast_plans_to(Session *session);

void broadcast_message(Room *room, const ServerMessage *message);
void broadcast_bots_words(Room *room);
void broadcast_notice(Room *room, const char *sentence);
void broadcast_heartbeat_if_due(Room *room);
