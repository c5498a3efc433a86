/* Cuts a byte stream into lines, however it was split or merged on the way. */
#pragma once

#include <stddef.h>

#include "common/base/buffer.h"

/* Zero it and set `max_line_bytes`. */
typedef struct {
    size_t max_line_bytes; /* not counting the newline */
    Buffer pending;
    size_t start;   /* of the next line in `pending` */
    size_t scanned; /* bytes from `start` that are known to hold no newline */
} LineReader;

/* Without its newline, and with a NUL after it. Valid until the reader is next called. */
typedef struct {
    const char *text;
    size_t length;
} Line;

typedef enum { LINE_READY, LINE_INCOMPLETE, LINE_TOO_LONG } LineStatus;

void line_reader_feed(LineReader *reader, const char *bytes, size_t length);
/* LINE_TOO_LONG is final: the stream can't be read any further. */
LineStatus line_reader_next(LineReader *reader, Line *line);
/* Leaves it ready for a new stream. */
void line_reader_free(LineReader *reader);
