#include "common/base/buffer.h"

#include <assert.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/base/alloc.h"

char *buffer_reserve(Buffer *buffer, size_t length)
{
    size_t needed = buffer->length + length + 1;
    if (!buffer->bytes || needed > buffer->capacity) {
        buffer->capacity = needed > 2 * buffer->capacity ? needed : 2 * buffer->capacity;
        buffer->bytes = alloc_resize(buffer->bytes, buffer->capacity);
    }
    return buffer->bytes + buffer->length;
}

void buffer_commit(Buffer *buffer, size_t length)
{
    assert(buffer->length + length < buffer->capacity);
    buffer->length += length;
    buffer->bytes[buffer->length] = '\0';
}

void buffer_append(Buffer *buffer, const char *bytes, size_t length)
{
    if (length == 0)
        return;
    memcpy(buffer_reserve(buffer, length), bytes, length);
    buffer_commit(buffer, length);
}

void buffer_append_text(Buffer *buffer, const char *text)
{
    buffer_append(buffer, text, strlen(text));
}

void buffer_printf(Buffer *buffer, const char *format, ...)
{
    va_list items;
    va_start(items, format);
    size_t length = (size_t)vsnprintf(NULL, 0, format, items);
    va_end(items);
    va_start(items, format);
    vsnprintf(buffer_reserve(buffer, length), length + 1, format, items);
    va_end(items);
    buffer_commit(buffer, length);
}

void buffer_append_choices(Buffer *buffer, const char *const *words, int count)
{
    for (int i = 0; i < count; i++) {
        buffer_append_text(buffer, i == 0 ? "" : i < count - 1 ? ", " : " or ");
        buffer_append_text(buffer, words[i]);
    }
}

void buffer_drop_front(Buffer *buffer, size_t length)
{
    assert(length <= buffer->length);
    if (length == 0)
        return;
    buffer->length -= length;
    memmove(buffer->bytes, buffer->bytes + length, buffer->length + 1);
}

void buffer_clear(Buffer *buffer)
{
    buffer_drop_front(buffer, buffer->length);
}

void buffer_free(Buffer *buffer)
{
    free(buffer->bytes);
    *buffer = (Buffer){0};
}
