#include "server/store/owners.h"

#include <errno.h>
#include <fcntl.h>
#include <sqlite3.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "common/system/lock.h"

/* A byte up to MAX_ID stands for an owner, and one beyond it for a port that is being left. */
enum { MAX_ID = 1 << 30, FIRST_PORT_BYTE = MAX_ID + 1, STOP_WAIT_MS = 15000, POLL_MS = 10 };

void owner_init(Owner *owner, const char *folder, bool only_watches)
{
    unsigned bits;
    sqlite3_randomness(sizeof bits, &bits);
    owner->id = 1 + (int)(bits % MAX_ID);
    snprintf(owner->path, sizeof owner->path, "%s/pacmates.lock", folder);
    owner->file = only_watches ? open(owner->path, O_RDONLY | O_CLOEXEC) : -1;
}

bool owner_claim(Owner *owner, Problem *problem)
{
    const char *path = owner->path;
    struct stat held;
    struct stat named;
    if (owner->file >= 0 && fstat(owner->file, &held) == 0 && stat(path, &named) == 0 &&
        held.st_ino == named.st_ino)
        return true;
    owner_release(owner);
    owner->file = open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0600);
    if (owner->file >= 0 && lock_byte(owner->file, owner->id, false))
        return true;
    problem_set(problem, "%s can't be locked: %s.", path, strerror(errno));
    owner_release(owner);
    return false;
}

void owner_release(Owner *owner)
{
    int file = owner->file;
    owner->file = -1;
    if (file >= 0)
        close(file);
}

bool owner_is_running(const Owner *owner, int id)
{
    return id == owner->id || (id > 0 && lock_byte_is_held_by_another(owner->file, id));
}

void owner_announce_stop(const Owner *owner, int port)
{
    lock_byte(owner->file, FIRST_PORT_BYTE + port, true);
}

bool owner_await_predecessor(const Owner *owner, int port, Problem *problem)
{
    for (int waited_ms = 0; lock_byte_is_held_by_another(owner->file, FIRST_PORT_BYTE + port);
         waited_ms += sqlite3_sleep(POLL_MS))
        if (waited_ms >= STOP_WAIT_MS)
            return problem_set(problem,
                               "The last server on port %d is still saving its rooms; try again "
                               "when it has ended.",
                               port);
    return true;
}
