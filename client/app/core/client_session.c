#include "client/app/core/client_session.h"

#include "common/base/text.h"

static int64_t loop_ms(const ClientSession *session)
{
    return (int64_t)uv_now(session->loop);
}

void client_session_start(ClientSession *session, uv_loop_t *loop, const SessionConfig *terms,
                          Greeting greeting)
{
    *session = (ClientSession){.terms = *terms, .loop = loop};
    TEXT_COPY(session->name, greeting.name);
    TEXT_COPY(greeting.key, terms->address.key);
    TEXT_COPY(greeting.room, address_room(&terms->address));
    uv_update_time(loop);
    client_init(&session->client, &greeting, loop_ms(session));
}

static void on_connected(void *self, const char *pin)
{
    ClientSession *session = self;
    const SessionConfig *terms = &session->terms;
    if (session->client.connection != CONNECTION_DIALING) /* the player left in the same moment */
        return;
    TEXT_COPY(session->terms.address.pin, pin); /* a reconnect must meet the same server */
    session->owes_hello = true;
    /* A seat is looked up by the pin that the server has proved, so its token goes to no other. */
    if (!session->seat && terms->remembers_seat && !client_only_watches(&session->client))
        session->seat = seat_keeper_start(session->loop, pin, address_room(&terms->address),
                                          session->name, terms->takes_any_name);
}

static void greet(ClientSession *session)
{
    if (session->owes_hello && session->client.connection == CONNECTION_DIALING)
        client_connected(&session->client, loop_ms(session));
    session->owes_hello = false;
}

static void on_received(void *self, const char *bytes, size_t length)
{
    ClientSession *session = self;
    greet(session); /* a server that refuses us does not wait for the hello */
    client_receive(&session->client, bytes, length, loop_ms(session));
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
    session->owes_hello = false;
}

static void hang_up_if_asked(ClientSession *session)
{
    if (session->client.connection == CONNECTION_WAITING ||
        session->client.connection == CONNECTION_ENDED)
        hang_up(session);
}

int64_t client_session_advance(ClientSession *session, bool may_dial, int64_t now_ms)
{
    static const ChannelEvents events = {on_connected, on_received, on_lost};
    Client *client = &session->client;
    if (seat_keeper_follow(session->seat, client, now_ms))
        greet(session);
    hang_up_if_asked(session); /* client_advance may go straight on to dial again */
    int64_t next_ms = client_advance(client, now_ms);
    hang_up_if_asked(session);
    if (session->channel)
        channel_send(session->channel, &client->outbox);
    else if (client->connection == CONNECTION_DIALING && may_dial)
        session->channel = channel_open(session->loop, &session->terms.address,
                                        session->terms.remembers_pin, &events, session);
    return next_ms;
}

void client_session_end(ClientSession *session)
{
    hang_up(session);
    seat_keeper_follow(session->seat, &session->client, loop_ms(session));
    seat_keeper_end(session->seat);
    client_free(&session->client);
}
