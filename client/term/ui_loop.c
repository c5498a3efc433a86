#include "client/term/ui_loop.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <string.h>
#include <unistd.h>

#include "client/input/keymap.h"
#include "common/base/moment.h"
#include "common/base/numbers.h"

enum {
    READ_BYTES = 4096,
    FRAME_MS = 33,
    LEAST_FRAME_MS =
        16, /* after a late frame the next may come early, to stay in step with ticks */
    DISTANT_GAP_MS = 50, /* which leaves out every other tick */
    AFTER_REPLY_MS = 50,
    MAX_LAG_MS = 500,
    CUT_OFF_MS = 1000,
};

static const int watched_signals[UI_LOOP_SIGNALS] = {SIGTSTP, SIGWINCH, SIGCONT, SIGINT,
                                                     SIGTERM, SIGHUP,   SIGQUIT};

static int64_t now_ms(const UiLoop *ui)
{
    return (int64_t)uv_now(ui->loop);
}

static void press(UiLoop *ui, Key key)
{
    ui->pressed = true;
    ui->activity->press(ui->self, key, now_ms(ui));
}

static void end_by(UiLoop *ui, int signal_number)
{
    ui->interrupted = true;
    ui->end_signal = signal_number;
}

/* Whoever had the terminal in the meantime has changed its modes and its picture. */
static void resume(UiLoop *ui)
{
    ui->continued = false;
    ui->pacer = (Pacer){0};
    terminal_resume(&ui->terminal);
    uv_update_time(ui->loop);
    press(ui, PRESS_CONTINUE);
}

static void on_signal(uv_signal_t *handle, int number)
{
    UiLoop *ui = handle->data;
    if (number == SIGWINCH)
        ui->resized = true;
    else if (number == SIGCONT)
        ui->continued = true;
    else if (number == SIGTSTP)
        ui->suspension = SUSPEND_PROCESS;
    else
        end_by(ui, number);
}

static void on_key(void *self, Key key)
{
    UiLoop *ui = self;
    if (ui->leaving)
        return;
    Action action = keymap_action(KEYS_ANYWHERE, key);
    if (action == ACTION_INTERRUPT)
        ui->interrupted = true;
    else if (action == ACTION_SUSPEND)
        ui->suspension = SUSPEND_JOB;
    else if (action == ACTION_REDRAW)
        ui->resized = true;
    else
        press(ui, key);
}

/* For an activity with no use for the mouse, the wheel is two more keys. */
static void take_mouse(UiLoop *ui, Mouse mouse)
{
    if (ui->on_mouse) {
        ui->pressed = true;
        ui->on_mouse(ui->self, mouse);
    } else if (mouse.action == MOUSE_WHEEL && direction_dy(mouse.wheel) != 0) {
        press(ui, mouse.wheel == DIR_UP ? PRESS_WHEEL_UP : PRESS_WHEEL_DOWN);
    }
}

static void on_reply(void *self, const char *reply)
{
    UiLoop *ui = self;
    Mouse mouse;
    if (!ui->leaving && mouse_parse(reply, &mouse)) {
        take_mouse(ui, mouse);
        return;
    }
    ui->woken_by_reply = true;
    if (strcmp(reply, STATUS_ANSWER) == 0)
        pacer_take_answer(&ui->pacer, now_ms(ui));
    else
        ui->resized |= terminal_take_reply(&ui->terminal, reply);
}

static void hang_up(UiLoop *ui)
{
    uv_poll_stop(&ui->keyboard); /* a closed terminal is readable for ever */
    end_by(ui, SIGHUP);
}

/* Standard input has to stay blocking, so this asks before it reads. */
static void read_keyboard(UiLoop *ui, int wait_ms)
{
    int ready = poll(&(struct pollfd){.fd = STDIN_FILENO, .events = POLLIN}, 1, wait_ms);
    uv_update_time(ui->loop);
    if (ready <= 0)
        return;
    char bytes[READ_BYTES];
    ssize_t length = read(STDIN_FILENO, bytes, sizeof bytes);
    ui->unheard_since_ms = 0;
    if (length > 0 && ui->terminal.canvas.leaves_mouse)
        length = (ssize_t)mouse_trim_notch(bytes, (size_t)length);
    if (length > 0)
        decoder_feed(&ui->decoder, bytes, (size_t)length, now_ms(ui));
    else if (length == 0 || (errno != EINTR && errno != EAGAIN))
        hang_up(ui);
}

static void on_keyboard(uv_poll_t *handle, int status, int events)
{
    if (status < 0 || (events & UV_DISCONNECT))
        hang_up(handle->data);
    else
        read_keyboard(handle->data, 0);
}

/* If this process was held up, the rest of a sequence may be waiting, so read before timing out. */
static int64_t settle_keys(UiLoop *ui)
{
    if (decoder_deadline_ms(&ui->decoder) <= now_ms(ui))
        read_keyboard(ui, 0);
    decoder_advance(&ui->decoder, now_ms(ui));
    return decoder_deadline_ms(&ui->decoder);
}

/* Waking the loop is all there is to do. */
static void on_timer(uv_timer_t *timer)
{
    (void)timer;
}

static int64_t advance(UiLoop *ui)
{
    uv_update_time(ui->loop);
    return ui->activity->advance(ui->self, now_ms(ui));
}

/* This runs before the terminal is given back, or a late answer would be typed into the shell. */
static void await_answers(UiLoop *ui)
{
    ui->leaving = true;
    uv_update_time(ui->loop);
    while (ui->end_signal != SIGHUP && now_ms(ui) < pacer_settled_at_ms(&ui->pacer))
        read_keyboard(ui, (int)(pacer_settled_at_ms(&ui->pacer) - now_ms(ui)));
    ui->leaving = false;
}

/* The activity advances first, so that what it has to say is sent before the process stops. */
static void suspend(UiLoop *ui)
{
    press(ui, PRESS_SUSPEND);
    advance(ui);
    await_answers(ui);
    terminal_suspend(&ui->terminal);
    struct sigaction watching;
    sigaction(SIGTSTP, &(struct sigaction){.sa_handler = SIG_DFL}, &watching);
    kill(ui->suspension == SUSPEND_JOB ? 0 : getpid(), SIGTSTP);
    sigaction(SIGTSTP, &watching, NULL);
    ui->continued = true; /* with no shell to return to, it never stopped */
}

/* Suspending, resuming and resizing need the terminal to themselves, so they wait while a
 * frame is being sent. */
static void handle_signals(UiLoop *ui)
{
    bool any = ui->suspension != SUSPEND_NOTHING || ui->continued || ui->resized;
    if (!any || worker_is_running(&ui->sender))
        return;
    if (ui->suspension != SUSPEND_NOTHING && !ui->is_distant)
        suspend(ui);
    ui->suspension = SUSPEND_NOTHING;
    if (ui->continued)
        resume(ui);
    if (ui->resized) {
        terminal_refit(&ui->terminal);
        ui->wanted_at_ms = 0;
    }
    ui->resized = false;
}

/* This alone runs on another thread. */
static void send_in_background(void *self)
{
    UiLoop *ui = self;
    terminal_send(&ui->terminal, ui->sending_frame, ui->sending_question);
}

static void start_sending(UiLoop *ui, bool frame)
{
    bool urgent = !frame || ui->terminal.questions.length > 0;
    ui->sending_frame = frame;
    ui->sending_question = (urgent || pacer_wants_question(&ui->pacer, now_ms(ui))) &&
                           pacer_ask(&ui->pacer, !frame, now_ms(ui));
    if (ui->sending_question && !ui->unheard_since_ms)
        ui->unheard_since_ms = now_ms(ui);
    worker_start(&ui->sender);
}

/* Whether the activity will advance by its own clock within a frame. It is then drawn at that time,
 * and earlier only for a key, so that frames are evenly spaced and the loop wakes once for each. */
static bool advances_soon(const UiLoop *ui)
{
    return ui->advance_at_ms <= now_ms(ui) + FRAME_MS + 1;
}

/* Images take many times the bytes of cells, so no ration would leave enough of them. */
static int64_t distant_gap_ms(UiLoop *ui)
{
    const Terminal *terminal = &ui->terminal;
    int cells = terminal->writer.width * terminal->writer.height;
    int64_t ration_ms = pacer_ration_ms(&ui->pacer, terminal->sent_bytes, cells, now_ms(ui));
    return max_int64(DISTANT_GAP_MS, terminal->images == IMAGES_NONE ? ration_ms : 0);
}

static void draw(UiLoop *ui)
{
    int64_t at_ms = now_ms(ui);
    Canvas *canvas = terminal_begin_frame(&ui->terminal, at_ms);
    ui->activity->draw(ui->self, canvas);
    bool has_changes = terminal_end_frame(&ui->terminal);
    ui->wanted_at_ms = advances_soon(ui) ? ui->advance_at_ms : canvas->stale_at_ms;
    if (ui->is_distant)
        ui->due_at_ms = at_ms + distant_gap_ms(ui);
    else if (!ui->pressed)
        ui->due_at_ms = max_int64(ui->due_at_ms + FRAME_MS, at_ms + LEAST_FRAME_MS);
    ui->pressed = false;
    if (has_changes)
        start_sending(ui, true);
}

static int64_t next_picture_ms(const UiLoop *ui)
{
    int64_t at_ms = ui->pressed ? 0 : max_int64(ui->wanted_at_ms, ui->due_at_ms);
    if (ui->is_distant && at_ms > now_ms(ui) && advances_soon(ui))
        at_ms = max_int64(at_ms, ui->advance_at_ms);
    return max_int64(at_ms, pacer_free_at_ms(&ui->pacer));
}

/* Returns when to call it again, unless the sender or an answer wakes the loop before. */
static int64_t show(UiLoop *ui)
{
    if (next_picture_ms(ui) > now_ms(ui))
        return next_picture_ms(ui);
    if (worker_is_running(&ui->sender))
        return NEVER_MS;
    if (pacer_wants_timing(&ui->pacer, now_ms(ui)))
        start_sending(ui, false);
    else
        draw(ui);
    return next_picture_ms(ui);
}

/* When to draw after the loop has woken. A terminal's reply changes nothing, but something else may
 * have come with it, so a picture follows a little later. */
static int64_t wanted_after_wake_up(const UiLoop *ui, bool on_its_clock)
{
    int64_t at_ms = now_ms(ui);
    if (on_its_clock)
        return at_ms;
    if (advances_soon(ui))
        return ui->advance_at_ms;
    return at_ms + (ui->woken_by_reply ? AFTER_REPLY_MS : 0);
}

/* Runs just before the loop waits, so a burst of lines or keys makes only one picture. */
static void on_frame(uv_prepare_t *handle)
{
    UiLoop *ui = handle->data;
    int64_t keys_due_ms = settle_keys(ui);
    handle_signals(ui);
    if (ui->interrupted)
        press(ui, PRESS_INTERRUPT);
    int64_t asked_for_ms = ui->advance_at_ms;
    ui->advance_at_ms = advance(ui);
    if (ui->advance_at_ms == ACTIVITY_DONE) {
        uv_stop(ui->loop);
        return;
    }
    ui->wanted_at_ms =
        min_int64(ui->wanted_at_ms, wanted_after_wake_up(ui, now_ms(ui) >= asked_for_ms));
    ui->woken_by_reply = false;
    int64_t wake_ms = min_int64(min_int64(ui->advance_at_ms, keys_due_ms), show(ui));
    int64_t wait_ms = wake_ms - now_ms(ui);
    if (wake_ms == NEVER_MS)
        uv_timer_stop(&ui->timer);
    else
        uv_timer_start(&ui->timer, on_timer, wait_ms > 0 ? (uint64_t)wait_ms : 1, 0);
}

static void close_signals(UiLoop *ui)
{
    for (int i = 0; i < UI_LOOP_SIGNALS; i++)
        uv_close((uv_handle_t *)&ui->signals[i], NULL);
}

bool ui_loop_start_thread(UiLoop *ui, Problem *problem)
{
    int error = worker_open(&ui->sender, ui->loop, send_in_background, ui);
    ui->has_sender = !error;
    return !error || problem_set(problem, "Can't start a thread: %s.", uv_strerror(error));
}

static void stop_thread(UiLoop *ui)
{
    worker_close(&ui->sender);
    ui->has_sender = false;
}

static bool open_ui(UiLoop *ui, Problem *problem)
{
    /* This comes first, so that no signal ends the process with the terminal left raw. */
    for (int i = 0; i < UI_LOOP_SIGNALS; i++) {
        uv_signal_init(ui->loop, &ui->signals[i]);
        ui->signals[i].data = ui;
        uv_signal_start(&ui->signals[i], on_signal, watched_signals[i]);
    }
    if (!ui->has_sender && !ui_loop_start_thread(ui, problem)) {
        close_signals(ui);
        return false;
    }
    if (!terminal_open(&ui->terminal, ui->ascii, problem)) {
        stop_thread(ui);
        close_signals(ui);
        return false;
    }
    /* libuv makes the descriptor non-blocking, which output and the shell would inherit. */
    int flags = fcntl(STDIN_FILENO, F_GETFL);
    uv_poll_init(ui->loop, &ui->keyboard, STDIN_FILENO);
    fcntl(STDIN_FILENO, F_SETFL, flags);
    uv_timer_init(ui->loop, &ui->timer);
    uv_prepare_init(ui->loop, &ui->frame);
    ui->keyboard.data = ui->frame.data = ui;
    ui->decoder = (KeyDecoder){.on_key = on_key, .owner = ui, .on_reply = on_reply};
    return true;
}

bool ui_loop_run(UiLoop *ui, const Activity *activity, void *self, Problem *problem)
{
    if (!ui->terminal.is_open && !open_ui(ui, problem))
        return false;
    ui->activity = activity;
    ui->self = self;
    ui->wanted_at_ms = 0;
    uv_poll_start(&ui->keyboard, UV_READABLE | UV_DISCONNECT, on_keyboard);
    uv_prepare_start(&ui->frame, on_frame);
    uv_run(ui->loop, UV_RUN_DEFAULT);
    uv_poll_stop(&ui->keyboard);
    uv_prepare_stop(&ui->frame);
    uv_timer_stop(&ui->timer);
    return true;
}

int ui_loop_lag_ms(const UiLoop *ui)
{
    return ui->is_distant ? (int)min_int64(ui->pacer.lag_ms + 1, MAX_LAG_MS) : 0;
}

bool ui_loop_is_cut_off(const UiLoop *ui)
{
    return ui->is_distant && ui->pacer.has_answered && ui->unheard_since_ms &&
           now_ms(ui) > ui->unheard_since_ms + CUT_OFF_MS;
}

void ui_loop_restyle(UiLoop *ui, Looks looks)
{
    Looks before = ui->terminal.looks;
    ui->terminal.looks = looks;
    ui->resized |=
        ui->terminal.is_open && (looks.graphics != before.graphics || looks.calm != before.calm ||
                                 looks.colour_blind != before.colour_blind);
}

void ui_loop_close(UiLoop *ui)
{
    if (!ui->terminal.is_open)
        return;
    stop_thread(ui);
    await_answers(ui);
    terminal_close(&ui->terminal);
    close_signals(ui);
    uv_close((uv_handle_t *)&ui->keyboard, NULL);
    uv_close((uv_handle_t *)&ui->timer, NULL);
    uv_close((uv_handle_t *)&ui->frame, NULL);
}
