/* A line of text that is being typed. */
#pragma once

#include "client/input/key.h"
#include "protocol/protocol.h"

typedef struct {
    char text[CHAT_SIZE]; /* printable UTF-8 */
} Field;

/* Types or erases. A character that would pass `max_columns` is dropped, like any other key. */
void field_press(Field *field, Key key, int max_columns);
