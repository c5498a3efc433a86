/* How others reach a server: its networks, the announcer and the router. It follows them as they
 * change, and is the one source of invites, for a parent program and for --invite. */
#pragma once

#include "server/app/log.h"
#include "server/app/secrets.h"
#include "server/net/announcer.h"
#include "server/net/router/router.h"

/* The request for the invites on the control socket, and the reply's line for a router that has
 * yet to answer. */
#define INVITES_REQUEST "invites"
#define ASKING_ROUTER "asking"

/* The owner sets the first four, and zeroes the rest. */
typedef struct {
    const ServerOptions *options;
    const Secrets *secrets;
    const Endpoints *listening;
    Log *log;
    Networks networks;
    uv_timer_t timer;
    Announcer announcer;
    Router *router;
    Buffer router_line; /* the latest news, or empty */
} Reach;

/* It prints a parent's first invites. `data_folder` may be NULL. Its handles keep no loop alive. */
void reach_start(Reach *reach, uv_loop_t *loop, const Hub *hub, const char *data_folder);
/* Appends the lines that hold now. */
void reach_write_invites(Reach *reach, Buffer *out);
void reach_stop(Reach *reach);
/* Once the loop is closed, and also if it never started. */
void reach_finish(Reach *reach);
