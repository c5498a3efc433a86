#include "client/net/query.h"

#include <stdlib.h>

#include "common/base/alloc.h"
#include "common/base/text.h"

enum { QUERY_LIMIT_MS = 10000 };

struct Query {
    Channel *channel; /* NULL once it is done */
    uv_timer_t timer;
    LineReader reader;
    Buffer question;
    ServerMessageType wanted;
    ServerMessage reply;
    Problem problem;
};

static void finish(Query *query, const char *failure)
{
    TEXT_COPY(query->problem.text, failure);
    channel_close(query->channel);
    query->channel = NULL;
    uv_timer_stop(&query->timer);
}

static void on_connected(void *self)
{
    Query *query = self;
    channel_send(query->channel, &query->question);
}

static void on_received(void *self, const char *bytes, size_t length)
{
    Query *query = self;
    line_reader_feed(&query->reader, bytes, length);
    while (query->channel) {
        Line line;
        Problem fault;
        LineStatus status = line_reader_next(&query->reader, &line);
        if (status == LINE_INCOMPLETE)
            return;
        server_message_release(&query->reply);
        if (status == LINE_TOO_LONG || !server_message_decode(line, &query->reply, &fault))
            finish(query, "The server's reply can't be understood.");
        else if (query->reply.type == SERVER_ERROR)
            finish(query, query->reply.error.message);
        else if (query->reply.type == query->wanted)
            finish(query, "");
    }
}

static void on_lost(void *self, const char *sentence)
{
    finish(self, sentence);
}

static void on_too_slow(uv_timer_t *timer)
{
    finish(timer->data, "The server does not answer.");
}

Query *query_start(uv_loop_t *loop, const Address *address, QueryTopic topic)
{
    static const ChannelEvents events = {on_connected, on_received, on_lost};
    static const ServerMessageType replies[] = {[QUERY_ROOMS] = SERVER_ROOMS,
                                                [QUERY_SCORES] = SERVER_SCORES,
                                                [QUERY_STATUS] = SERVER_STATUS};
    Query *query = alloc_zeroed(1, sizeof *query);
    query->reader.max_line_bytes = MAX_SERVER_LINE_BYTES;
    query->wanted = replies[topic];
    ClientMessage message = {.type = CLIENT_QUERY,
                             .greeting = {.protocol = PROTOCOL_VERSION, .topic = topic}};
    TEXT_COPY(message.greeting.key, address->key);
    TEXT_COPY(message.greeting.room, address->room);
    client_message_encode(&message, &query->question);
    query->channel = channel_open(loop, address, &events, query);
    uv_timer_init(loop, &query->timer);
    query->timer.data = query;
    uv_timer_start(&query->timer, on_too_slow, QUERY_LIMIT_MS, 0);
    return query;
}

bool query_is_done(const Query *query)
{
    return !query->channel;
}

ServerMessage *query_reply(Query *query, Problem *problem)
{
    *problem = query->problem;
    return problem->text[0] ? NULL : &query->reply;
}

static void on_closed(uv_handle_t *timer)
{
    free(timer->data);
}

void query_close(Query *query)
{
    if (!query)
        return;
    channel_close(query->channel);
    line_reader_free(&query->reader);
    buffer_free(&query->question);
    server_message_release(&query->reply);
    uv_close((uv_handle_t *)&query->timer, on_closed);
}
