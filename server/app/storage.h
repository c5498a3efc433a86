/* Joins the hub to the store. */
#pragma once

#include "server/app/log.h"
#include "server/app/options.h"
#include "server/net/endpoint.h"
#include "server/store/worker.h"

/* Opens the store, and brings back the rooms that were saved by a server at `listening`. */
bool storage_open(StoreWorker *worker, uv_loop_t *loop, Hub *hub, const ServerOptions *options,
                  const Endpoint *listening, Log *log, Problem *problem);
