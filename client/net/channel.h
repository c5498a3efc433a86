/* An encrypted connection to a server that has proved to be the right one, by the first of its
 * host's addresses that answers. Datagrams help it where they get through. */
#pragma once

#include <uv.h>

#include "client/model/address/address.h"
#include "client/net/asker.h"

#define CHANNEL_LOST "The connection to the server was lost."

typedef struct Channel Channel;

/* None is called from inside a function of this header, or after channel_close. */
typedef struct {
    void (*connected)(void *owner, const char *pin); /* the one that the server has proved */
    void (*received)(void *owner, const char *bytes, size_t length);
    /* It never connected, or has ended. It must still be closed. */
    void (*lost)(void *owner, const char *sentence);
} ChannelEvents;

/* For an ssh guest's process, which can open no connection. From now on every channel is a socket
 * that `dial` gets from the server beside it, or -1. That needs no encryption and no pin. */
void channel_dial_with(int (*dial)(void));

/* The server must show the address's pin. If that has none and the client `remembers`, it must
 * pass state_check_pin. A proxy finds the server by `route`. */
Channel *channel_open(uv_loop_t *loop, const Address *address, const char *route, bool remembers,
                      const ChannelEvents *events, void *owner);
/* It counts as lost if it has not been closed by then. */
void channel_limit(Channel *channel, int limit_ms);
/* Takes none of `bytes` until it is connected, or while the socket is full. Call it again to send
 * what is left. */
void channel_send(Channel *channel, Buffer *bytes, bool is_urgent);
Health channel_health(const Channel *channel);
/* It was lost or reset, and has not merely stalled. */
bool channel_is_broken(const Channel *channel);
/* The loop frees it later. NULL is fine. */
void channel_close(Channel *channel);
