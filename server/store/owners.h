/* Tells the servers that share a folder which of them still own their saved rooms. Each locks a
 * byte of one file, and the system lets go of it however the server ends. */
#pragma once

#include <limits.h>

#include "common/base/problem.h"

typedef struct {
    int id;           /* names this run of this server in the database */
    _Atomic int file; /* -1 while there is none */
    char path[PATH_MAX + 16];
} Owner;

/* A read-only store only watches: it sees the locks of other servers, and makes no file. */
void owner_init(Owner *owner, const char *folder, bool only_watches);
/* Takes the lock, or takes it again if its file is no longer the one in the folder. */
bool owner_claim(Owner *owner, Problem *problem);
void owner_release(Owner *owner);

bool owner_is_running(const Owner *owner, int id);

/* Makes the next server on the port wait for owner_release. Any thread may call it. */
void owner_announce_stop(const Owner *owner, int port);
bool owner_await_predecessor(const Owner *owner, int port, Problem *problem);
