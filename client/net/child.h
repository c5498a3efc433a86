/* The pacmates-server beside this program, run as a child. It has a session of its own, so the
 * terminal's signals miss it. It stops when its standard input closes, as it does if we are killed.
 */
#pragma once

#include "client/model/address/invites.h"
#include "common/system/subprocess.h"

#define SERVER_PROGRAM "pacmates-server"

typedef enum { CHILD_NONE, CHILD_STARTING, CHILD_LISTENING, CHILD_EXITED } ChildState;

/* Zeroed, it is ready. */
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
/* Has it end its games for good, where it would otherwise save them to resume. */
void child_end_games(Child *child);
/* Runs the loop until it has stored everything and exited. With no child, it does nothing. */
void child_stop(Child *child);
