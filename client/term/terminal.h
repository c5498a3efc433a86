/* The terminal on standard input and output, through ncurses. */
#pragma once

#include "client/input/key.h"
#include "client/view/canvas.h"
#include "common/base/problem.h"

typedef struct {
    struct screen *screen;
    Look look;
    int width, height;
    Cell *shown; /* what ncurses has been told, row after row */
} Terminal;

/* Fails unless both streams are a terminal. */
bool terminal_check(Problem *problem);
/* Takes the terminal over, in raw mode: Ctrl-C and Ctrl-Z come as keys. */
bool terminal_open(Terminal *terminal, bool ascii, Problem *problem);
/* Leaves it as it was found. */
void terminal_close(Terminal *terminal);
/* Takes on the window's present size; the next picture is drawn in full. */
void terminal_refit(Terminal *terminal);
/* The canvas is finished, and of the terminal's size. */
void terminal_show(Terminal *terminal, const Canvas *canvas);
/* False when no key is waiting. */
bool terminal_read_key(Key *key);
