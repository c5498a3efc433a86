#include "client/input/keymap.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <utf8proc.h>

#include "client/input/layout.h"
#include "common/base/array.h"
#include "common/base/text.h"

enum { MAX_SET_KEYS = 10, MAX_SETS = 6 };
/* In the table, this and a KeyBind stand for whichever key the player has given that bind. */
enum { CHOSEN = 1 << 26 };

/* A keyboard belongs to the whole process. */
static KeyChoices choices;

/* One key for each of a row's actions, in their order. */
typedef struct {
    Key keys[MAX_SET_KEYS];
    const char *name;    /* what the help calls a set that is known by a name */
    const char *symbols; /* stands in hints for the list of its keys */
} KeySet;

typedef struct {
    KeyContext contexts;
    Action action; /* the first, if the sets have several keys */
    const char *label, *help;
    KeySet sets[MAX_SETS]; /* hints show the first */
} KeymapRow;

/* clang-format off */
#define SET(...) {.keys = {__VA_ARGS__}}
#define PAD(digit) (FROM_KEYPAD | (digit))
#define BIND(name) (CHOSEN | BIND_##name)
#define CTRL_AND(letter) ((letter) & 0x1f)
#define ARROWS {{PRESS_UP, PRESS_RIGHT, PRESS_DOWN, PRESS_LEFT}, "arrows", "←↑↓→"}
#define FIRSTS {{BIND(UP), BIND(RIGHT), BIND(DOWN), BIND(LEFT)}, "arrows", "←↑↓→"}
#define SECONDS {{BIND(SECOND_UP), BIND(SECOND_RIGHT), BIND(SECOND_DOWN), BIND(SECOND_LEFT)}, "WASD", NULL}
#define SECONDS_UP_DOWN SET(BIND(SECOND_UP), BIND(SECOND_DOWN))
#define HJKL {{'k', 'l', 'j', 'h'}, "hjkl", NULL}
#define KEYPAD SET(PAD('8'), PAD('6'), PAD('2'), PAD('4'))
#define DIGITS SET('8', '6', '2', '4')
#define TOOL_ARROWS {{PRESS_UP, PRESS_RIGHT, PRESS_DOWN, PRESS_LEFT}, NULL, "arrows"}
#define UP_DOWN SET(PRESS_UP, PRESS_DOWN)
#define WHEEL SET(PRESS_WHEEL_UP, PRESS_WHEEL_DOWN)
#define ENTER SET(PRESS_ENTER)
#define ESCAPE SET(PRESS_ESCAPE)
#define BACKSPACE SET(PRESS_BACKSPACE)
#define TAB SET(PRESS_TAB)

/* The help screen lists the rows in this order. */
static const KeymapRow keymap[] = {
    {KEYS_GAME, ACTION_UP, "steer", "steer", {FIRSTS, SECONDS, HJKL, KEYPAD}},
    {KEYS_SECOND, ACTION_UP, "steer", NULL, {SECONDS}},
    {KEYS_LOBBY, ACTION_READY, "ready", "ready, not ready", {ENTER}},
    {KEYS_GAME, ACTION_CALL_HELP, "help!", "call \"help!\"", {SET(BIND(CALL_HELP))}},
    /* The keypad's keys are for those whose 2, 4 and 6 steer: see keymap_game_action. */
    {KEYS_GAME, ACTION_CALL_COOKIE, "cookie now!", "call \"cookie now!\"",
     {SET(BIND(CALL_COOKIE)), SET(PAD('5'))}},
    {KEYS_GAME, ACTION_CALL_WAIT, "wait!", "call \"wait!\"", {SET(BIND(CALL_WAIT))}},
    {KEYS_GAME, ACTION_CALL_FOLLOW, "with me", NULL, {SET(BIND(CALL_FOLLOW)), SET(PAD('9'))}},
    {KEYS_GAME, ACTION_CALL_GUARD, "cookie", NULL, {SET(BIND(CALL_GUARD))}},
    {KEYS_GAME, ACTION_CALL_HOLD, "hold", NULL, {SET(BIND(CALL_HOLD)), SET(PAD('0'))}},
    {KEYS_GAME, ACTION_CALL_GO, "go", NULL, {SET(BIND(CALL_GO))}},
    {KEYS_GAME, ACTION_CHAT, "chat", "chat", {SET(BIND(CHAT))}},
    {KEYS_PLAY, ACTION_PAUSE, "pause", "pause, resume", {SET(BIND(PAUSE))}},
    {KEYS_PLAY, ACTION_PLAY_ON, "plays on", NULL, {ENTER}},
    {KEYS_PLAY, ACTION_RETRY, "retries", NULL, {BACKSPACE}},

    {KEYS_REPLAY, ACTION_PAUSE, "pause", "pause, play", {SET(' '), SET(BIND(PAUSE))}},
    {KEYS_REPLAY, ACTION_PLAY_ON, "plays on", NULL, {ENTER}},
    {KEYS_REPLAY, ACTION_REWIND, "seek", "5 s back, forward",
     {SET(PRESS_LEFT, PRESS_RIGHT), SET(BIND(SECOND_LEFT), BIND(SECOND_RIGHT)), SET('h', 'l'),
      SET(PAD('4'), PAD('6'))}},
    {KEYS_REPLAY, ACTION_FASTER, "speed", "faster, slower",
     {UP_DOWN, SECONDS_UP_DOWN, SET('k', 'j'), SET(PAD('8'), PAD('2')), SET('+', '-'), SET('=')}},
    {KEYS_REPLAY, ACTION_PICK, "jump", "jump to a tenth",
     {{{'0', '1', '2', '3', '4', '5', '6', '7', '8', '9'}, NULL, "0-9"}}},
    {KEYS_REPLAY, ACTION_STEP, "step", "one tick on", {SET('.')}},
    {KEYS_REPLAY, ACTION_FOLLOW, "follow", "follow another", {TAB}},

    {KEYS_GAME | KEYS_REPLAY, ACTION_PLANS, "ghosts' plans", "ghosts' plans", {SET(BIND(PLANS))}},
    {KEYS_GAME | KEYS_REPLAY, ACTION_MUTE, "sound", "sound off, on", {SET(BIND(MUTE))}},
    {KEYS_LOBBY, ACTION_MODE, "settings", "lobby settings",
     {SET(BIND(MODE), BIND(MAZE), BIND(DIFFICULTY), BIND(BOTS))}},
    {KEYS_GAME, ACTION_KEEP_MAZE, "keeps a copy", NULL, {SET(BIND(KEEP_MAZE))}},
    {KEYS_GAME, ACTION_TAKE_SEAT, "takes a free seat", NULL, {SET(BIND(TAKE_SEAT))}},
    {KEYS_GAME, ACTION_KICK, "kick", "kick (leader)", {SET(BIND(KICK))}},
    {KEYS_GAME, ACTION_MUTE_PLAYER, "mute", "mute a player", {SET(BIND(MUTE_PLAYER))}},
    {KEYS_GAME, ACTION_INVITE, "invite", "invite", {SET(BIND(INVITE))}},
    {KEYS_GAME, ACTION_NEW_KEY, "new key", NULL, {SET(BIND(NEW_KEY))}},
    {KEYS_GAME, ACTION_COPY, "copies", NULL, {SET(BIND(COPY))}},
    {KEYS_GAME, ACTION_LET_IN, "lets them in", NULL, {SET(BIND(LET_IN))}},
    {KEYS_GAME, ACTION_TURN_AWAY, "turns them away", NULL, {SET(BIND(TURN_AWAY))}},
    {KEYS_GAME, ACTION_FOLLOW, "follow", "follow (watching)", {TAB}},

    {KEYS_MENU, ACTION_PREVIOUS_ROW, "choose", NULL,
     {UP_DOWN, SECONDS_UP_DOWN, SET('k', 'j'), SET(PAD('8'), PAD('2')), SET(0, PRESS_TAB), WHEEL}},
    {KEYS_ROOMS, ACTION_PREVIOUS_ROW, "choose", NULL,
     {UP_DOWN, SET(PAD('8'), PAD('2')), SET('8', '2'), SET(0, PRESS_TAB), WHEEL}},
    {KEYS_FORM, ACTION_PREVIOUS_ROW, "choose", NULL, {UP_DOWN, SET(0, PRESS_TAB), WHEEL}},
    {KEYS_MENU, ACTION_PICK, "go", NULL, {SET('1', '2', '3', '4', '5', '6', '7', '8')}},
    {KEYS_LIST, ACTION_UP, "choose", NULL,
     {ARROWS, SECONDS, HJKL, KEYPAD, DIGITS,
      SET(PRESS_WHEEL_UP, 0, PRESS_WHEEL_DOWN)}},
    {KEYS_MENU | KEYS_FORM | KEYS_LIST | KEYS_PROMPT, ACTION_ACCEPT, "go", NULL, {ENTER}},
    {KEYS_ROOMS, ACTION_ACCEPT, "join", NULL, {ENTER}},
    {KEYS_ROOMS, ACTION_WATCH, "watch", NULL, {SET('w')}},
    {KEYS_ROOMS, ACTION_REFRESH, "refresh", NULL, {SET('r')}},
    {KEYS_FORM, ACTION_FORGET, "forget", NULL, {SET(PRESS_DELETE), SET(PRESS_CTRL_D)}},
    {KEYS_MENU | KEYS_ROOMS | KEYS_FORM | KEYS_LIST, ACTION_BACK, "back", NULL, {ESCAPE}},
    {KEYS_PROMPT | KEYS_LESSON, ACTION_BACK, "back", NULL, {ESCAPE}},
    {KEYS_PROMPT, ACTION_UP, "choose", NULL,
     {{{PRESS_UP, PRESS_RIGHT, PRESS_DOWN, PRESS_LEFT}, NULL, "↑ ↓"}}},

    {KEYS_CHAT, ACTION_UP, "steer", NULL, {ARROWS}},
    {KEYS_CHAT, ACTION_ACCEPT, "sends", NULL, {ENTER}},
    {KEYS_CHAT, ACTION_BACK, "closes", NULL, {ESCAPE}},
    {KEYS_CHAT | KEYS_FORM, ACTION_ERASE, "erase", NULL, {SET(PRESS_BACKSPACE, PRESS_ERASE_LINE)}},

    {KEYS_QUESTION | KEYS_PROMPT, ACTION_YES, "yes", NULL, {SET('y')}},
    {KEYS_QUESTION | KEYS_PROMPT, ACTION_NO, "no", NULL, {SET('n')}},
    {KEYS_QUESTION, ACTION_WATCH, "watch", NULL, {SET('w')}},
    {KEYS_QUESTION, ACTION_TAKE_SEAT, "watch, and take the next free seat", NULL, {SET('e')}},
    {KEYS_QUESTION, ACTION_OTHER_ROOM, "go to another room", NULL, {SET('o')}},
    {KEYS_PEOPLE, ACTION_PICK, "choose", NULL, {SET('1', '2', '3', '4')}},
    {KEYS_PEOPLE, ACTION_NEXT_ROW, "more", NULL, {TAB}},
    {KEYS_PEOPLE, ACTION_BACK, "nobody", NULL, {ESCAPE}},

    {KEYS_LESSON, ACTION_PAUSE, "pause", "pause, or go on", {SET(' '), SET('p'), SET(BIND(PAUSE))}},
    {KEYS_LESSON, ACTION_STEP, "step", "one step on", {SET('n'), SET('.')}},
    {KEYS_LESSON, ACTION_STEP_BACK, "back", "one step back", {SET('b'), SET(','), BACKSPACE}},
    {KEYS_LESSON, ACTION_FASTER, "speed", "twice or half the speed", {SET('+', '-'), SET('=')}},
    {KEYS_LESSON, ACTION_FINISH, "end", "skip to the end", {ENTER}},
    {KEYS_LESSON, ACTION_RESTART, "restart", "start again", {SET('r')}},
    {KEYS_LESSON, ACTION_NEXT_SEARCH, "search", "the next of the three searches", {SET('a')}},
    {KEYS_LESSON, ACTION_RACE, "race", "race all three, or show one again", {SET('v')}},
    {KEYS_LESSON, ACTION_MOVE_START, "start", "move the start; or drag it, or right-click",
     {SET('s')}},
    {KEYS_LESSON, ACTION_MOVE_GOAL, "goal", "move the goal; or click", {SET('e')}},
    {KEYS_LESSON, ACTION_UP, "scroll", "scroll, or move the start or the goal",
     {TOOL_ARROWS, FIRSTS, HJKL, KEYPAD, DIGITS}},
    {KEYS_LESSON, ACTION_FOLLOW, "follow", "follow the search again after scrolling", {SET('f')}},
    {KEYS_LESSON, ACTION_ZOOM, "zoom", "zoom; large tiles show their costs", {SET('z')}},

    {KEYS_EDITOR, ACTION_UP, "move", "move the cursor; the wheel scrolls",
     {TOOL_ARROWS, FIRSTS, HJKL, KEYPAD}},
    {KEYS_EDITOR, ACTION_PICK, "brush", "choose what to draw",
     {{{'1', '2', '3', '4', '5', '6', '7', '8', '9', '0'}, NULL, "0-9"}}},
    {KEYS_EDITOR, ACTION_PAINT, "draw", "draw one tile; or click and drag", {SET(' ')}},
    {KEYS_EDITOR, ACTION_PEN, "pen", "pen down or up: draw as you move", {ENTER}},
    {KEYS_EDITOR, ACTION_ERASE, "erase", "erase one tile; or use the right button",
     {SET('x'), SET(PRESS_DELETE), BACKSPACE}},
    {KEYS_EDITOR, ACTION_MIRROR, "mirror", "mirror: left and right, four ways, or off", {SET('m')}},
    {KEYS_EDITOR, ACTION_FILL, "fill", "put dots on all floor that a player can reach", {SET('f')}},
    {KEYS_EDITOR, ACTION_UNDO, "undo", "undo", {SET('u')}},
    {KEYS_EDITOR, ACTION_REDO, "redo", "redo", {SET('y'), SET(CTRL_AND('y')), SET(CTRL_AND('r'))}},
    {KEYS_EDITOR, ACTION_RESIZE, "resize", "change the width and the height", {SET('r')}},
    {KEYS_EDITOR, ACTION_START_OVER, "new", "start over: blank, built-in or generated", {SET('n')}},
    {KEYS_EDITOR, ACTION_NEXT_FAULT, "find", "go to the next tile that is out of reach", {TAB}},
    {KEYS_EDITOR, ACTION_ZOOM, "zoom", "zoom", {SET('z')}},
    {KEYS_EDITOR, ACTION_PLAYTEST, "play", "play it, and come back", {SET('p')}},
    {KEYS_EDITOR, ACTION_TRIAL, "bots", "let bots play it 100 times", {SET('b')}},
    {KEYS_EDITOR, ACTION_BACK, "hide", "lift the pen, stop the bots, or hide their marks", {ESCAPE}},
    {KEYS_EDITOR, ACTION_SAVE, "save", "save", {SET('s'), SET(CTRL_AND('s'))}},
    {KEYS_EDITOR, ACTION_SAVE_AS, "save as", "save under another name", {SET('a')}},

    {KEYS_TOOL, ACTION_HELP, "keys", NULL, {SET('?'), SET(BIND(HELP))}},
    {KEYS_TOOL, ACTION_QUIT, "quit", "quit", {SET('q'), SET(BIND(QUIT))}},
    {KEYS_GAME | KEYS_MENU | KEYS_REPLAY, ACTION_HELP, "help", NULL, {SET(BIND(HELP))}},
    {KEYS_ANYWHERE & ~(KEYS_FORM | KEYS_CHAT), ACTION_QUIT, "quit", "quit", {SET(BIND(QUIT))}},
    {KEYS_ANYWHERE, ACTION_INTERRUPT, "quit", NULL, {SET(PRESS_INTERRUPT)}},
    {KEYS_ANYWHERE, ACTION_SUSPEND, "suspend", NULL, {SET(PRESS_SUSPEND)}},
    {KEYS_ANYWHERE, ACTION_REDRAW, "redraw", NULL, {SET(PRESS_REDRAW)}},
};
/* clang-format on */

void keymap_choose(const KeyChoices *chosen)
{
    choices = *chosen;
}

static Key key_of_entry(Key entry)
{
    return entry & CHOSEN ? key_choices_get(&choices, (KeyBind)(entry & ~CHOSEN)) : entry;
}

/* Where a key that the player chose meets a fixed one, the lower rank has it. */
typedef enum { RANK_FIRST, RANK_MAIN, RANK_CHOSEN, RANK_SPARE, RANK_LAST, RANK_NONE } Rank;

/* The maze tool's commands can't be changed, so each must keep a key. A chosen letter counts there
 * only as typed, which leaves its capital to the command. Any other key stays the command's. */
static Rank rank_of_chosen(KeyContext context, Key key, bool as_typed)
{
    if (!(context & KEYS_TOOL))
        return RANK_CHOSEN;
    return !as_typed ? RANK_NONE : key >= 'a' && key <= 'z' ? RANK_FIRST : RANK_LAST;
}

static Action action_of_key(KeyContext context, Key key, bool as_typed)
{
    Rank chosen = rank_of_chosen(context, key, as_typed);
    Action action = ACTION_NONE;
    Rank best = RANK_NONE;
    for (const KeymapRow *row = keymap; key && row < keymap + COUNT_OF(keymap); row++) {
        for (int set = 0; (row->contexts & context) && set < MAX_SETS; set++) {
            for (int i = 0; i < MAX_SET_KEYS; i++) {
                Key entry = row->sets[set].keys[i];
                Rank rank = entry & CHOSEN ? chosen : set == 0 ? RANK_MAIN : RANK_SPARE;
                if (rank < best && key_of_entry(entry) == key) {
                    action = (Action)(row->action + i);
                    best = rank;
                }
            }
        }
    }
    return action;
}

Action keymap_action(KeyContext context, Key key)
{
    if (key & FROM_PASTE)
        return ACTION_NONE;
    const Key readings[] = {key, key_choice_of_press(key), layout_latin_key(key_character(key))};
    Action action = ACTION_NONE;
    for (int i = 0; i < COUNT_OF(readings) && action == ACTION_NONE; i++)
        action = action_of_key(context, readings[i], i == 0);
    return action;
}

Action keymap_game_action(LastSteering *last, KeyContext context, Key key)
{
    Action action = keymap_action(context, key);
    Action on_keypad = keymap_action(context, key | FROM_KEYPAD);
    bool is_order = action >= ACTION_CALL_FOLLOW && action <= ACTION_CALL_GO;
    if (action_direction(action) != DIR_NONE) {
        *last = STEERED_OTHERWISE;
        return action;
    }
    if (action_direction(on_keypad) != DIR_NONE &&
        (action == ACTION_NONE || (is_order && *last == STEERED_NOT_YET)))
        *last = STEERED_BY_KEYPAD;
    return *last == STEERED_BY_KEYPAD && on_keypad != ACTION_NONE ? on_keypad : action;
}

static int count_actions(const KeymapRow *row)
{
    int count = 0;
    while (count < MAX_SET_KEYS && row->sets[0].keys[count])
        count++;
    return count;
}

static const KeymapRow *row_of_action(KeyContext context, Action action)
{
    for (const KeymapRow *row = keymap; row < keymap + COUNT_OF(keymap); row++)
        if ((row->contexts & context) && action >= row->action &&
            (int)(action - row->action) < count_actions(row))
            return row;
    abort(); /* the action has no key in this context */
}

KeyName keymap_name_of_key(Key key)
{
    static const struct {
        Key key;
        KeyName name;
    } names[] = {
        {PRESS_UP, {"↑"}},       {PRESS_RIGHT, {"→"}},     {PRESS_DOWN, {"↓"}},
        {PRESS_LEFT, {"←"}},     {PRESS_ENTER, {"Enter"}}, {PRESS_TAB, {"Tab"}},
        {PRESS_ESCAPE, {"Esc"}}, {' ', {"Space"}},         {PRESS_BACKSPACE, {"Backspace"}},
        {PRESS_DELETE, {"Del"}}};
    for (int i = 0; i < COUNT_OF(names); i++)
        if (names[i].key == key)
            return names[i].name;
    KeyName name = {""};
    if (key < ' ')
        snprintf(name.text, sizeof name.text, "Ctrl-%c", '@' + key);
    else
        utf8proc_encode_char(key_character(key), (utf8proc_uint8_t *)name.text);
    return name;
}

static void add_word(KeyName *name, const char *word)
{
    size_t used = strlen(name->text);
    snprintf(name->text + used, sizeof name->text - used, "%s%s", used ? " " : "", word);
}

static bool is_changed(const KeySet *set)
{
    for (int i = 0; i < MAX_SET_KEYS; i++)
        if ((set->keys[i] & CHOSEN) && choices.changed[set->keys[i] & ~CHOSEN])
            return true;
    return false;
}

static bool is_overruled(const KeymapRow *row, const KeySet *set)
{
    for (int i = 0; i < count_actions(row); i++)
        if (action_of_key(row->contexts, key_of_entry(set->keys[i]), true) != row->action + i)
            return true;
    return false;
}

/* Four keys that steer are spelled as WASD is. */
static KeyName name_of_set(const KeySet *set, const char *usual)
{
    static const Direction order[] = {DIR_UP, DIR_LEFT, DIR_DOWN, DIR_RIGHT};
    KeyName name = {""};
    if (!is_changed(set))
        add_word(&name, usual);
    for (int i = 0; is_changed(set) && i < COUNT_OF(order); i++) {
        Key key = key_of_entry(set->keys[order[i]]);
        size_t used = strlen(name.text);
        text_copy(name.text + used, sizeof name.text - used,
                  keymap_name_of_key(key_is_character(key) ? utf8proc_toupper(key) : key).text);
    }
    return name;
}

/* The key of a row's first set. If the player has taken that letter, it is the capital. */
static Key main_key(KeyContext context, const KeymapRow *row, int index)
{
    Key key = key_of_entry(row->sets[0].keys[index]);
    bool is_taken =
        (context & KEYS_TOOL) && action_of_key(context, key, true) != row->action + index;
    return is_taken ? utf8proc_toupper(key) : key;
}

static KeyHint hint_of_row(KeyContext context, const KeymapRow *row)
{
    KeyHint hint = {.label = row->label, .help = row->help};
    if (row->sets[0].symbols)
        hint.keys = name_of_set(&row->sets[0], row->sets[0].symbols);
    else
        for (int i = 0; i < count_actions(row); i++)
            add_word(&hint.keys, keymap_name_of_key(main_key(context, row, i)).text);
    return hint;
}

static KeyHint help_of_row(KeyContext context, const KeymapRow *row)
{
    KeyHint hint = hint_of_row(context, row);
    for (const KeySet *set = row->sets; set < row->sets + MAX_SETS && set->name; set++)
        if (!is_overruled(row, set))
            add_word(&hint.help_keys, name_of_set(set, set->name).text);
    if (!hint.help_keys.text[0])
        hint.help_keys = hint.keys;
    return hint;
}

Key keymap_main_key(KeyContext context, Action action)
{
    const KeymapRow *row = row_of_action(context, action);
    return main_key(context, row, (int)(action - row->action));
}

KeyName keymap_key_name(KeyContext context, Action action)
{
    return keymap_name_of_key(keymap_main_key(context, action));
}

KeyHint keymap_hint(KeyContext context, Action action)
{
    return hint_of_row(context, row_of_action(context, action));
}

KeyName keymap_all_keys(KeyContext context, Action action)
{
    return help_of_row(context, row_of_action(context, action)).help_keys;
}

bool keymap_help_row(KeyContext context, int index, KeyHint *hint)
{
    for (const KeymapRow *row = keymap; row < keymap + COUNT_OF(keymap); row++) {
        if ((row->contexts & context) && row->help && index-- == 0) {
            *hint = help_of_row(context, row);
            return true;
        }
    }
    return false;
}
