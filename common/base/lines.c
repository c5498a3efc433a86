#include "common/base/lines.h"

#include <string.h>

/* A buffer that one burst made larger than this is given back once it is empty. */
enum { KEPT_CAPACITY_BYTES = 2048 };

void line_reader_feed(LineReader *reader, const char *bytes, size_t length)
{
    buffer_append(&reader->pending, bytes, length);
}

static void drop_lines_read(LineReader *reader)
{
    buffer_drop_front(&reader->pending, reader->start);
    reader->start = 0;
    if (reader->pending.length == 0 && reader->pending.capacity > KEPT_CAPACITY_BYTES)
        buffer_free(&reader->pending);
}

LineStatus line_reader_next(LineReader *reader, Line *line)
{
    size_t unread = reader->pending.length - reader->start;
    if (unread > reader->scanned) {
        char *text = reader->pending.bytes + reader->start;
        char *newline = memchr(text + reader->scanned, '\n', unread - reader->scanned);
        reader->scanned = newline ? (size_t)(newline - text) : unread;
        if (newline && reader->scanned <= reader->max_line_bytes) {
            *newline = '\0';
            *line = (Line){text, reader->scanned};
            reader->start += reader->scanned + 1;
            reader->scanned = 0;
            return LINE_READY;
        }
    }
    if (reader->scanned > reader->max_line_bytes)
        return LINE_TOO_LONG;
    drop_lines_read(reader);
    return LINE_INCOMPLETE;
}

void line_reader_free(LineReader *reader)
{
    buffer_free(&reader->pending);
    reader->start = reader->scanned = 0;
}
