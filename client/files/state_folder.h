/* What the client keeps between runs, for its owner only: $XDG_STATE_HOME/pacmates. */
#pragma once

#include <limits.h>

#include "common/base/buffer.h"

/* These return 0 or an errno. A `name` may begin with a folder, as in "pins/x". */

int state_path(const char *name, char path[PATH_MAX]);
/* The same, and it makes the folders that lead there. */
int state_prepare(const char *name, char path[PATH_MAX]);
/* Appends to `contents`, which the caller frees even after a failure. */
int state_read(const char *name, Buffer *contents);
/* Written aside and renamed, so that a reader finds all of the old file or all of the new. */
int state_write(const char *name, const Buffer *contents);
