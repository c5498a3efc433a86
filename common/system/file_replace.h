/* Writes a file aside and renames it, so that a reader finds all of the old or all of the new. */
#pragma once

#include "common/base/buffer.h"

typedef enum {
    FILE_DOCUMENT, /* keeps its permissions, or gets those of any new file */
    FILE_PRIVATE,  /* for its owner only */
    FILE_DRAFT,    /* the same, and written too often to wait for the disk */
} FileKind;

/* Returns 0 or an errno. A symbolic link at `path` is replaced, not followed. */
int file_replace(const char *path, const Buffer *contents, FileKind kind);
