/* An encrypted connection to a server that has proved to be the right one. */
#pragma once

#include <uv.h>

#include "client/model/address/address.h"

typedef struct Channel Channel;

/* None is called from inside a function of this header, or after channel_close. */
typedef struct {
    /* The server has passed pins_check. Nothing can be sent before this. */
    void (*connected)(void *owner, const char *pin);
    void (*received)(void *owner, const char *bytes, size_t length);
    /* It never connected, or has ended. It must still be closed. */
    void (*lost)(void *owner, const char *sentence);
} ChannelEvents;

/* Unless it `remembers`, no pin is looked up or stored, and only the address's own counts. */
Channel *channel_open(uv_loop_t *loop, const Address *address, bool remembers,
                      const ChannelEvents *events, void *owner);
/* Takes all of `bytes`, or none while the socket is full. Call it again to send what is left. */
void channel_send(Channel *channel, Buffer *bytes);
/* NULL is fine. */
void channel_close(Channel *channel);
