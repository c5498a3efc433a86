#include "client/app/core/client_session.h"

#include <stdlib.h>
#include <string.h>

#include "client/files/disk_queue.h"
#include "client/files/seat_file.h"
#include "common/base/alloc.h"
#include "common/base/text.h"
#include "protocol/room_names.h"

enum { TOUCH_GAP_MS = 60 * 60 * 1000 };

/* Keeps a client's token and its seat's file in step, by way of the disk queue. It outlives the
 * session until its last job has run. */
struct SeatKeeper {
    SeatFile file; /* only jobs change it */
    bool is_claimed;
    char token[SECRET_SIZE]; /* as the file will have it */
    int64_t fresh_until_ms;  /* 0 until the client has been handed the token that was found */
};

typedef struct {
    SeatKeeper *keeper;
    char pin[PIN_SIZE], room[ROOM_SIZE], name[NAME_SIZE], token[SECRET_SIZE];
    bool any_name;
} SeatJob;

static void claim_seat(void *self)
{
    SeatJob *job = self;
    seat_file_claim(&job->keeper->file, job->pin, job->room, job->name, job->any_name);
}

static void on_seat_claimed(void *self)
{
    ((SeatJob *)self)->keeper->is_claimed = true;
}

static void keep_seat(void *self)
{
    SeatJob *job = self;
    seat_file_keep(&job->keeper->file, job->room, job->token);
}

static void release_seat(void *self)
{
    const SeatJob *job = self;
    seat_file_release(&job->keeper->file);
    free(job->keeper);
}

/* Hands the client the token that was found, and from then on stores the client's. */
static void follow_seat(ClientSession *session, int64_t now_ms)
{
    SeatKeeper *keeper = session->seat;
    Client *client = &session->client;
    if (!keeper || !keeper->is_claimed)
        return;
    if (!keeper->fresh_until_ms && !client->token[0])
        TEXT_COPY(client->token, keeper->file.record.token);
    const char *token = client->greeting.spectator ? "" : client->token;
    if (strcmp(token, keeper->token) == 0 && now_ms < keeper->fresh_until_ms)
        return;
    SeatJob job = {.keeper = keeper};
    TEXT_COPY(job.room, client->greeting.room);
    TEXT_COPY(job.token, token);
    TEXT_COPY(keeper->token, token);
    keeper->fresh_until_ms = now_ms + TOUCH_GAP_MS;
    disk_queue_add(session->loop, keep_seat, NULL, &job, sizeof job);
}

static int64_t loop_ms(const ClientSession *session)
{
    return (int64_t)uv_now(session->loop);
}

void client_session_start(ClientSession *session, uv_loop_t *loop, const SessionConfig *config,
                          Greeting greeting)
{
    *session = (ClientSession){.config = *config, .loop = loop};
    TEXT_COPY(greeting.key, config->address.key);
    TEXT_COPY(greeting.room, config->address.room);
    if (greeting.is_private) { /* a random route spreads such rooms over a proxy's servers */
        uint16_t number = 0;
        uv_random(NULL, NULL, &number, sizeof number, 0, NULL);
        snprintf(greeting.route, ROUTE_SIZE, "%03x", number & 0xfffU);
    }
    uv_update_time(loop);
    client_init(&session->client, &greeting, loop_ms(session));
}

/* A seat is looked up by the pin that the server has proved, so its token goes to no other. A room
 * that is yet to be opened has none. */
static void look_for_seat(ClientSession *session)
{
    const SessionConfig *config = &session->config;
    const Greeting *greeting = &session->client.greeting;
    if (session->seat || !config->remembers_seat || greeting->spectator || greeting->is_private)
        return;
    session->seat = alloc_zeroed(1, sizeof(SeatKeeper));
    SeatJob job = {.keeper = session->seat, .any_name = config->takes_any_name};
    TEXT_COPY(job.pin, config->address.pin);
    TEXT_COPY(job.name, greeting->name);
    if (!room_name_of_key(greeting->key, job.room))
        TEXT_COPY(job.room, greeting->room);
    disk_queue_add(session->loop, claim_seat, on_seat_claimed, &job, sizeof job);
}

static void on_connected(void *self, const char *pin)
{
    ClientSession *session = self;
    if (session->client.connection != CONNECTION_DIALING) /* the player left in the same moment */
        return;
    TEXT_COPY(session->config.address.pin, pin); /* a reconnect must meet the same server */
    session->hello_pending = true;
    look_for_seat(session);
}

static void greet(ClientSession *session)
{
    if (session->hello_pending && session->client.connection == CONNECTION_DIALING)
        client_connected(&session->client, loop_ms(session));
    session->hello_pending = false;
}

static void on_received(void *self, const char *bytes, size_t length)
{
    ClientSession *session = self;
    greet(session); /* a server that refuses us does not wait for the hello */
    client_receive(&session->client, bytes, length, loop_ms(session));
    Address *address = &session->config.address;
    const Greeting *greeting = &session->client.greeting;
    TEXT_COPY(address->key, greeting->key);
    TEXT_COPY(address->room, address_is_private(address) ? "" : greeting->room);
    look_for_seat(session);
}

static void on_lost(void *self, const char *sentence)
{
    ClientSession *session = self;
    client_disconnected(&session->client, sentence, loop_ms(session));
}

static void hang_up(ClientSession *session)
{
    stream_close(session->stream);
    session->stream = NULL;
    session->hello_pending = false;
}

static void hang_up_if_asked(ClientSession *session)
{
    if (session->client.connection == CONNECTION_WAITING ||
        session->client.connection == CONNECTION_ENDED)
        hang_up(session);
}

static Stream *dial(ClientSession *session)
{
    static const ChannelEvents events = {on_connected, on_received, on_lost, NULL};
    const Greeting *greeting = &session->client.greeting;
    char route[ROUTE_SIZE];
    room_route(greeting->room, greeting->key, route);
    return stream_open(session->loop, &session->config.address,
                       greeting->is_private ? greeting->route : route,
                       session->config.remembers_pin, &events, session);
}

int64_t client_session_advance(ClientSession *session, bool may_dial, int64_t now_ms)
{
    Client *client = &session->client;
    if (session->stream && stream_is_poor(session->stream))
        client_note_poor_connection(client, now_ms);
    follow_seat(session, now_ms);
    if (!session->seat || session->seat->is_claimed)
        greet(session);
    hang_up_if_asked(session); /* client_advance may go straight on to dial again */
    int64_t next_ms = client_advance(client, now_ms);
    hang_up_if_asked(session);
    if (session->is_cut_off && client->connection != CONNECTION_LEAVING)
        return next_ms;
    if (session->stream)
        stream_send(session->stream, &client->outbox, client_has_key_to_send(client));
    else if (client->connection == CONNECTION_DIALING && may_dial)
        session->stream = dial(session);
    return next_ms;
}

void client_session_end(ClientSession *session)
{
    hang_up(session);
    follow_seat(session, loop_ms(session));
    SeatJob job = {.keeper = session->seat};
    if (job.keeper) /* the file is left for a later run */
        disk_queue_add(session->loop, release_seat, NULL, &job, sizeof job);
    client_free(&session->client);
}
