/* The tool's terminal, which shows one page at a time. Keys that were typed ahead wait for the next
 * page, and a click on a hint presses its key. */
#pragma once

#include "client/input/mouse.h"
#include "client/term/ui_loop.h"
#include "client/view/widgets/pen.h"
#include "common/system/subprocess.h"

typedef struct {
    void (*draw)(void *self, Canvas *canvas);
    /* These two return whether the page is done. */
    bool (*press)(void *self, Key key);
    bool (*point)(void *self, Mouse mouse); /* optional */
    /* Optional. Called whenever the loop has woken; returns when to call it again at the latest. */
    int64_t (*advance)(void *self, int64_t now_ms);
} Page;

enum { MAX_BUTTONS = 48 };

typedef struct {
    bool ascii;
    uv_loop_t loop;
    UiLoop ui;

    /* The rest is private. */
    const char *command;
    bool colour_blind;
    bool failed; /* to take the terminal */
    const Page *page;
    void *self;
    Buffer inputs; /* that no page has had yet */
    struct {
        Rect cells;
        Key key;
    } buttons[MAX_BUTTONS];
    int button_count;
    bool button_held; /* the last click was on one */
} Window;

/* Reads the player's settings. A failure, here or later, is reported on standard error under the
 * name of `command`. */
bool window_open(Window *window, const char *command, bool ascii);
/* Returns once the page is done, or false after Ctrl-C, a signal or a failure. From then on it
 * returns false at once. */
bool window_show(Window *window, const Page *page, void *self);
/* Runs a program with subprocess_run_on_terminal. A signal that comes meanwhile ends the window
 * too. */
bool window_lend(Window *window, const char *const *arguments, SubprocessExit *ended,
                 Problem *problem);
/* Returns the exit status: EXIT_FAILURE after Ctrl-C or a signal, and EXIT_WRONG_CALL if the
 * terminal could not be used or was closed. */
int window_close(Window *window);

/* For the frame that is being drawn: a click on these cells presses the key. */
void window_add_button(Window *window, Rect cells, Key key);
void window_clear_buttons(Window *window);
/* Writes a key and a label, on the next row if this one is full. NULL gives the table's label. */
void window_hint(Window *window, Pen *pen, KeyContext context, Action action, const char *label);
/* `actions` ends in ACTION_NONE. */
void window_hints(Window *window, Pen *pen, KeyContext context, const Action *actions);
