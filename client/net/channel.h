/* One TCP connection to a server, by the first of its host's addresses that answers. */
#pragma once

#include <uv.h>

#include "client/model/address.h"

typedef struct Channel Channel;

/* None is called from inside a function of this header, or after channel_close. */
typedef struct {
    void (*connected)(void *owner);
    void (*received)(void *owner, const char *bytes, size_t length);
    /* It never connected, or has ended. It must still be closed. */
    void (*lost)(void *owner, const char *sentence);
} ChannelEvents;

Channel *channel_open(uv_loop_t *loop, const Address *address, const ChannelEvents *events,
                      void *owner);
/* Sends what the socket takes now, and drops that from `bytes`. */
void channel_send(Channel *channel, Buffer *bytes);
/* The loop frees it later. NULL is fine. */
void channel_close(Channel *channel);
