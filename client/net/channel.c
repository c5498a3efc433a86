#include "client/net/channel.h"

#include <stdlib.h>

#include "client/net/pins.h"
#include "common/base/alloc.h"
#include "common/base/text.h"
#include "protocol/tls.h"

typedef enum {
    CHANNEL_DIALING,
    CHANNEL_AWAITING_REPLY, /* the server has yet to send a byte */
    CHANNEL_SHAKING_HANDS,
    CHANNEL_CHECKING, /* the handshake waits until the pin has been checked */
    CHANNEL_OPEN,
    CHANNEL_LOST,
    CHANNEL_CLOSED, /* while it was referenced, so release frees it */
} ChannelStage;

struct Channel {
    ChannelStage stage;
    const StreamEvents *events;
    void *owner;
    Address address;
    char route[ROUTE_SIZE];
    uv_loop_t *loop;
    bool remembers;
    int references;
    Stream *stream;
    TlsContext *context;
    Tls *tls;
    char pin[PIN_SIZE];
    Buffer wire, plain;
};

static int (*dial_own_server)(void);

void channel_dial_with(int (*dial)(void))
{
    dial_own_server = dial;
}

static void channel_free(Channel *channel)
{
    tls_free(channel->tls);
    tls_context_free(channel->context);
    buffer_free(&channel->wire);
    buffer_free(&channel->plain);
    free(channel);
}

static void lose(Channel *channel, const char *sentence)
{
    if (channel->stage >= CHANNEL_LOST)
        return;
    channel->stage = CHANNEL_LOST;
    channel->events->lost(channel->owner, sentence);
}

static void lose_in_handshake(Channel *channel, const char *what_it_did)
{
    lose(channel,
         phrase_format("%s %s", address_endpoint(&channel->address).text, what_it_did).text);
}

static void on_connected(void *self)
{
    Channel *channel = self;
    channel->stage = CHANNEL_AWAITING_REPLY;
    channel->context = tls_client_context();
    channel->tls = tls_connect(channel->context, channel->route, &channel->wire);
    stream_send(channel->stream, &channel->wire);
}

static void on_lost(void *self, const char *sentence)
{
    Channel *channel = self;
    if (channel->stage == CHANNEL_AWAITING_REPLY || channel->stage == CHANNEL_SHAKING_HANDS)
        lose_in_handshake(channel, "hung up before it said who it is. It may be full, have too "
                                   "many connections from you, or be a proxy whose servers are "
                                   "down: try again shortly.");
    else
        lose(channel, sentence);
}

/* An event's handler may close the channel, and so may its owner while the pin is checked. */
static void release(Channel *channel)
{
    if (--channel->references == 0 && channel->stage == CHANNEL_CLOSED)
        channel_free(channel);
}

static void pass_on(Channel *channel)
{
    if (channel->stage < CHANNEL_LOST && channel->stage != CHANNEL_CHECKING)
        stream_send(channel->stream, &channel->wire);
    if (channel->stage == CHANNEL_OPEN && channel->plain.length > 0) {
        channel->events->received(channel->owner, channel->plain.bytes, channel->plain.length);
        buffer_clear(&channel->plain);
    }
}

static void on_verdict(void *self, const char *refusal)
{
    Channel *channel = self;
    if (refusal) {
        lose(channel, refusal);
    } else if (channel->stage == CHANNEL_CHECKING) {
        channel->stage = CHANNEL_OPEN;
        channel->events->connected(channel->owner);
        pass_on(channel);
    }
    release(channel);
}

static void check_server(Channel *channel)
{
    tls_server_pin(channel->tls, channel->pin);
    bool remembers = channel->remembers && !stream_is_loopback(channel->stream);
    channel->stage = CHANNEL_CHECKING;
    channel->references++;
    pins_check(channel->loop, &channel->address, channel->pin, remembers, on_verdict, channel);
}

static void decrypt(Channel *channel, const char *bytes, size_t length)
{
    TlsStatus status = tls_receive(channel->tls, bytes, length, &channel->plain, &channel->wire);
    if (channel->stage == CHANNEL_SHAKING_HANDS && tls_is_ready(channel->tls))
        check_server(channel);
    pass_on(channel);
    if (status == TLS_OPEN)
        return;
    if (channel->stage == CHANNEL_SHAKING_HANDS)
        lose_in_handshake(channel, "is not a pacmates server: it does not speak TLS 1.3.");
    else
        lose(channel, "The connection to the server was lost.");
}

static void on_received(void *self, const char *bytes, size_t length)
{
    Channel *channel = self;
    if (channel->stage == CHANNEL_LOST)
        return;
    /* Release 1.0.0 takes the handshake for a bad line, and says so in plain JSON. */
    if (channel->stage == CHANNEL_AWAITING_REPLY && bytes[0] == '{') {
        lose_in_handshake(channel, "does not encrypt, so nothing was sent to it. It seems to run "
                                   "pacmates 1.0.0: ask its host to upgrade.");
        return;
    }
    if (channel->stage == CHANNEL_AWAITING_REPLY)
        channel->stage = CHANNEL_SHAKING_HANDS;
    channel->references++;
    decrypt(channel, bytes, length);
    release(channel);
}

Channel *channel_open(uv_loop_t *loop, const Address *address, const char *route, bool remembers,
                      const StreamEvents *events, void *owner)
{
    static const StreamEvents stream_events = {on_connected, on_received, on_lost};
    Channel *channel = alloc_zeroed(1, sizeof *channel);
    *channel = (Channel){.events = events,
                         .owner = owner,
                         .loop = loop,
                         .address = *address,
                         .remembers = remembers};
    TEXT_COPY(channel->route, route);
    channel->stream = dial_own_server ? stream_adopt(loop, dial_own_server(), events, owner)
                                      : stream_open(loop, address, &stream_events, channel);
    return channel;
}

const char *channel_pin(const Channel *channel)
{
    return channel->pin;
}

void channel_send(Channel *channel, Buffer *bytes)
{
    if (dial_own_server)
        stream_send(channel->stream, bytes);
    if (channel->stage != CHANNEL_OPEN)
        return;
    stream_send(channel->stream, &channel->wire);
    if (channel->wire.length > 0)
        return;
    tls_send(channel->tls, bytes->bytes, bytes->length, &channel->wire);
    buffer_clear(bytes);
    stream_send(channel->stream, &channel->wire);
}

void channel_close(Channel *channel)
{
    if (!channel)
        return;
    stream_close(channel->stream);
    channel->stage = CHANNEL_CLOSED;
    if (channel->references == 0)
        channel_free(channel);
}
