/* Keeps a port forwarded, for TCP and if possible UDP, for as long as the server runs. The asking
 * blocks, so it has a thread of its own, which holds up neither the games nor the store. */
#pragma once

#include <uv.h>

#include "common/system/endpoint.h"

typedef struct Router Router;

/* Called on the loop whenever the answer changes: with the address that friends outside reach, or
 * with NULL and a sentence that says why there is none. */
typedef void RouterAnswered(void *context, const Endpoint *outside, const char *sentence);

/* It first takes back the leases that killed servers left in `data_folder`, unless that is NULL.
 * With no `listening` it does only that, and is NULL if there are none. Its handle keeps no loop
 * alive. */
Router *router_start(uv_loop_t *loop, const Endpoints *listening, const char *data_folder,
                     RouterAnswered *answered, void *context);
/* Call it when the machine's networks have changed. This and the functions below accept NULL. */
void router_ask_again(Router *router);
/* Begins to give the port back. */
void router_stop(Router *router);
/* Call it after router_stop, once the loop is closed. It gives a slow router a few seconds,
 * and then leaves the thread to end with the program. */
void router_finish(Router *router);
