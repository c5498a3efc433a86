/* Bytes that grow at the end. A zeroed Buffer is empty; one with bytes keeps a NUL after them. */
#pragma once

#include <stddef.h>

#include "common/base/problem.h"

typedef struct {
    char *bytes; /* owned */
    size_t length, capacity;
} Buffer;

void buffer_append(Buffer *buffer, const char *bytes, size_t length);
void buffer_append_text(Buffer *buffer, const char *text);
/* Afterwards the buffer has bytes, even if the text is empty. */
void buffer_printf(Buffer *buffer, const char *format, ...) PRINTF_LIKE(2);
/* Appends them as "a, b or c". */
void buffer_append_choices(Buffer *buffer, const char *const *words, int count);
/* Makes room for `length` more bytes and returns where they go; buffer_commit counts them in. */
char *buffer_reserve(Buffer *buffer, size_t length);
void buffer_commit(Buffer *buffer, size_t length);
void buffer_drop_front(Buffer *buffer, size_t length);
/* Empties it but keeps the memory. */
void buffer_clear(Buffer *buffer);
void buffer_free(Buffer *buffer);

/* For a library that only reads the bytes, but whose type has no const. */
static inline char *without_const(const char *bytes)
{
    union {
        const char *given;
        char *taken;
    } pointer = {bytes};
    return pointer.taken;
}
