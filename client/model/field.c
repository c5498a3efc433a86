#include "client/model/field.h"

#include <string.h>
#include <utf8proc.h>

#include "client/input/keymap.h"
#include "common/base/text.h"

static void append(char *text, size_t size, int32_t character, int max_columns)
{
    char bytes[5] = "";
    size_t added = (size_t)utf8proc_encode_char(character, (utf8proc_uint8_t *)bytes);
    size_t length = strlen(text);
    if (length + added < size &&
        text_columns(text) + text_character_columns(character) <= max_columns)
        memcpy(text + length, bytes, added + 1);
}

static void erase_last_character(char *text)
{
    const char *last = text;
    for (const char *next = text; *next; text_next(&next))
        last = next;
    text[last - text] = '\0';
}

void field_edit(char *text, size_t size, Key key, int max_columns)
{
    Action action = keymap_action(KEYS_FORM, key);
    if (action == ACTION_ERASE_LINE)
        text[0] = '\0';
    else if (action == ACTION_ERASE)
        erase_last_character(text);
    else if (key_is_character(key) && text_is_printable(key_character(key)))
        append(text, size, key_character(key), max_columns);
}
