/* Reads and writes whole files, and makes folders. */
#pragma once

#include <stdbool.h>
#include <stdio.h>

#include "common/base/buffer.h"
#include "common/base/problem.h"

/* Both append to `contents`, which the caller frees even after a failure. Once the file is open,
 * the buffer has bytes and a NUL, even if it is empty. They return 0 or an errno, which is EFBIG
 * past `max_bytes`. */
int file_read(const char *path, size_t max_bytes, Buffer *contents);
int file_read_stream(FILE *stream, size_t max_bytes, Buffer *contents);

/* How many bytes at the start of a file's text are a byte-order mark: 3 or none. */
size_t file_bom_length(const char *text, size_t length);

/* Reads the one word in a key file, however an editor ended or padded it. A problem never quotes
 * the key. */
bool file_read_key(const char *path, char *key, size_t key_size, Problem *problem);

/* Makes the folders that lead to a file, for their owner only. Returns 0 or an errno. */
int file_make_folders(const char *path);

typedef enum {
    FILE_DOCUMENT, /* keeps its permissions, or gets those of any new file */
    FILE_PRIVATE,  /* for its owner only */
    FILE_DRAFT,    /* for its owner only, and not synced, since it is written often */
} FileKind;

/* Both write the file aside and then move it into place, so a reader never finds a part of it. They
 * return 0 or an errno. A symbolic link at `path` is not followed. */
int file_replace(const char *path, const Buffer *contents, FileKind kind);
/* Returns EEXIST if the name is taken, so programs that start together agree on one file. */
int file_create(const char *path, const Buffer *contents, FileKind kind);
