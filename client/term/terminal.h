/* The terminal on standard input and output: its modes, its size, and the frames sent to it. */
#pragma once

#include <termios.h>

#include "client/term/device/probe.h"
#include "client/term/pixels/kitty.h"
#include "client/term/pixels/sixel.h"
#include "client/term/writer.h"
#include "client/view/draw/canvas.h"
#include "common/base/problem.h"

/* What a player may change while the terminal is open. */
typedef struct {
    Graphics graphics;
    bool calm, colour_blind;
} Looks;

/* The terminal's answer to a status question, as the decoder gives it. */
#define STATUS_ANSWER "[0n"

/* What a frame asks of the terminal beside its picture. */
typedef struct {
    bool reports_mouse, reports_focus;
    bool shows_cursor;
    Point cursor;
} TerminalModes;

/* Zero it, and set `looks`. */
typedef struct {
    Looks looks;            /* a change shows after the next terminal_refit */
    bool is_open, is_taken; /* it is open but not taken while the process is suspended */
    struct termios shell_settings;
    TerminalModes modes, wanted_modes;
    int64_t frame_at_ms;
    Canvas canvas;
    CellGrid grid; /* the canvas, rendered */
    Writer writer;
    Probe probe;
    Buffer questions; /* the probe's; they are sent with the next status question */
    ImageProtocol images;
    Compositor compositor; /* the canvas's images, rendered */
    Kitty kitty;
    SixelRepaint repaint;
    int64_t sent_bytes;      /* in all */
    Buffer to_copy, copying; /* for the clipboard: with the next frame, and with this one */
} Terminal;

/* Fails unless both streams are a terminal. */
bool terminal_check(Problem *problem);
/* Takes the terminal over, in raw mode and with bracketed paste: Ctrl-C and Ctrl-Z come as keys.
 * Catch the signals that end or stop the process first, or they would leave it that way. */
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
/* Renders what was drawn on it, and returns whether there is anything new to send. It may bring
 * the canvas's `stale_at_ms` forward. */
bool terminal_end_frame(Terminal *terminal);

/* Sends that frame, a status question, or both. The terminal answers the question once it has drawn
 * all that came before. This blocks while the terminal is busy, so it is for another thread; until
 * it returns, only terminal_copy and terminal_take_reply may be called. */
void terminal_send(Terminal *terminal, bool frame, bool question);
/* Any reply but STATUS_ANSWER. True if it is news of what the terminal can show: then refit it. */
bool terminal_take_reply(Terminal *terminal, const char *reply);
