/* Answers to `query`: one reply, and the session ends. */
#pragma once

#include "server/rooms/hub_state.h"

/* Lists the rooms that this query may see. If `query` is NULL, it lists those for a search on the
 * network. The caller frees `rooms`. */
RoomList queries_list_rooms(const Hub *hub, const Greeting *query);
ServerStatus queries_status(const Hub *hub);
/* A query for scores waits for the store's reply, which goes to queries_send_scores. */
void queries_answer(Session *session, const Greeting *query);
void queries_send_scores(Hub *hub, const StoreReply *page);
