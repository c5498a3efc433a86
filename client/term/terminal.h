/* The terminal on standard input and output, through ncurses. */
#pragma once

#include "client/term/cell_writer.h"
#include "client/view/canvas.h"
#include "common/base/problem.h"

typedef struct {
    struct screen *screen;
    Canvas canvas;
    CellGrid grid; /* the canvas, rendered */
    CellWriter writer;
    Buffer to_copy, copying; /* for the clipboard: with the next frame, and with this one */
    Buffer out;              /* what we send past ncurses */
} Terminal;

/* Fails unless both streams are a terminal. */
bool terminal_check(Problem *problem);
/* Takes the terminal over, in raw mode and with bracketed paste: Ctrl-C and Ctrl-Z come as keys.
 * Catch or ignore SIGINT, SIGTERM and SIGTSTP first. ncurses takes those that nobody has, and its
 * handlers would leave bracketed paste on. */
bool terminal_open(Terminal *terminal, bool ascii, Problem *problem);
/* Leaves it as it was found. */
void terminal_close(Terminal *terminal);
/* Leaves it as it was found, before the process stops. Draw nothing until terminal_resume. */
void terminal_suspend(Terminal *terminal);
/* Takes it over again after SIGCONT, with or without a terminal_suspend before, and refits. */
void terminal_resume(Terminal *terminal);
/* Takes on the window's present size; the next picture is drawn in full. */
void terminal_refit(Terminal *terminal);
/* Asks the terminal to put `text` on the clipboard. Some refuse, and none says whether it did. */
void terminal_copy(Terminal *terminal, const char *text);
/* A blank canvas of the window's size. It is the terminal's own, and valid until the next frame. */
Canvas *terminal_begin_frame(Terminal *terminal, int64_t now_ms);
/* Renders what was drawn on it, and returns whether there is anything new to send. */
bool terminal_end_frame(Terminal *terminal);

/* These two block while the terminal is busy, so they are for another thread. Until they return,
 * only terminal_copy and terminal_take_reply may be called. */
void terminal_send_frame(Terminal *terminal);
/* The terminal answers it once it has drawn all that came before. */
void terminal_send_question(Terminal *terminal);
/* Returns whether it is the answer to that question. */
bool terminal_take_reply(Terminal *terminal, const char *reply);
