/* One TCP connection to a server, by the first of its host's addresses that answers. */
#pragma once

#include <uv.h>

#include "client/model/address/address.h"

typedef struct Stream Stream;

/* None is called from inside a function of this header, or after stream_close. */
typedef struct {
    void (*connected)(void *owner);
    void (*received)(void *owner, const char *bytes, size_t length);
    /* It never connected, or has ended. It must still be closed. */
    void (*lost)(void *owner, const char *sentence);
} StreamEvents;

Stream *stream_open(uv_loop_t *loop, const Address *address, const StreamEvents *events,
                    void *owner);
/* The same, for a Unix socket that is connected already, or for -1, which is lost at once. */
Stream *stream_adopt(uv_loop_t *loop, int socket, const StreamEvents *events, void *owner);
/* Sends what the socket takes now, and drops that from `bytes`. */
void stream_send(Stream *stream, Buffer *bytes);
/* Once connected: whether the other end is this machine's loopback, whatever its host is called. */
bool stream_is_loopback(const Stream *stream);
/* The loop frees it later. NULL is fine. */
void stream_close(Stream *stream);
