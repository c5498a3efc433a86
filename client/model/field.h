/* A line of text that is being typed. */
#pragma once

#include <stddef.h>

#include "client/input/key.h"
#include "protocol/protocol.h"

typedef struct {
    char text[CHAT_SIZE]; /* printable UTF-8 */
} Field;

/* Types or erases. A character that would pass `max_columns` is dropped, like any other key. */
void field_edit(char *text, size_t size, Key key, int max_columns);

static inline void field_press(Field *field, Key key, int max_columns)
{
    field_edit(field->text, sizeof field->text, key, max_columns);
}
