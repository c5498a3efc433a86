#include "client/view/widgets/hint.h"

#include <assert.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/base/numbers.h"
#include "common/base/problem.h"
#include "common/base/text.h"

PRINTF_LIKE(2) static void append(Hint *hint, const char *format, ...)
{
    size_t used = strlen(hint->text);
    va_list items;
    va_start(items, format);
    vsnprintf(hint->text + used, sizeof hint->text - used, format, items);
    va_end(items);
}

Hint hint_labelled(KeyName keys, int key_columns, const char *label)
{
    Hint hint = {""};
    int padding = max_int(key_columns - text_columns(keys.text), 0);
    append(&hint, KEY_MARK "%s" KEY_MARK "%*s %s", keys.text, padding, "", label);
    return hint;
}

/* Turns "a b c" into "a, b or c". */
static void append_alternatives(Hint *hint, const char *names)
{
    for (;;) {
        int length = (int)strcspn(names, " ");
        append(hint, KEY_MARK "%.*s" KEY_MARK, length, names);
        if (!names[length])
            return;
        names += length + 1;
        append(hint, "%s", strchr(names, ' ') ? ", " : " or ");
    }
}

static void append_field(Hint *hint, KeyContext context, const char *field, Action action)
{
    if (text_after(field, "{key}")) {
        append(hint, KEY_MARK "%s" KEY_MARK, keymap_key_name(context, action).text);
    } else if (text_after(field, "{sets}")) {
        append_alternatives(hint, keymap_all_keys(context, action).text);
    } else {
        KeyHint row = keymap_hint(context, action);
        const char *width = text_after(field, "{hint:");
        assert(width || text_after(field, "{hint}"));
        int key_columns = width ? (int)strtol(width, NULL, 10) : 0;
        append(hint, "%s", hint_labelled(row.keys, key_columns, row.label).text);
    }
}

Hint hint_make(KeyContext context, const char *format, ...)
{
    Hint hint = {""};
    va_list actions;
    va_start(actions, format);
    for (const char *field; (field = strchr(format, '{')); format = strchr(field, '}') + 1) {
        append(&hint, "%.*s", (int)(field - format), format);
        append_field(&hint, context, field, (Action)va_arg(actions, int));
    }
    va_end(actions);
    append(&hint, "%s", format);
    return hint;
}

Hint hint_of_orders(void)
{
    return hint_make(KEYS_PLAY, "Orders: {hint}  {hint}  {hint}  {hint}", ACTION_CALL_FOLLOW,
                     ACTION_CALL_GUARD, ACTION_CALL_HOLD, ACTION_CALL_GO);
}
