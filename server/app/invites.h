/* The lines that say how to join this server: `invite KIND ADDRESS [INTERFACE]`, and lines that
 * begin with `ssh`, which are shown as they are. To keep them true, this follows the machine's
 * networks, and runs the LAN announcer and the router's port mapping. Both a parent program and
 * --invite get their invites from here. */
#pragma once

#include "server/app/secrets.h"
#include "server/net/announcer.h"
#include "server/net/router/router.h"

/* The request for the invites on the control socket, and the reply's line for a router that has
 * yet to answer. */
#define INVITES_REQUEST "invites"
#define ASKING_ROUTER "asking"

/* The caller sets the first three, and zeroes the rest. */
typedef struct {
    const ServerOptions *options;
    const Secrets *secrets;
    const Endpoints *listening;
    Networks networks;
    uv_timer_t timer;
    Announcer announcer;
    Router *router;
    Buffer router_line; /* the router's latest answer, or empty */
    Endpoint outside;   /* which that answer names, or zeroed */
} Invites;

/* Prints the first invites for a parent. `data_folder` may be NULL. Its handles keep no loop alive.
 */
void invites_start(Invites *invites, uv_loop_t *loop, const Hub *hub, const char *data_folder);
/* Appends the lines that hold now. */
void invites_write(Invites *invites, Buffer *out);
/* Call it when the access key has changed. */
void invites_follow_key(Invites *invites);
void invites_stop(Invites *invites);
/* Call it once the loop is closed, even if it was never started. */
void invites_finish(Invites *invites);
