#include "client/input/key_choices.h"

#include <strings.h>
#include <utf8proc.h>

#include "common/base/array.h"
#include "common/base/text.h"

const KeyBindSpec key_binds[BIND_COUNT] = {
    [BIND_UP] = {"up", "Up", PRESS_UP},
    [BIND_LEFT] = {"left", "Left", PRESS_LEFT},
    [BIND_DOWN] = {"down", "Down", PRESS_DOWN},
    [BIND_RIGHT] = {"right", "Right", PRESS_RIGHT},
    [BIND_SECOND_UP] = {"second_up", "Second player up", 'w'},
    [BIND_SECOND_LEFT] = {"second_left", "Second player left", 'a'},
    [BIND_SECOND_DOWN] = {"second_down", "Second player down", 's'},
    [BIND_SECOND_RIGHT] = {"second_right", "Second player right", 'd'},
    [BIND_CALL_HELP] = {"call_help", "Call for help", '1'},
    [BIND_CALL_COOKIE] = {"call_cookie", "Call for the cookie", '2'},
    [BIND_CALL_WAIT] = {"call_wait", "Call to wait", '3'},
    [BIND_CALL_FOLLOW] = {"order_follow", "Order: with me", '4'},
    [BIND_CALL_GUARD] = {"order_cookie", "Order: cookie", '5'},
    [BIND_CALL_HOLD] = {"order_hold", "Order: hold", '6'},
    [BIND_CALL_GO] = {"order_go", "Order: go", '7'},
    [BIND_CHAT] = {"chat", "Chat", 't'},
    [BIND_PAUSE] = {"pause", "Pause", 'p'},
    [BIND_MUTE] = {"mute", "Mute", 'u'},
    [BIND_PLANS] = {"plans", "Ghosts' plans", 'o'},
    [BIND_HELP] = {"help", "How to play", '?'},
    [BIND_QUIT] = {"quit", "Quit", 'q'},
    [BIND_MODE] = {"mode", "Mode", 'g'},
    [BIND_MAZE] = {"maze", "Maze", 'm'},
    [BIND_DIFFICULTY] = {"difficulty", "Difficulty", 'f'},
    [BIND_BOTS] = {"bots", "Bots", 'b'},
    [BIND_KEEP_MAZE] = {"keep_maze", "Keep a maze", 'v'},
    [BIND_TAKE_SEAT] = {"take_seat", "Take a seat", 'e'},
    [BIND_KICK] = {"kick", "Kick", 'x'},
    [BIND_INVITE] = {"invite", "Invite", 'i'},
    [BIND_COPY] = {"copy", "Copy", 'c'},
    [BIND_LET_IN] = {"let_in", "Let in", 'y'},
    [BIND_TURN_AWAY] = {"turn_away", "Turn away", 'n'},
    [BIND_MUTE_PLAYER] = {"mute_player", "Mute a player", 'z'},
    [BIND_NEW_KEY] = {"new_key", "New room key", 'r'},
};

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
