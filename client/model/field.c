#include "client/model/field.h"

#include <string.h>
#include <utf8proc.h>

#include "common/base/text.h"

static void append(Field *field, Key key, int max_columns)
{
    utf8proc_uint8_t bytes[4];
    size_t size = (size_t)utf8proc_encode_char(key, bytes);
    size_t length = strlen(field->text);
    if (length + size >= sizeof field->text ||
        text_columns(field->text) + utf8proc_charwidth(key) > max_columns)
        return;
    memcpy(field->text + length, bytes, size);
    field->text[length + size] = '\0';
}

void field_press(Field *field, Key key, int max_columns)
{
    if (key == PRESS_ERASE_LINE) {
        field->text[0] = '\0';
    } else if (key == PRESS_BACKSPACE && field->text[0]) {
        Field before = *field;
        text_copy(field->text, strlen(before.text), before.text);
    } else if (text_is_printable(key)) {
        append(field, key, max_columns);
    }
}
