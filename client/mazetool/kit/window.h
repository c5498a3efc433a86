/* A window is the tool's terminal. Each screen is a loop that reads one key or click after another
 * from it, and a click on a hint reads as its key. */
#pragma once

#include "client/input/mouse.h"
#include "client/term/ui_loop.h"
#include "client/view/widgets/pen.h"
#include "common/system/subprocess.h"

typedef struct Window Window;

/* A page is what the window shows while it waits for input. */
typedef struct {
    Window *window;
    void *self;
    void (*draw)(void *self, Canvas *canvas);
    /* If set, this runs whenever no input waits. It returns the latest time to run it again. */
    int64_t (*advance)(void *self, int64_t now_ms);
} Page;

typedef struct {
    Key key; /* It is 0 for the mouse. */
    Mouse mouse;
} Input;

enum { MAX_BUTTONS = 48 };

struct Window {
    bool ascii;
    uv_loop_t loop;
    UiLoop ui;
    int button_count; /* A box sets it to 0, so that the buttons behind it are dead. */

    /* The rest is private. */
    const char *command;
    Looks looks;
    bool failed; /* The terminal could not be taken. */
    const Page *page;
    Buffer inputs; /* No screen has read these yet. */
    struct {
        Rect cells;
        Key key;
    } buttons[MAX_BUTTONS];
    bool button_held; /* The last click was on a button. */
};

/* Reads the player's settings. A failure, here or later, is reported on standard error under the
 * name of `command`. */
bool window_open(Window *window, const char *command, bool ascii);
/* Shows the page until there is an input. After Ctrl-C, a signal or a failure, it gives the inputs
 * that came before, and from then on returns false. */
bool window_read(const Page *page, Input *input);
/* Runs a program with subprocess_run_on_terminal. A signal that comes meanwhile ends the window
 * too. */
bool window_lend(Window *window, const char *const *arguments, SubprocessExit *ended,
                 Problem *problem);
/* Returns the exit status: EXIT_FAILURE after Ctrl-C or a signal, and EXIT_WRONG_CALL if the
 * terminal could not be used or was closed. */
int window_close(Window *window);

/* Until the next frame, a click on these cells presses the key. */
void window_add_button(Window *window, Rect cells, Key key);
/* Writes a key and a label, on the next row if this one is full. NULL gives the table's label. */
void window_hint(Window *window, Pen *pen, KeyContext context, Action action, const char *label);
/* `actions` ends in ACTION_NONE. */
void window_hints(Window *window, Pen *pen, KeyContext context, const Action *actions);
