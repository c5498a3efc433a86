#include "client/model/field.h"

#include <string.h>
#include <utf8proc.h>

#include "client/input/keymap.h"
#include "common/base/text.h"

static void append(Field *field, int32_t character, int max_columns)
{
    utf8proc_uint8_t bytes[4];
    size_t size = (size_t)utf8proc_encode_char(character, bytes);
    size_t length = strlen(field->text);
    if (length + size >= sizeof field->text ||
        text_columns(field->text) + text_character_columns(character) > max_columns)
        return;
    memcpy(field->text + length, bytes, size);
    field->text[length + size] = '\0';
}

void field_press(Field *field, Key key, int max_columns)
{
    Action action = keymap_action(KEYS_FORM, key);
    if (action == ACTION_ERASE_LINE) {
        field->text[0] = '\0';
    } else if (action == ACTION_ERASE && field->text[0]) {
        Field before = *field;
        text_copy(field->text, strlen(before.text), before.text);
    } else if (key_is_character(key) && text_is_printable(key_character(key))) {
        append(field, key_character(key), max_columns);
    }
}
