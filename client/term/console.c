#include "client/term/console.h"

#include <fcntl.h>
#include <signal.h>
#include <unistd.h>

#include "common/base/numbers.h"

enum { MAX_KEYS_PER_FRAME = 4096 };

static const int watched_signals[CONSOLE_SIGNALS] = {SIGWINCH, SIGCONT, SIGINT,
                                                     SIGTERM,  SIGHUP,  SIGQUIT};

static int64_t now_ms(const Console *console)
{
    return (int64_t)uv_now(console->loop);
}

static void press(Console *console, Key key)
{
    console->activity->press(console->self, key, now_ms(console));
}

static void end_by(Console *console, int signal_number)
{
    console->interrupted = true;
    console->end_signal = signal_number;
}

static void on_signal(uv_signal_t *handle, int number)
{
    Console *console = handle->data;
    if (number == SIGWINCH || number == SIGCONT)
        terminal_refit(&console->terminal);
    else
        end_by(console, number);
}

static void take_key(Console *console, Key key)
{
    if (key == PRESS_INTERRUPT) {
        console->interrupted = true;
    } else if (key == PRESS_REDRAW) {
        terminal_refit(&console->terminal);
    } else if (key != PRESS_SUSPEND || console->may_suspend) {
        console->suspend_asked |= key == PRESS_SUSPEND;
        press(console, key);
    }
}

static void on_keyboard(uv_poll_t *handle, int status, int events)
{
    Console *console = handle->data;
    if (status < 0 || (events & UV_DISCONNECT) || !isatty(STDIN_FILENO)) {
        uv_poll_stop(handle); /* a closed terminal is readable for ever */
        end_by(console, SIGHUP);
        return;
    }
    Key key;
    for (int i = 0; i < MAX_KEYS_PER_FRAME && terminal_read_key(&key); i++)
        take_key(console, key);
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

/* ncurses handles the signal: it gives the terminal back, stops, and takes it again. */
static void suspend(Console *console)
{
    console->suspend_asked = false;
    advance(console);
    kill(0, SIGTSTP);
    uv_update_time(console->loop);
    press(console, PRESS_CONTINUE);
}

/* Runs just before the loop waits, so a burst of lines or keys makes only one picture. */
static void on_frame(uv_prepare_t *handle)
{
    Console *console = handle->data;
    if (console->suspend_asked)
        suspend(console);
    if (console->interrupted)
        press(console, PRESS_INTERRUPT);
    int64_t wake_ms = advance(console);
    if (wake_ms == ACTIVITY_DONE) {
        uv_stop(console->loop);
        return;
    }
    Canvas *canvas = &console->canvas;
    canvas_begin(canvas, console->terminal.width, console->terminal.height, now_ms(console));
    console->activity->draw(console->self, canvas);
    canvas_finish(canvas);
    terminal_show(&console->terminal, canvas);

    wake_ms = min_int64(wake_ms, canvas->stale_at_ms);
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
    /* Before ncurses starts, which takes the signals that nobody has. */
    for (int i = 0; i < CONSOLE_SIGNALS; i++) {
        uv_signal_init(console->loop, &console->signals[i]);
        console->signals[i].data = console;
        uv_signal_start(&console->signals[i], on_signal, watched_signals[i]);
    }
    if (!console->may_suspend)
        signal(SIGTSTP, SIG_IGN);
    if (!terminal_open(&console->terminal, console->ascii, problem)) {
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
    console->canvas.look = console->terminal.look;
    return true;
}

bool console_run(Console *console, const Activity *activity, void *self, Problem *problem)
{
    if (!console->terminal.screen && !open_console(console, problem))
        return false;
    console->activity = activity;
    console->self = self;
    uv_poll_start(&console->keyboard, UV_READABLE | UV_DISCONNECT, on_keyboard);
    uv_prepare_start(&console->frame, on_frame);
    uv_run(console->loop, UV_RUN_DEFAULT);
    uv_poll_stop(&console->keyboard);
    uv_prepare_stop(&console->frame);
    uv_timer_stop(&console->timer);
    return true;
}

void console_close(Console *console)
{
    if (!console->terminal.screen)
        return;
    terminal_close(&console->terminal);
    canvas_free(&console->canvas);
    close_signals(console);
    uv_close((uv_handle_t *)&console->keyboard, NULL);
    uv_close((uv_handle_t *)&console->timer, NULL);
    uv_close((uv_handle_t *)&console->frame, NULL);
}
