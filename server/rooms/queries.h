/* Answers to `query`: one reply, and the session ends. */
#pragma once

#include "server/rooms/table/room_table.h"

/* Lists the rooms that this query may see. If `query` is NULL, it lists those for a search on the
 * network. The caller frees `rooms`. */
RoomList queries_list_rooms(const RoomTable *table, const Greeting *query);
void queries_send_rooms(Session *session, const RoomTable *table, const Greeting *query);
void queries_send_status(Session *session, const RoomTable *table);
/* `page` is NULL if the scores could not be read. */
void queries_send_scores(Session *session, const ScoreList *page);
