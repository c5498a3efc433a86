/* Runs the pacmates-server beside this program as a child. The child is detached from the terminal,
 * so Ctrl-C does not reach it. It stops when its standard input closes, which also happens if we
 * are killed. */
#pragma once

#include "client/model/address/invites.h"
#include "common/system/subprocess.h"

#define SERVER_PROGRAM "pacmates-server"

typedef enum { CHILD_NONE, CHILD_STARTING, CHILD_LISTENING, CHILD_EXITED } ChildState;

/* A zeroed Child has no process. */
typedef struct {
    ChildState state;
    Address address;   /* where this machine reaches it, with the host's key and the pin */
    Invites invites;   /* they may change for as long as it runs */
    Problem complaint; /* the last line of its standard error, or empty */
    Subprocess process;
} Child;

/* Runs the loop until it listens. The arguments start with SERVER_PROGRAM and end in NULL. After a
 * failure there is no child. */
bool child_start(Child *child, uv_loop_t *loop, const char *const *arguments, Problem *problem);
/* Tells the server to end its games for good, instead of saving them to be resumed. */
void child_end_games(Child *child);
/* Runs the loop until it has stored everything and exited. With no child, it does nothing. */
void child_stop(Child *child);
