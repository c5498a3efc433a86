/* Whole files, and folders. */
#pragma once

#include <stdbool.h>
#include <stdio.h>

#include "common/base/buffer.h"

/* Both append to `contents`, which the caller frees even after a failure, and which then always
 * has its NUL. They return 0 or an errno, which is EFBIG past `max_bytes`. */
int file_read(const char *path, size_t max_bytes, Buffer *contents);
int file_read_stream(FILE *stream, size_t max_bytes, Buffer *contents);

/* How many bytes at the start of a file's text are a byte-order mark: 3 or none. */
size_t file_bom_length(const char *text, size_t length);

/* Makes a folder, and those above it, for their owner only. False leaves the cause in errno. */
bool file_make_folder(const char *path);
