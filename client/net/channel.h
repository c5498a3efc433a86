/* An encrypted connection to a server that has proved to be the right one. */
#pragma once

#include "client/net/stream.h"

typedef struct Channel Channel;

/* For an ssh guest's process, which can open no connection. From now on every channel is a socket
 * that `dial` gets from the server beside it, or -1. That needs no encryption and no pin. */
void channel_dial_with(int (*dial)(void));

/* The events come as a stream's do, except that it counts as connected only once the server has
 * passed pins_check, and nothing can be sent before. Unless it `remembers`, no pin is looked up or
 * stored, and only the address's own counts. A proxy finds the server by `route`. */
Channel *channel_open(uv_loop_t *loop, const Address *address, const char *route, bool remembers,
                      const StreamEvents *events, void *owner);
/* Once connected: the pin that the server has proved. */
const char *channel_pin(const Channel *channel);
/* Takes all of `bytes`, or none while the socket is full. Call it again to send what is left. */
void channel_send(Channel *channel, Buffer *bytes);
/* NULL is fine. */
void channel_close(Channel *channel);
