/* How the owner's commands reach the servers that run on a data folder. Each has a Unix socket
 * there, which the server's umask keeps to its owner. A call is one line, and its reply
 * ends with the connection. */
#pragma once

#include <limits.h>
#include <uv.h>

#include "common/base/buffer.h"
#include "common/base/problem.h"
#include "common/system/endpoint.h"

/* The socket is named after the place where the server listens, which no other can have. So call
 * this after the listener has opened. Even after a failure, delete `path` before that closes. */
bool control_listen(uv_pipe_t *pipe, uv_connection_cb on_call, const char *data_folder,
                    const Endpoint *listening, char path[PATH_MAX], Problem *problem);

/* Appends the replies of all the servers, or of those on `port` unless that is 0. No reply and no
 * problem means that none runs. One that fails does not keep the others from being asked.
 * It blocks, and makes no file. */
bool control_ask(const char *data_folder, int port, const char *request, Buffer *replies,
                 Problem *problem);
