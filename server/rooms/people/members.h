/* People coming to a room and going: their sessions, their seats, and their players in the game.
 * Callers update the room afterwards. */
#pragma once

#include "server/rooms/state/room.h"

/* A newcomer waits for the second in which somebody who hung up can still be caught. It may be the
 * same person, who must not escape that fall in a new seat. */
int64_t members_admit_after_ms(const Room *room, const Greeting *hello);
/* Gives the session a seat, its old seat or a place to watch from, or else ends it. */
bool members_admit(Room *room, Session *session, const Greeting *hello);
/* Ends the session, and returns true, if a kick still bars it from the room. */
bool members_refuse_if_kicked(const Room *room, Session *session, const Greeting *hello);
/* Takes a session out of its room. Its seat is held. */
void members_detach(Session *session);
/* The same, but its seat is given up. */
void members_leave(Session *session);
/* Takes a session out of its room or away from its door, and logs nothing. */
void members_take_out(Session *session);
/* Ends the session in a seat, if there is one. */
void members_turn_out(Room *room, int id, ErrorCode code, const char *sentence);
/* Frees a seat that has no session. `did` ends the announcement, as in "ann was kicked". */
void members_vacate(Room *room, int id, const char *did);
/* Tells the room and the log. */
void members_announce(Room *room, const char *name, const char *did);

/* Notes that a client has sent something. True if it had been counted as dropped. */
bool members_hear(Session *session);
/* After a tick: true if a client that acks has now been silent long enough to count as dropped. */
bool members_notice_silence(Room *room);

/* Frees the seats that have been held for long enough. */
void members_expire(Room *room);
void members_fill_with_bots(Room *room);
/* Tells the game who is away. Returns whether any person is not. */
bool members_mark_away(Room *room);
/* Its seat takes its address, and keeps a mute that the earlier one had. */
void members_note_address(const Session *session);
