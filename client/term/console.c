#include "client/term/console.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <unistd.h>

#include "client/input/keymap.h"
#include "common/base/moment.h"
#include "common/base/numbers.h"

enum {
    READ_BYTES = 4096,
    FRAME_MS = 33,
    LEAST_FRAME_MS = 16, /* a late picture lets the next come early, so ticks keep their beat */
    AFTERTHOUGHT_MS = 50,
};

static const int watched_signals[CONSOLE_SIGNALS] = {SIGTSTP, SIGWINCH, SIGCONT, SIGINT,
                                                     SIGTERM, SIGHUP,   SIGQUIT};

static int64_t now_ms(const Console *console)
{
    return (int64_t)uv_now(console->loop);
}

static void press(Console *console, Key key)
{
    console->pressed = true;
    console->activity->press(console->self, key, now_ms(console));
}

static void end_by(Console *console, int signal_number)
{
    console->interrupted = true;
    console->end_signal = signal_number;
}

/* Whoever had the terminal in the meantime has changed its modes and its picture. */
static void resume(Console *console)
{
    console->continued = false;
    console->pacer = (Pacer){0};
    terminal_resume(&console->terminal);
    uv_update_time(console->loop);
    press(console, PRESS_CONTINUE);
}

static void on_signal(uv_signal_t *handle, int number)
{
    Console *console = handle->data;
    if (number == SIGWINCH)
        console->resized = true;
    else if (number == SIGCONT)
        console->continued = true;
    else if (number == SIGTSTP)
        console->suspension = SUSPEND_PROCESS;
    else
        end_by(console, number);
}

static void on_key(void *self, Key key)
{
    Console *console = self;
    if (console->leaving)
        return;
    Action action = keymap_action(KEYS_ANYWHERE, key);
    if (action == ACTION_INTERRUPT)
        console->interrupted = true;
    else if (action == ACTION_SUSPEND)
        console->suspension = SUSPEND_JOB;
    else if (action == ACTION_REDRAW)
        console->resized = true;
    else
        press(console, key);
}

/* For an activity with no use for the mouse, the wheel is two more keys. */
static void take_mouse(Console *console, Mouse mouse)
{
    if (console->on_mouse) {
        console->pressed = true;
        console->on_mouse(console->self, mouse);
    } else if (mouse.action == MOUSE_WHEEL && direction_dy(mouse.wheel) != 0) {
        press(console, mouse.wheel == DIR_UP ? PRESS_WHEEL_UP : PRESS_WHEEL_DOWN);
    }
}

static void on_reply(void *self, const char *reply)
{
    Console *console = self;
    Mouse mouse;
    if (!console->leaving && mouse_parse(reply, &mouse)) {
        take_mouse(console, mouse);
        return;
    }
    console->woken_by_reply = true;
    ReplyKind kind = terminal_take_reply(&console->terminal, reply);
    console->resized |= kind == REPLY_NEWS;
    if (kind == REPLY_ANSWER)
        pacer_take_answer(&console->pacer, now_ms(console));
}

static void hang_up(Console *console)
{
    uv_poll_stop(&console->keyboard); /* a closed terminal is readable for ever */
    end_by(console, SIGHUP);
}

/* Standard input has to stay blocking, so this asks before it reads. */
static void read_keyboard(Console *console, int wait_ms)
{
    int ready = poll(&(struct pollfd){.fd = STDIN_FILENO, .events = POLLIN}, 1, wait_ms);
    uv_update_time(console->loop);
    if (ready <= 0)
        return;
    char bytes[READ_BYTES];
    ssize_t length = read(STDIN_FILENO, bytes, sizeof bytes);
    if (length > 0 && console->terminal.canvas.leaves_mouse)
        length = (ssize_t)mouse_trim_notch(bytes, (size_t)length);
    if (length > 0)
        decoder_feed(&console->decoder, bytes, (size_t)length, now_ms(console));
    else if (length == 0 || (errno != EINTR && errno != EAGAIN))
        hang_up(console);
}

static void on_keyboard(uv_poll_t *handle, int status, int events)
{
    if (status < 0 || (events & UV_DISCONNECT))
        hang_up(handle->data);
    else
        read_keyboard(handle->data, 0);
}

/* If this process was held up, the rest of a sequence may be waiting: that is not silence. */
static int64_t settle_keys(Console *console)
{
    if (decoder_deadline_ms(&console->decoder) <= now_ms(console))
        read_keyboard(console, 0);
    decoder_advance(&console->decoder, now_ms(console));
    return decoder_deadline_ms(&console->decoder);
}

/* Waking the loop is all there is to do. */
static void on_timer(uv_timer_t *timer)
{
    (void)timer;
}

static int64_t advance(Console *console)
{
    uv_update_time(console->loop);
    return console->activity->advance(console->self, now_ms(console));
}

/* Before the terminal is given back: an answer that came later would be typed into the shell. */
static void await_answers(Console *console)
{
    console->leaving = true;
    uv_update_time(console->loop);
    while (console->end_signal != SIGHUP && now_ms(console) < pacer_settled_at_ms(&console->pacer))
        read_keyboard(console, (int)(pacer_settled_at_ms(&console->pacer) - now_ms(console)));
    console->leaving = false;
}

/* The activity advances first, so that what it has to say is sent before the process stops. */
static void suspend(Console *console)
{
    press(console, PRESS_SUSPEND);
    advance(console);
    await_answers(console);
    terminal_suspend(&console->terminal);
    struct sigaction watching;
    sigaction(SIGTSTP, &(struct sigaction){.sa_handler = SIG_DFL}, &watching);
    kill(console->suspension == SUSPEND_JOB ? 0 : getpid(), SIGTSTP);
    sigaction(SIGTSTP, &watching, NULL);
    console->continued = true; /* with no shell to return to, it never stopped */
}

/* These need the terminal to themselves, so they wait while a picture is being sent. */
static void handle_signals(Console *console)
{
    bool any = console->suspension != SUSPEND_NOTHING || console->continued || console->resized;
    if (!any || worker_is_running(&console->sender))
        return;
    if (console->suspension != SUSPEND_NOTHING && console->may_suspend)
        suspend(console);
    console->suspension = SUSPEND_NOTHING;
    if (console->continued)
        resume(console);
    if (console->resized) {
        terminal_restyle(&console->terminal, console->looks);
        terminal_refit(&console->terminal);
        console->wanted_at_ms = 0;
    }
    console->resized = false;
}

/* This alone runs on another thread. */
static void send_in_background(void *self)
{
    Console *console = self;
    terminal_send(&console->terminal, console->sending_frame, console->sending_question);
}

static void start_sending(Console *console, bool frame)
{
    bool urgent = !frame || terminal_has_questions(&console->terminal);
    console->sending_frame = frame;
    console->sending_question =
        (urgent || pacer_wants_question(&console->pacer, now_ms(console))) &&
        pacer_ask(&console->pacer, !frame, now_ms(console));
    worker_start(&console->sender);
}

/* Whether the activity is about to move on by its own clock. It is drawn then, and but for keys not
 * in between, so that its pictures keep an even beat and the loop wakes once for each. */
static bool is_beating(const Console *console)
{
    return console->advance_at_ms <= now_ms(console) + FRAME_MS + 1;
}

static void draw(Console *console)
{
    int64_t at_ms = now_ms(console);
    Canvas *canvas = terminal_begin_frame(&console->terminal, at_ms);
    console->activity->draw(console->self, canvas);
    bool has_news = terminal_end_frame(&console->terminal);
    console->wanted_at_ms = is_beating(console) ? console->advance_at_ms : canvas->stale_at_ms;
    if (!console->pressed)
        console->due_at_ms = max_int64(console->due_at_ms + FRAME_MS, at_ms + LEAST_FRAME_MS);
    console->pressed = false;
    if (has_news)
        start_sending(console, true);
}

static int64_t next_picture_ms(const Console *console)
{
    int64_t at_ms = console->pressed ? 0 : max_int64(console->wanted_at_ms, console->due_at_ms);
    return max_int64(at_ms, pacer_free_at_ms(&console->pacer));
}

/* Returns when to call it again, unless the sender or an answer wakes the loop before. */
static int64_t show(Console *console)
{
    if (next_picture_ms(console) > now_ms(console))
        return next_picture_ms(console);
    if (worker_is_running(&console->sender))
        return NEVER_MS;
    if (pacer_wants_timing(&console->pacer, now_ms(console)))
        start_sending(console, false);
    else
        draw(console);
    return next_picture_ms(console);
}

/* When to draw after the loop has woken. A terminal's reply changes nothing, but something else may
 * have come with it, so a picture follows a little later. */
static int64_t wanted_after_wake_up(const Console *console, bool on_its_clock)
{
    int64_t at_ms = now_ms(console);
    if (on_its_clock)
        return at_ms;
    if (is_beating(console))
        return console->advance_at_ms;
    return at_ms + (console->woken_by_reply ? AFTERTHOUGHT_MS : 0);
}

/* Runs just before the loop waits, so a burst of lines or keys makes only one picture. */
static void on_frame(uv_prepare_t *handle)
{
    Console *console = handle->data;
    int64_t keys_due_ms = settle_keys(console);
    handle_signals(console);
    if (console->interrupted)
        press(console, PRESS_INTERRUPT);
    int64_t asked_for_ms = console->advance_at_ms;
    console->advance_at_ms = advance(console);
    if (console->advance_at_ms == ACTIVITY_DONE) {
        uv_stop(console->loop);
        return;
    }
    console->wanted_at_ms = min_int64(
        console->wanted_at_ms, wanted_after_wake_up(console, now_ms(console) >= asked_for_ms));
    console->woken_by_reply = false;
    int64_t wake_ms = min_int64(min_int64(console->advance_at_ms, keys_due_ms), show(console));
    int64_t wait_ms = wake_ms - now_ms(console);
    if (wake_ms == NEVER_MS)
        uv_timer_stop(&console->timer);
    else
        uv_timer_start(&console->timer, on_timer, wait_ms > 0 ? (uint64_t)wait_ms : 1, 0);
}

static void close_signals(Console *console)
{
    for (int i = 0; i < CONSOLE_SIGNALS; i++)
        uv_close((uv_handle_t *)&console->signals[i], NULL);
}

static bool open_console(Console *console, Problem *problem)
{
    /* This comes first, so that no signal ends the process with the terminal left raw. */
    for (int i = 0; i < CONSOLE_SIGNALS; i++) {
        uv_signal_init(console->loop, &console->signals[i]);
        console->signals[i].data = console;
        uv_signal_start(&console->signals[i], on_signal, watched_signals[i]);
    }
    int error = worker_open(&console->sender, console->loop, send_in_background, console);
    if (error) {
        close_signals(console);
        return problem_set(problem, "Can't start a thread: %s.", uv_strerror(error));
    }
    if (!terminal_open(&console->terminal, console->ascii, console->looks, problem)) {
        worker_close(&console->sender);
        close_signals(console);
        return false;
    }
    /* libuv makes the descriptor non-blocking, which output and the shell would inherit. */
    int flags = fcntl(STDIN_FILENO, F_GETFL);
    uv_poll_init(console->loop, &console->keyboard, STDIN_FILENO);
    fcntl(STDIN_FILENO, F_SETFL, flags);
    uv_timer_init(console->loop, &console->timer);
    uv_prepare_init(console->loop, &console->frame);
    console->keyboard.data = console->frame.data = console;
    console->decoder = (KeyDecoder){.on_key = on_key, .owner = console, .on_reply = on_reply};
    return true;
}

bool console_run(Console *console, const Activity *activity, void *self, Problem *problem)
{
    if (!console->terminal.is_open && !open_console(console, problem))
        return false;
    console->activity = activity;
    console->self = self;
    console->wanted_at_ms = 0;
    uv_poll_start(&console->keyboard, UV_READABLE | UV_DISCONNECT, on_keyboard);
    uv_prepare_start(&console->frame, on_frame);
    uv_run(console->loop, UV_RUN_DEFAULT);
    uv_poll_stop(&console->keyboard);
    uv_prepare_stop(&console->frame);
    uv_timer_stop(&console->timer);
    return true;
}

void console_restyle(Console *console, Looks looks)
{
    Looks before = console->looks;
    console->looks = looks;
    console->resized |= console->terminal.is_open &&
                        (looks.graphics != before.graphics || looks.calm != before.calm ||
                         looks.colour_blind != before.colour_blind);
}

void console_close(Console *console)
{
    if (!console->terminal.is_open)
        return;
    worker_close(&console->sender);
    await_answers(console);
    terminal_close(&console->terminal);
    close_signals(console);
    uv_close((uv_handle_t *)&console->keyboard, NULL);
    uv_close((uv_handle_t *)&console->timer, NULL);
    uv_close((uv_handle_t *)&console->frame, NULL);
}
