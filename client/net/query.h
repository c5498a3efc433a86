/* Asks a server one question: its rooms, scores or status. */
#pragma once

#include "client/net/channel.h"
#include "common/base/problem.h"
#include "protocol/client_message.h"
#include "protocol/server_message.h"

typedef struct Query Query;

/* `remembers` is as for channel_open. The scores' pages all come as one reply, sorted. For an
 * address with a `room_text`, the rooms include the one that it names, if that is open. */
Query *query_start(uv_loop_t *loop, const Address *address, bool remembers, QueryTopic topic);
bool query_is_done(const Query *query);
/* Once it is done, this closes it and hands over the reply, for the caller to release. */
bool query_finish(Query *query, ServerMessage *reply, Problem *problem);
/* Frees it, and abandons the question if it is not done. NULL is fine. */
void query_close(Query *query);
