/* Runs one screen at a time on the event loop: keys, signals, a timer, and a picture after
 * whatever woke the loop. Another thread sends the picture, so a slow terminal holds up nothing
 * else: it is shown fewer pictures. */
#pragma once

#include <uv.h>

#include "client/input/decoder.h"
#include "client/input/mouse.h"
#include "client/term/device/pacer.h"
#include "client/term/terminal.h"
#include "client/term/worker.h"
#include "common/base/problem.h"

enum { ACTIVITY_DONE = -1, UI_LOOP_SIGNALS = 7 };

typedef struct {
    void (*press)(void *self, Key key, int64_t now_ms);
    /* Called whenever the loop has woken. Returns when to call it again at the latest, or
     * ACTIVITY_DONE. */
    int64_t (*advance)(void *self, int64_t now_ms);
    void (*draw)(void *self, Canvas *canvas);
} Activity;

/* Zero it, and set the first four. */
typedef struct {
    uv_loop_t *loop;
    bool ascii;
    bool is_distant; /* a guest's terminal: it gets fewer pictures, and has a lag and no shell */
    void (*on_mouse)(void *self, Mouse mouse); /* optional; it gets the activity's self */

    bool interrupted; /* by Ctrl-C or a signal: every activity now gets PRESS_INTERRUPT */
    int end_signal;   /* the signal, or 0 */

    /* The rest is private. */
    Terminal terminal;
    KeyDecoder decoder;
    const Activity *activity;
    void *self;
    /* Ctrl-Z stops the shell's whole job, as it would outside raw mode. SIGTSTP stops only us. */
    enum { SUSPEND_NOTHING, SUSPEND_JOB, SUSPEND_PROCESS } suspension;
    bool continued, resized;
    bool leaving;          /* only the terminal's answers are still read */
    bool pressed;          /* since the last picture */
    bool woken_by_reply;   /* the terminal's reply alone needs no picture */
    int64_t advance_at_ms; /* as the activity asked */
    int64_t wanted_at_ms;  /* when a picture is needed at the latest */
    int64_t due_at_ms;     /* before this, only a key press gets a picture */
    Pacer pacer;
    int64_t unheard_since_ms; /* when the first question since its last byte was asked, or 0 */
    Worker sender;
    bool has_sender, sending_frame, sending_question;
    uv_poll_t keyboard;
    uv_timer_t timer;
    uv_prepare_t frame;
    uv_signal_t signals[UI_LOOP_SIGNALS];
} UiLoop;

/* Only for a process that can start no thread later. */
bool ui_loop_start_thread(UiLoop *ui, Problem *problem);
/* Returns once the activity is done. The first call takes the terminal over, and may fail. */
bool ui_loop_run(UiLoop *ui, const Activity *activity, void *self, Problem *problem);
/* The round trip from a picture to a distant terminal's answer, rounded up. 0 for any other. */
int ui_loop_lag_ms(const UiLoop *ui);
/* Whether a distant terminal has stopped answering. */
bool ui_loop_is_cut_off(const UiLoop *ui);
/* From the next picture on. */
void ui_loop_restyle(UiLoop *ui, Looks looks);
/* Gives the terminal back, if it was taken. `ui` must outlive the event loop's last run. */
void ui_loop_close(UiLoop *ui);
