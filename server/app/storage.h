/* Joins the hub to the store. */
#pragma once

#include <limits.h>

#include "server/app/log.h"
#include "server/app/options.h"
#include "server/net/endpoint.h"
#include "server/store/worker.h"

/* Starts zeroed. */
typedef struct {
    char folder[PATH_MAX];
    Store *store; /* for the owner to close, once the loop has ended */
    StoreWorker worker;
} Storage;

/* Opens the store, and brings back the rooms that were saved by a server at `listening`. */
bool storage_open(Storage *storage, uv_loop_t *loop, Hub *hub, const ServerOptions *options,
                  const Endpoint *listening, Log *log, Problem *problem);
