/* Answers the control socket. Whatever waits for the disk does so on another thread, and its reply
 * goes out once it is stored. */
#pragma once

#include "server/app/invites.h"
#include "server/net/control.h"
#include "server/store/worker.h"

/* The caller sets the first four, and zeroes the rest. */
typedef struct {
    Hub *hub;
    const StoreWorker *store_worker;
    Secrets *secrets;
    Invites *invites;
    char path[PATH_MAX]; /* of the socket; empty unless it is open */
    uv_pipe_t socket;
    List calls;
    int last_call;
} AdminService;

/* A failure is only logged. */
void admin_service_open(AdminService *service, uv_loop_t *loop, const char *data_folder);
/* These three do nothing if it never opened. */
void admin_service_close(AdminService *service);
void admin_service_store_replied(AdminService *service, const StoreReply *reply);
void admin_service_store_failed(AdminService *service, const char *problem);
