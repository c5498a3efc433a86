/* Asks a server one question: its rooms, scores or status. */
#pragma once

#include "client/net/channel.h"
#include "common/base/problem.h"
#include "protocol/client_message.h"
#include "protocol/server_message.h"

/* It must not move while it runs. Zeroed, it is closed. */
typedef struct {
    Channel *channel;    /* NULL once it is done */
    Problem problem;     /* why it has failed, or empty */
    ServerMessage reply; /* the caller may take over its lists */

    /* The rest is private. */
    uv_loop_t *loop;
    Address address;
    bool remembers;
    Greeting greeting;
    int guesses; /* at the room, so far */
    LineReader reader;
} Query;

/* `remembers` is as for channel_open. The scores' pages all come as one reply, sorted. For an
 * address with a `room_text`, the rooms include the one that it names, if that is open. */
void query_start(Query *query, uv_loop_t *loop, const Address *address, bool remembers,
                 QueryTopic topic);
/* Releases the reply, and abandons the question if it is not done. */
void query_close(Query *query);
