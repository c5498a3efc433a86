#include "client/input/key_choices.h"

#include <strings.h>
#include <utf8proc.h>

#include "common/base/array.h"
#include "common/base/text.h"

#define SPEC(id, name, label, usual) {#name, label, usual},
const KeyBindSpec key_binds[BIND_COUNT] = {KEY_BINDS(SPEC)};

/* In an INI file a space is trimmed, and a semicolon starts a comment. */
static const struct {
    Key key;
    const char *word;
} words[] = {{PRESS_UP, "up"},       {PRESS_LEFT, "left"}, {PRESS_DOWN, "down"},
             {PRESS_RIGHT, "right"}, {' ', "space"},       {';', "semicolon"}};

Key key_choices_get(const KeyChoices *choices, KeyBind bind)
{
    return choices->changed[bind] ? choices->changed[bind] : key_binds[bind].usual;
}

KeyBind key_choices_find(const KeyChoices *choices, Key key)
{
    KeyBind bind = 0;
    while (bind < BIND_COUNT && key_choices_get(choices, bind) != key)
        bind++;
    return bind;
}

static void assign(KeyChoices *choices, KeyBind bind, Key key)
{
    choices->changed[bind] = key == key_binds[bind].usual ? 0 : key;
}

KeyBind key_choices_set(KeyChoices *choices, KeyBind bind, Key key)
{
    KeyBind holder = key_choices_find(choices, key);
    if (holder != BIND_COUNT)
        assign(choices, holder, key_choices_get(choices, bind));
    assign(choices, bind, key);
    return holder == bind ? BIND_COUNT : holder;
}

Key key_choice_of_press(Key key)
{
    if (key >= PRESS_UP && key <= PRESS_LEFT)
        return key;
    bool is_typed = key >= 0 && !(key & FROM_PASTE) && key_is_character(key);
    return is_typed && text_is_printable(key_character(key)) ? utf8proc_tolower(key_character(key))
                                                             : 0;
}

Phrase key_choice_spell(Key key)
{
    for (int i = 0; i < COUNT_OF(words); i++)
        if (words[i].key == key)
            return phrase_format("%s", words[i].word);
    Phrase word = {""};
    utf8proc_encode_char(key, (utf8proc_uint8_t *)word.text);
    return word;
}

Key key_choice_read(const char *text)
{
    for (int i = 0; i < COUNT_OF(words); i++)
        if (strcasecmp(words[i].word, text) == 0)
            return words[i].key;
    Key key = *text ? text_next(&text) : 0;
    return *text ? 0 : key_choice_of_press(key);
}
