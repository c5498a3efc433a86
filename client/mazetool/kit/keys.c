#include "client/mazetool/kit/keys.h"

#include <stdlib.h>

#include "client/input/layout.h"
#include "common/base/array.h"
#include "common/base/text.h"

enum { MAX_ROW_KEYS = 12 };

typedef struct {
    unsigned places;
    ToolAction action;
    int action_count; /* the keys go through that many actions in turn */
    const char *name, *label, *help;
    Key keys[MAX_ROW_KEYS];
} Row;

/* clang-format off */
#define CTRL_AND(letter) ((letter) & 0x1f)
#define PAD(digit) (FROM_KEYPAD | (digit))
#define ARROWS PRESS_UP, PRESS_RIGHT, PRESS_DOWN, PRESS_LEFT
#define DIRECTIONS ARROWS, 'k', 'l', 'j', 'h', PAD('8'), PAD('6'), PAD('2'), PAD('4')

/* The help lists the rows in this order. */
static const Row rows[] = {
    {IN_LESSON, DO_PAUSE, 1, "Space", "pause", "pause, or go on", {' ', 'p'}},
    {IN_LESSON, DO_STEP, 1, "n", "step", "one step on", {'n', '.'}},
    {IN_LESSON, DO_STEP_BACK, 1, "b", "back", "one step back", {'b', ',', PRESS_BACKSPACE}},
    {IN_LESSON, DO_FASTER, 2, "+ -", "speed", "twice or half the speed", {'+', '-', '='}},
    {IN_LESSON, DO_FINISH, 1, "Enter", "end", "skip to the end", {PRESS_ENTER}},
    {IN_LESSON, DO_RESTART, 1, "r", "restart", "start again", {'r'}},
    {IN_LESSON, DO_NEXT_SEARCH, 1, "a", "search", "the next of the three searches", {'a'}},
    {IN_LESSON, DO_RACE, 1, "v", "race", "race all three, or show one again", {'v'}},
    {IN_LESSON, DO_MOVE_START, 1, "s", "start", "move the start; or drag it, or right-click", {'s'}},
    {IN_LESSON, DO_MOVE_GOAL, 1, "e", "goal", "move the goal; or click", {'e'}},
    {IN_LESSON, DO_UP, 4, "arrows", "scroll", "scroll, or move the start or the goal", {DIRECTIONS}},
    {IN_LESSON, DO_UP, 4, NULL, NULL, NULL, {'8', '6', '2', '4'}},
    {IN_LESSON, DO_FOLLOW, 1, "f", "follow", "follow the search again after scrolling", {'f'}},
    {IN_LESSON, DO_ZOOM, 1, "z", "zoom", "zoom; large tiles show their costs", {'z'}},

    {IN_EDITOR, DO_UP, 4, "arrows", "move", "move the cursor; the wheel scrolls", {DIRECTIONS}},
    {IN_EDITOR, DO_BRUSH, 10, "0-9", "brush", "choose what to draw",
     {'1', '2', '3', '4', '5', '6', '7', '8', '9', '0'}},
    {IN_EDITOR, DO_PAINT, 1, "Space", "draw", "draw one tile; or click and drag", {' '}},
    {IN_EDITOR, DO_PEN, 1, "Enter", "pen", "pen down or up: draw as you move", {PRESS_ENTER}},
    {IN_EDITOR, DO_ERASE, 1, "x", "erase", "erase one tile; or use the right button",
     {'x', PRESS_DELETE, PRESS_BACKSPACE}},
    {IN_EDITOR, DO_MIRROR, 1, "m", "mirror", "mirror: left and right, four ways, or off", {'m'}},
    {IN_EDITOR, DO_FILL, 1, "f", "fill", "put dots on all floor that a player can reach", {'f'}},
    {IN_EDITOR, DO_UNDO, 1, "u", "undo", "undo", {'u'}},
    {IN_EDITOR, DO_REDO, 1, "y", "redo", "redo", {'y', CTRL_AND('y'), CTRL_AND('r')}},
    {IN_EDITOR, DO_RESIZE, 1, "r", "resize", "change the width and the height", {'r'}},
    {IN_EDITOR, DO_START_OVER, 1, "n", "new", "start over: blank, built-in or generated", {'n'}},
    {IN_EDITOR, DO_NEXT_FAULT, 1, "Tab", "find", "go to the next tile that is out of reach", {PRESS_TAB}},
    {IN_EDITOR, DO_ZOOM, 1, "z", "zoom", "zoom", {'z'}},
    {IN_EDITOR, DO_PLAY, 1, "p", "play", "play it, and come back", {'p'}},
    {IN_EDITOR, DO_TRIAL, 1, "b", "bots", "let bots play it 100 times", {'b'}},
    {IN_EDITOR, DO_CANCEL, 1, "Esc", "hide", "lift the pen, stop the bots, or hide their marks", {PRESS_ESCAPE}},
    {IN_EDITOR, DO_SAVE, 1, "s", "save", "save", {'s', CTRL_AND('s')}},
    {IN_EDITOR, DO_SAVE_AS, 1, "a", "save as", "save under another name", {'a'}},

    {IN_LESSON | IN_EDITOR, DO_HELP, 1, "?", "keys", NULL, {'?'}},
    {IN_LESSON | IN_EDITOR, DO_QUIT, 1, "q", "quit", "quit", {'q'}},

    {IN_DIALOG, DO_UP, 4, "↑ ↓", "choose", NULL, {ARROWS}},
    {IN_DIALOG, DO_ACCEPT, 1, "Enter", "go", NULL, {PRESS_ENTER}},
    {IN_DIALOG | IN_LESSON, DO_CANCEL, 1, "Esc", "back", NULL, {PRESS_ESCAPE}},
    {IN_DIALOG, DO_ERASE, 1, NULL, NULL, NULL, {PRESS_BACKSPACE}},
    {IN_DIALOG, DO_ERASE_LINE, 1, NULL, NULL, NULL, {PRESS_ERASE_LINE}},
    {IN_DIALOG, DO_YES, 1, "y", "yes", NULL, {'y'}},
    {IN_DIALOG, DO_NO, 1, "n", "no", NULL, {'n'}},
};
/* clang-format on */

static ToolAction action_of_key(KeyPlace place, Key key)
{
    for (const Row *row = rows; key && row < rows + COUNT_OF(rows); row++)
        for (int i = 0; (row->places & place) && i < MAX_ROW_KEYS; i++)
            if (row->keys[i] == key)
                return (ToolAction)(row->action + i % row->action_count);
    return DO_NOTHING;
}

/* The game's jobs that this program has too. */
static const struct {
    KeyJob job;
    unsigned places;
    ToolAction action;
} shared_jobs[] = {
    {JOB_UP, IN_LESSON | IN_EDITOR, DO_UP},     {JOB_RIGHT, IN_LESSON | IN_EDITOR, DO_RIGHT},
    {JOB_DOWN, IN_LESSON | IN_EDITOR, DO_DOWN}, {JOB_LEFT, IN_LESSON | IN_EDITOR, DO_LEFT},
    {JOB_HELP, IN_LESSON | IN_EDITOR, DO_HELP}, {JOB_QUIT, IN_LESSON | IN_EDITOR, DO_QUIT},
    {JOB_PAUSE, IN_LESSON, DO_PAUSE},
};

static KeyChoices chosen;

void keys_choose(const KeyChoices *choices)
{
    chosen = *choices;
}

static ToolAction chosen_action(KeyPlace place, Key key)
{
    bool has_capital = key >= 'a' && key <= 'z';
    if (!has_capital && action_of_key(place, key) != DO_NOTHING)
        return DO_NOTHING;
    for (int i = 0; i < COUNT_OF(shared_jobs); i++)
        if ((shared_jobs[i].places & place) && key_choices_get(&chosen, shared_jobs[i].job) == key)
            return shared_jobs[i].action;
    return DO_NOTHING;
}

ToolAction keys_action(KeyPlace place, Key key)
{
    if (key & FROM_PASTE)
        return DO_NOTHING;
    ToolAction action = chosen_action(place, key);
    if (action == DO_NOTHING)
        action = action_of_key(place, key);
    if (action == DO_NOTHING)
        action = action_of_key(place, layout_latin_key(key_character(key)));
    return action;
}

KeyWords keys_words(KeyPlace place, ToolAction action)
{
    for (const Row *row = rows; row < rows + COUNT_OF(rows); row++) {
        int index = (int)action - (int)row->action;
        if (!(row->places & place) || index < 0 || index >= row->action_count)
            continue;
        KeyWords words = {.key = row->keys[index], .label = row->label, .help = row->help};
        TEXT_COPY(words.name, row->name);
        if (keys_action(place, words.key) != action) { /* the player has taken its letter */
            words.key += 'A' - 'a';
            words.name[0] = (char)words.key;
        }
        return words;
    }
    abort(); /* the action has no key in this place */
}

bool keys_help_row(KeyPlace place, int index, KeyWords *words)
{
    for (const Row *row = rows; row < rows + COUNT_OF(rows); row++) {
        if ((row->places & place) && row->help && index-- == 0) {
            *words = keys_words(place, row->action);
            return true;
        }
    }
    return false;
}
