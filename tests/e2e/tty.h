/* A real program on a pseudo-terminal, with its screen kept by libvterm. */
#pragma once

#include <stdbool.h>
#include <sys/types.h>
#include <termios.h>
#include <vterm.h>

#include "common/base/buffer.h"

typedef struct {
    int columns, rows;        /* 80 by 24 if zero */
    const char *variables[3]; /* NAME=VALUE, over TERM=xterm-256color and LC_ALL=C.UTF-8 */
} TtySetup;

typedef struct {
    pid_t pid;  /* 0 once it has ended */
    int status; /* then its exit status, or 128 + the signal that killed it */
    int master, slave;
    VTerm *vterm;
    int columns, rows;
    struct termios modes_before;
    bool cursor_visible, on_alternate_screen;
    Buffer output; /* every byte that it wrote */
    Buffer text;
} Tty;

void tty_open(Tty *tty, const TtySetup *setup, char *const *command);
/* Kills the program if it still runs. */
void tty_close(Tty *tty);
/* Takes waiting output without blocking, and notices the program's end. */
void tty_pump(Tty *tty);
void tty_type(Tty *tty, const char *keys);
void tty_resize(Tty *tty, int columns, int rows);
/* As when its window is closed. */
void tty_hang_up(Tty *tty);

/* The screen as lines of UTF-8. Valid until the next call. */
const char *tty_text(Tty *tty);
bool tty_shows(Tty *tty, const char *text);
/* Where `text` starts, or row -1. */
VTermPos tty_find(Tty *tty, const char *text);
VTermScreenCell tty_cell(const Tty *tty, VTermPos at);
/* The number after the first `label`, or -1. */
int tty_number_after(Tty *tty, const char *label);
/* Modes, blocking, cursor and screen are all as before the program ran. */
bool tty_is_restored(const Tty *tty);
