#include "client/app/core/client_session.h"

#include <stdlib.h>
#include <string.h>

#include "client/files/disk_queue.h"
#include "client/files/seat_file.h"
#include "common/base/alloc.h"
#include "common/base/text.h"
#include "protocol/room_names.h"

enum { TOUCH_GAP_MS = 60 * 60 * 1000 };

/* Keeps a client's token and its seat's file in step, by way of the disk queue. */
struct SeatKeeper {
    uv_loop_t *loop;
    enum { SEAT_SEARCHING, SEAT_FOUND, SEAT_FOLLOWED } stage;
    char token[SECRET_SIZE]; /* as the file will have it */
    int64_t fresh_until_ms;
    SeatFile file; /* only jobs touch it */
};

typedef struct {
    SeatKeeper *keeper;
    char pin[PIN_SIZE], room[ROOM_SIZE], name[NAME_SIZE];
    bool any_name;
    char token[SECRET_SIZE];
} SeatJob;

static void claim(void *self)
{
    SeatJob *job = self;
    seat_file_claim(&job->keeper->file, job->pin, job->room, job->name, job->any_name);
    TEXT_COPY(job->token, job->keeper->file.record.token);
}

static void on_claimed(void *self)
{
    const SeatJob *job = self;
    TEXT_COPY(job->keeper->token, job->token);
    job->keeper->stage = SEAT_FOUND;
}

/* Starts to look for a seat, as seat_file_claim does. */
static SeatKeeper *seat_keeper_start(uv_loop_t *loop, const char *pin, const char *room,
                                     const char *name, bool any_name)
{
    SeatJob job = {.keeper = alloc_zeroed(1, sizeof(SeatKeeper)), .any_name = any_name};
    job.keeper->loop = loop;
    TEXT_COPY(job.pin, pin);
    TEXT_COPY(job.room, room);
    TEXT_COPY(job.name, name);
    disk_queue_add(loop, claim, on_claimed, &job, sizeof job);
    return job.keeper;
}

static void keep(void *self)
{
    SeatJob *job = self;
    seat_file_keep(&job->keeper->file, job->room, job->token);
}

/* Hands the client the token that was found, and from then on stores the client's. False while it
 * is still looking. `keeper` may be NULL. */
static bool seat_keeper_follow(SeatKeeper *keeper, Client *client, int64_t now_ms)
{
    if (!keeper || keeper->stage == SEAT_SEARCHING)
        return !keeper;
    if (keeper->stage == SEAT_FOUND && !client->token[0])
        TEXT_COPY(client->token, keeper->token);
    keeper->stage = SEAT_FOLLOWED;
    const char *token = client_only_watches(client) ? "" : client->token;
    if (strcmp(token, keeper->token) != 0 || now_ms >= keeper->fresh_until_ms) {
        SeatJob job = {.keeper = keeper};
        TEXT_COPY(job.room, client_greeting(client)->room);
        TEXT_COPY(job.token, token);
        TEXT_COPY(keeper->token, token);
        keeper->fresh_until_ms = now_ms + TOUCH_GAP_MS;
        disk_queue_add(keeper->loop, keep, NULL, &job, sizeof job);
    }
    return true;
}

static void release(void *self)
{
    const SeatJob *job = self;
    seat_file_release(&job->keeper->file);
}

static void on_released(void *self)
{
    const SeatJob *job = self;
    free(job->keeper);
}

/* Leaves the file for a later run. */
static void seat_keeper_end(SeatKeeper *keeper)
{
    if (keeper)
        disk_queue_add(keeper->loop, release, on_released, &(SeatJob){.keeper = keeper},
                       sizeof(SeatJob));
}

static int64_t loop_ms(const ClientSession *session)
{
    return (int64_t)uv_now(session->loop);
}

void client_session_start(ClientSession *session, uv_loop_t *loop, const SessionConfig *config,
                          Greeting greeting)
{
    *session = (ClientSession){.config = *config, .loop = loop};
    TEXT_COPY(session->name, greeting.name);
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
    const Greeting *greeting = client_greeting(&session->client);
    if (session->seat || !config->remembers_seat || greeting->spectator || greeting->is_private)
        return;
    char room[ROOM_SIZE];
    if (!room_name_of_key(greeting->key, room))
        TEXT_COPY(room, greeting->room);
    session->seat = seat_keeper_start(session->loop, config->address.pin, room, session->name,
                                      config->takes_any_name);
}

static void on_connected(void *self)
{
    ClientSession *session = self;
    const char *pin = channel_pin(session->channel);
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
    const Greeting *greeting = client_greeting(&session->client);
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
    channel_close(session->channel);
    session->channel = NULL;
    session->hello_pending = false;
}

static void hang_up_if_asked(ClientSession *session)
{
    if (session->client.connection == CONNECTION_WAITING ||
        session->client.connection == CONNECTION_ENDED)
        hang_up(session);
}

static void dial(ClientSession *session)
{
    static const StreamEvents events = {on_connected, on_received, on_lost};
    const Greeting *greeting = client_greeting(&session->client);
    char route[ROUTE_SIZE];
    room_route(greeting->room, greeting->key, route);
    session->channel = channel_open(session->loop, &session->config.address,
                                    greeting->is_private ? greeting->route : route,
                                    session->config.remembers_pin, &events, session);
}

int64_t client_session_advance(ClientSession *session, bool may_dial, int64_t now_ms)
{
    Client *client = &session->client;
    if (seat_keeper_follow(session->seat, client, now_ms))
        greet(session);
    hang_up_if_asked(session); /* client_advance may go straight on to dial again */
    int64_t next_ms = client_advance(client, now_ms);
    hang_up_if_asked(session);
    if (session->channel)
        channel_send(session->channel, &client->outbox);
    else if (client->connection == CONNECTION_DIALING && may_dial)
        dial(session);
    return next_ms;
}

void client_session_end(ClientSession *session)
{
    hang_up(session);
    seat_keeper_follow(session->seat, &session->client, loop_ms(session));
    seat_keeper_end(session->seat);
    client_free(&session->client);
}
