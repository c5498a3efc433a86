/* The client of release 2.0.0 has the journey's stages built in. It would give most of today's the
 * wrong name, lesson and stars, and it ends on any above its last. */
#pragma once

#include "server/rooms/state/room.h"

/* All of these are true for any other client. */
bool old_client_can_choose(const Session *session, const RoomSettings *settings);
bool old_client_can_follow(const Session *session, const Room *room);

/* Both say that it needs an upgrade. The second ends the session. */
void old_client_refuse(Session *session);
void old_client_turn_away(Session *session);
/* Turns out those who can no longer follow, and frees their seats. Call it before the room's state
 * is sent. Returns whether there were any. */
bool old_clients_turn_out(Room *room);
