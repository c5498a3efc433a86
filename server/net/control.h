/* How the owner's commands reach the servers that run on a data folder. Each has a Unix socket
 * there, which the server's umask keeps to its owner. A call is one line, and its reply
 * ends with the connection. */
#pragma once

#include <limits.h>
#include <uv.h>

#include "common/base/buffer.h"
#include "common/base/lines.h"
#include "common/base/list.h"
#include "common/base/problem.h"
#include "server/net/endpoint.h"

/* The caller sets the first two, and zeroes the rest. */
typedef struct {
    void *context;
    /* It passes `call`, which is never 0, to control_reply, at once or later. */
    void (*answer)(void *context, int call, Line request);
    char path[PATH_MAX]; /* empty unless it is open */
    uv_pipe_t socket;
    List calls;
    int last_call;
} Control;

/* The socket is named after the place where the server listens, which no other can have. Open it
 * after the listener, and close it first. */
bool control_open(Control *control, uv_loop_t *loop, const char *data_folder,
                  const Endpoint *listening, Problem *problem);
/* Takes the reply over, and drops it if that call has ended. */
void control_reply(Control *control, int number, Buffer *reply);
/* Does nothing if it never opened. */
void control_close(Control *control);

/* Appends the replies of all the servers, or of those on `port` unless that is 0. No reply and no
 * problem means that none runs. One that fails does not keep the others from being asked.
 * It blocks, and makes no file. */
bool control_ask(const char *data_folder, int port, const char *request, Buffer *replies,
                 Problem *problem);
