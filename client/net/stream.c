#include "client/net/stream.h"

#include <stdlib.h>

#include "client/net/asker.h"
#include "common/base/alloc.h"
#include "common/base/moment.h"
#include "common/base/numbers.h"

enum {
    WATCH_GAP_MS = 250, /* longer than TLS is ever silent in play */
    SUCCESSOR_LIMIT_MS = 4000,
    SUCCESSOR_GAP_MS = 750,
};

struct Stream {
    uv_timer_t timer;
    const ChannelEvents *events;
    void *owner;
    Channel *channel, *successor;
    Asker asker;
    bool is_encrypted; /* a guest's is not, and has no datagrams */
    bool is_resuming;  /* the server has yet to say where the channel's bytes begin */
    int64_t watch_at_ms;
};

static int64_t now_ms(const Stream *stream)
{
    return (int64_t)uv_now(stream->timer.loop);
}

static Health health(const Stream *stream)
{
    return asker_health(&stream->asker, now_ms(stream));
}

static void advance(uv_timer_t *timer)
{
    Stream *stream = timer->data;
    int64_t next_ms = asker_advance(&stream->asker, now_ms(stream));
    if (next_ms != NEVER_MS)
        uv_timer_start(timer, advance, (uint64_t)max_int64(next_ms - now_ms(stream), 1), 0);
}

static void pass_on(Stream *stream, Line fresh)
{
    if (stream->is_encrypted)
        advance(&stream->timer);
    if (fresh.length > 0)
        stream->events->received(stream->owner, fresh.text, fresh.length);
}

static void on_datagram(void *self, char *bytes, size_t length)
{
    Stream *stream = self;
    pass_on(stream, asker_take_datagram(&stream->asker, bytes, length, now_ms(stream)));
}

static void on_received(void *self, const char *text, size_t length)
{
    Stream *stream = self;
    Line bytes = {text, length};
    if (stream->is_resuming &&
        !repeater_resume(&stream->asker.repeater, channel_keys(stream->channel)->id, &bytes)) {
        stream->events->lost(stream->owner, CHANNEL_LOST);
        return;
    }
    stream->is_resuming = false;
    stream->watch_at_ms = now_ms(stream) + WATCH_GAP_MS;
    pass_on(stream, asker_take_tls(&stream->asker, bytes, now_ms(stream)));
}

static void on_connected(void *self, const char *pin)
{
    Stream *stream = self;
    const DatagramKeys *keys = channel_keys(stream->channel);
    stream->is_encrypted = keys != NULL;
    if (keys)
        stream->asker =
            (Asker){.repeater.keys = *keys, .sink = {channel_send_datagram, stream->channel}};
    stream->events->connected(stream->owner, pin);
}

/* A router that has forgotten the connection causes a reset, and the server may know nothing. */
static void on_lost(void *self, const char *sentence)
{
    Stream *stream = self;
    stream->watch_at_ms = 0;
    if (!channel_is_reset(stream->channel) || stream->is_resuming ||
        health(stream) == HEALTH_UNKNOWN)
        stream->events->lost(stream->owner, sentence);
}

static void drop_successor(Stream *stream)
{
    channel_close(stream->successor);
    stream->successor = NULL;
}

static void on_successor_lost(void *self, const char *sentence)
{
    Stream *stream = self;
    drop_successor(stream);
    stream->watch_at_ms = now_ms(stream) + SUCCESSOR_GAP_MS;
    if (channel_is_reset(stream->channel))
        stream->events->lost(stream->owner, sentence);
}

static void on_successor_connected(void *self, const char *pin)
{
    (void)pin;
    Stream *stream = self;
    if (health(stream) == HEALTH_UNKNOWN) { /* with no acks, neither side has kept its bytes */
        drop_successor(stream);
        stream->events->lost(stream->owner, CHANNEL_LOST);
        return;
    }
    channel_replace(stream->channel, stream->successor);
    stream->asker.sink.context = stream->channel = stream->successor;
    stream->successor = NULL;
    stream->is_resuming = true;
    channel_limit(stream->channel, SUCCESSOR_LIMIT_MS);
    Buffer bytes = {0};
    repeater_write_resumption(&stream->asker.repeater, channel_keys(stream->channel)->id, &bytes);
    channel_send(stream->channel, &bytes);
    buffer_free(&bytes);
}

static void watch(Stream *stream)
{
    static const ChannelEvents events = {on_successor_connected, NULL, on_successor_lost,
                                         on_datagram};
    stream->watch_at_ms = now_ms(stream) + WATCH_GAP_MS;
    if (stream->successor && channel_has_moved(stream->successor))
        drop_successor(stream);
    /* A resumption that another had overtaken would take the session to a closed channel. */
    if (stream->successor || stream->is_resuming ||
        !(channel_is_reset(stream->channel) || health(stream) == HEALTH_TLS_DEAD ||
          channel_has_moved(stream->channel)))
        return;
    stream->successor = channel_open_again(stream->channel, &events);
    channel_limit(stream->successor, SUCCESSOR_LIMIT_MS);
}

Stream *stream_open(uv_loop_t *loop, const Address *address, const char *route, bool remembers,
                    const ChannelEvents *events, void *owner)
{
    static const ChannelEvents own = {on_connected, on_received, on_lost, on_datagram};
    Stream *stream = alloc_zeroed(1, sizeof *stream);
    stream->events = events;
    stream->owner = owner;
    stream->channel = channel_open(loop, address, route, remembers, &own, stream);
    uv_timer_init(loop, &stream->timer);
    stream->timer.data = stream;
    return stream;
}

void stream_send(Stream *stream, Buffer *bytes, bool is_urgent)
{
    if (stream->is_encrypted && now_ms(stream) >= stream->watch_at_ms)
        watch(stream);
    if (!channel_send(stream->channel, bytes))
        return;
    asker_note_sent(&stream->asker, (Line){bytes->bytes, bytes->length}, is_urgent, now_ms(stream));
    buffer_clear(bytes);
    advance(&stream->timer);
}

bool stream_is_poor(const Stream *stream)
{
    return health(stream) == HEALTH_POOR;
}

static void on_closed(uv_handle_t *timer)
{
    Stream *stream = timer->data;
    repeater_free(&stream->asker.repeater);
    free(stream);
}

void stream_close(Stream *stream)
{
    if (!stream)
        return;
    Asker *asker = &stream->asker;
    if (asker->repeater.unacked.length > 0) /* TLS may be dead, and a goodbye must still arrive */
        repeater_send(&asker->repeater, (Datagram){0}, SIZE_MAX, asker->sink, now_ms(stream));
    channel_close(stream->channel);
    channel_close(stream->successor);
    uv_close((uv_handle_t *)&stream->timer, on_closed);
}
