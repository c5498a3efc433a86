#include "client/input/key_choices.h"

#include <strings.h>
#include <utf8proc.h>

#include "common/base/array.h"
#include "common/base/text.h"

const KeyJobSpec key_jobs[JOB_COUNT] = {
    [JOB_UP] = {"up", "Up", PRESS_UP},
    [JOB_LEFT] = {"left", "Left", PRESS_LEFT},
    [JOB_DOWN] = {"down", "Down", PRESS_DOWN},
    [JOB_RIGHT] = {"right", "Right", PRESS_RIGHT},
    [JOB_SECOND_UP] = {"second_up", "Second player up", 'w'},
    [JOB_SECOND_LEFT] = {"second_left", "Second player left", 'a'},
    [JOB_SECOND_DOWN] = {"second_down", "Second player down", 's'},
    [JOB_SECOND_RIGHT] = {"second_right", "Second player right", 'd'},
    [JOB_CALL_HELP] = {"call_help", "Call for help", '1'},
    [JOB_CALL_COOKIE] = {"call_cookie", "Call for the cookie", '2'},
    [JOB_CALL_WAIT] = {"call_wait", "Call to wait", '3'},
    [JOB_CHAT] = {"chat", "Chat", 't'},
    [JOB_PAUSE] = {"pause", "Pause", 'p'},
    [JOB_MUTE] = {"mute", "Mute", 'u'},
    [JOB_PLANS] = {"plans", "Ghosts' plans", 'o'},
    [JOB_HELP] = {"help", "How to play", '?'},
    [JOB_QUIT] = {"quit", "Quit", 'q'},
    [JOB_MODE] = {"mode", "Mode", 'g'},
    [JOB_MAZE] = {"maze", "Maze", 'm'},
    [JOB_DIFFICULTY] = {"difficulty", "Difficulty", 'f'},
    [JOB_BOTS] = {"bots", "Bots", 'b'},
    [JOB_KEEP_MAZE] = {"keep_maze", "Keep a maze", 'v'},
    [JOB_TAKE_SEAT] = {"take_seat", "Take a seat", 'e'},
    [JOB_KICK] = {"kick", "Kick", 'x'},
    [JOB_INVITE] = {"invite", "Invite", 'i'},
    [JOB_COPY] = {"copy", "Copy", 'c'},
    [JOB_LET_IN] = {"let_in", "Let in", 'y'},
    [JOB_TURN_AWAY] = {"turn_away", "Turn away", 'n'},
};

/* In an INI file a space is trimmed, and a semicolon starts a comment. */
static const struct {
    Key key;
    KeyWord word;
} words[] = {{PRESS_UP, {"up"}},       {PRESS_LEFT, {"left"}}, {PRESS_DOWN, {"down"}},
             {PRESS_RIGHT, {"right"}}, {' ', {"space"}},       {';', {"semicolon"}}};

Key key_choices_get(const KeyChoices *choices, KeyJob job)
{
    return choices->changed[job] ? choices->changed[job] : key_jobs[job].usual;
}

KeyJob key_choices_find(const KeyChoices *choices, Key key)
{
    KeyJob job = 0;
    while (job < JOB_COUNT && key_choices_get(choices, job) != key)
        job++;
    return job;
}

static void assign(KeyChoices *choices, KeyJob job, Key key)
{
    choices->changed[job] = key == key_jobs[job].usual ? 0 : key;
}

KeyJob key_choices_set(KeyChoices *choices, KeyJob job, Key key)
{
    KeyJob holder = key_choices_find(choices, key);
    if (holder != JOB_COUNT)
        assign(choices, holder, key_choices_get(choices, job));
    assign(choices, job, key);
    return holder == job ? JOB_COUNT : holder;
}

Key key_choice_of_press(Key key)
{
    if (key >= PRESS_UP && key <= PRESS_LEFT)
        return key;
    bool is_typed = key >= 0 && !(key & FROM_PASTE) && key_is_character(key);
    return is_typed && text_is_printable(key_character(key)) ? utf8proc_tolower(key_character(key))
                                                             : 0;
}

KeyWord key_choice_spell(Key key)
{
    for (int i = 0; i < COUNT_OF(words); i++)
        if (words[i].key == key)
            return words[i].word;
    KeyWord word = {""};
    utf8proc_encode_char(key, (utf8proc_uint8_t *)word.text);
    return word;
}

Key key_choice_read(const char *text)
{
    for (int i = 0; i < COUNT_OF(words); i++)
        if (strcasecmp(words[i].word.text, text) == 0)
            return words[i].key;
    Key key = *text ? text_next(&text) : 0;
    return *text ? 0 : key_choice_of_press(key);
}
