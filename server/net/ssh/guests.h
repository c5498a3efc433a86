/* The processes that serve ssh guests, one each. The server speaks no ssh, except to turn one away.
 * A process is trusted no more than its guest: it reaches the hub only by connections that are made
 * here, under the guest's own address. */
#pragma once

#include "common/base/list.h"
#include "server/net/ssh/host_key.h"
#include "server/rooms/hub.h"

#define SSH_FIRST_BYTES "SSH-"

/* The caller sets all but the list. */
typedef struct {
    uv_loop_t *loop;
    HostKey *key;               /* NULL if ssh is off */
    int most, most_per_address; /* the server's limits on clients, which lower ours */
    void (*connect)(void *context, int socket,
                    const PeerOrigin *origin); /* takes the socket over */
    void *context;
    List all; /* oldest first */
} Guests;

/* Starts a process on that unread connection. The caller then closes its own descriptor. */
bool guests_admit(Guests *guests, int socket, const PeerOrigin *origin, Problem *refusal);
/* Appends all that ssh needs in order to show the sentence and hang up. */
void guests_write_refusal(const char *sentence, Buffer *out);
/* Each process keeps the loop alive for a moment, while it puts its guest's terminal back. */
void guests_stop(Guests *guests);
