/* An encrypted connection to a server that has proved to be the right one, by the first of its
 * host's addresses that answers. It can have a UDP socket to the same address. */
#pragma once

#include <uv.h>

#include "client/model/address/address.h"
#include "common/base/buffer.h"
#include "protocol/datagram.h"

#define CHANNEL_LOST "The connection to the server was lost."

typedef struct Channel Channel;

/* None is called from inside a function of this header, or after channel_close. */
typedef struct {
    void (*connected)(void *owner, const char *pin); /* the one that the server has proved */
    void (*received)(void *owner, const char *bytes, size_t length);
    /* It never connected, or has ended. It must still be closed. */
    void (*lost)(void *owner, const char *sentence);
    /* Optional. These come from any sender, and even after the channel is lost. */
    void (*datagram)(void *owner, char *bytes, size_t length);
} ChannelEvents;

/* For an ssh guest's process, which can open no connection. From now on every channel is a socket
 * that `dial` gets from the server beside it, or -1. That needs no encryption and no pin. */
void channel_dial_with(int (*dial)(void));

/* The server must show the address's pin. If that has none and the client `remembers`, it must
 * pass state_check_pin. A proxy finds the server by `route`. */
Channel *channel_open(uv_loop_t *loop, const Address *address, const char *route, bool remembers,
                      const ChannelEvents *events, void *owner);
/* Another to the server that `channel` has proved, for the same owner. */
Channel *channel_open_again(const Channel *channel, const ChannelEvents *events);
/* The successor takes over the events. Its first bytes close `old`, and end its own limit. */
void channel_replace(Channel *old, Channel *successor);
/* It counts as lost if it has not been closed by then. */
void channel_limit(Channel *channel, int limit_ms);
/* Returns true if TLS has taken all of `bytes`, which the caller then clears. That is never before
 * it is connected, or while the socket is full. A guest's drops from `bytes` what it has sent. Call
 * it again to send what is left. */
bool channel_send(Channel *channel, Buffer *bytes);
void channel_send_datagram(void *self, const char *bytes, size_t length);
/* Once it is connected. NULL for a guest. */
const DatagramKeys *channel_keys(const Channel *channel);
/* It was lost without the server closing it. It still takes bytes, and drops them. */
bool channel_is_reset(const Channel *channel);
/* This machine would now reach the server from another address than it did, or not at all. */
bool channel_has_moved(const Channel *channel);
/* The loop frees it later. NULL is fine. */
void channel_close(Channel *channel);
