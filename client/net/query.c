#include "client/net/query.h"

#include <string.h>

#include "client/model/address/address_finder.h"
#include "common/base/alloc.h"
#include "common/base/text.h"
#include "protocol/room_names.h"

enum { QUERY_LIMIT_MS = 10000, MAX_PAGES = 4000 };

static const ServerMessageType reply_types[] = {
    [QUERY_ROOMS] = SERVER_ROOMS, [QUERY_SCORES] = SERVER_SCORES, [QUERY_STATUS] = SERVER_STATUS};

static void ask(Query *query);

static void stop(Query *query, const char *failure)
{
    TEXT_COPY(query->problem.text, failure);
    channel_close(query->channel);
    query->channel = NULL;
}

static void on_connected(void *self, const char *pin)
{
    Query *query = self;
    /* The next page must come from the same server. */
    TEXT_COPY(query->address.pin, pin);
    Buffer question = {0};
    client_message_encode(&(ClientMessage){.type = CLIENT_QUERY, .greeting = query->greeting},
                          &question);
    channel_send(query->channel, &question);
    buffer_free(&question);
}

static void take_scores(Query *query, const ScoreList *page)
{
    ScoreList *all = &query->reply.scores;
    if (page->count > 0) {
        all->scores = alloc_resize(all->scores, (all->count + page->count) * sizeof(ScoreEntry));
        memcpy(all->scores + all->count, page->scores, page->count * sizeof(ScoreEntry));
        all->count += page->count;
    }
    if (!page->more) {
        score_list_sort(all);
        stop(query, "");
    } else if (++query->greeting.page == MAX_PAGES) {
        stop(query, "The server's scores have no end.");
    } else {
        ask(query);
    }
}

/* An unlisted room, or one behind a proxy, shows only to a query that names it. */
static bool guess_room(Query *query)
{
    char room[ROOM_SIZE];
    while (query->address.room_text[0] && query->guesses < ROOM_GUESSES) {
        if (address_room_guess(&query->address, query->guesses++, room)) {
            TEXT_COPY(query->address.room, room);
            query->greeting.unlisted = true;
            return true;
        }
    }
    return false;
}

static bool has_room(const Query *query, const RoomList *list)
{
    Address address = query->address;
    return address_room_settle(&address, list, &(Problem){0});
}

/* Returns whether the line was the answer or a failure, after which no more are read. */
static bool take_line(Query *query, Line line)
{
    ServerMessage message;
    if (!server_message_decode(line, &message, &(Problem){0})) {
        stop(query, "The server's reply can't be understood.");
        return true;
    }
    bool wanted = message.type == query->reply.type;
    if (wanted && message.type == SERVER_ROOMS && !has_room(query, &message.rooms) &&
        guess_room(query)) {
        server_message_release(&message);
        ask(query);
        return true;
    }
    if (wanted && message.type != SERVER_SCORES) {
        query->reply = message;
        stop(query, "");
        return true;
    }
    bool failed = message.type == SERVER_ERROR;
    if (wanted)
        take_scores(query, &message.scores);
    else if (failed)
        stop(query, message.error.message);
    server_message_release(&message);
    return wanted || failed;
}

static void on_received(void *self, const char *bytes, size_t length)
{
    Query *query = self;
    line_reader_feed(&query->reader, bytes, length);
    Line line;
    LineStatus status;
    while ((status = line_reader_next(&query->reader, &line)) == LINE_READY)
        if (take_line(query, line))
            return;
    if (status == LINE_TOO_LONG)
        stop(query, "The server's reply can't be understood.");
}

static void on_lost(void *self, const char *sentence)
{
    stop(self, sentence);
}

/* A server answers one question on each connection. */
static void ask(Query *query)
{
    static const ChannelEvents events = {on_connected, on_received, on_lost, NULL};
    channel_close(query->channel);
    line_reader_free(&query->reader);
    TEXT_COPY(query->greeting.room, query->address.room);
    char route[ROUTE_SIZE];
    room_route(query->address.room, query->address.key, route);
    query->channel =
        channel_open(query->loop, &query->address, route, query->remembers, &events, query);
    channel_limit(query->channel, QUERY_LIMIT_MS);
}

void query_start(Query *query, uv_loop_t *loop, const Address *address, bool remembers,
                 QueryTopic topic)
{
    *query = (Query){.reply.type = reply_types[topic],
                     .loop = loop,
                     .address = *address,
                     .remembers = remembers,
                     .greeting = {.protocol = PROTOCOL_VERSION, .topic = topic},
                     .reader.max_line_bytes = MAX_SERVER_LINE_BYTES};
    TEXT_COPY(query->greeting.key, address->key);
    guess_room(query);
    ask(query);
}

void query_close(Query *query)
{
    if (!query->loop)
        return;
    channel_close(query->channel);
    line_reader_free(&query->reader);
    server_message_release(&query->reply);
    *query = (Query){0};
}
