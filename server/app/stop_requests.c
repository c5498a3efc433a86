#include "server/app/stop_requests.h"

#include <poll.h>
#include <signal.h>
#include <string.h>
#include <unistd.h>

#include "common/base/array.h"

/* The first STOP_SIGNAL_COUNT stop a server in order, once it watches for them. */
static const struct {
    int number;
    const char *cause;
} endings[] = {
    {SIGTERM, "SIGTERM"},
    {SIGINT, "SIGINT (Ctrl-C)"},
    {SIGHUP, "SIGHUP (its terminal closed; under nohup it would stay up)"},
    {SIGQUIT, "SIGQUIT"},
    {SIGUSR1, "SIGUSR1"},
    {SIGUSR2, "SIGUSR2"},
    {SIGALRM, "SIGALRM"},
    {SIGXCPU, "SIGXCPU (the limit on processor time)"},
    {SIGSYS, "SIGSYS (a forbidden system call)"},
    {SIGABRT, "SIGABRT (a crash)"},
    {SIGSEGV, "SIGSEGV (a crash)"},
    {SIGBUS, "SIGBUS (a crash)"},
    {SIGILL, "SIGILL (a crash)"},
    {SIGFPE, "SIGFPE (a crash)"},
};

static const char *cause_of(int number)
{
    int i = 0;
    while (endings[i].number != number)
        i++;
    return endings[i].cause;
}

/* Only a few calls are safe in a signal's handler, and none of them formats the time. */
static void report_fatal_signal(int number)
{
    char line[128];
    char *end = stpcpy(line, "pacmates-server: Ended at once by ");
    end = stpcpy(stpcpy(end, cause_of(number)), ".\n");
    if (poll(&(struct pollfd){STDERR_FILENO, POLLOUT, 0}, 1, 0) == 1)
        (void)!write(STDERR_FILENO, line, end - line);
    raise(number);
}

typedef void SignalHandler(int number);

static SignalHandler *handler_of(int number)
{
    struct sigaction present;
    sigaction(number, NULL, &present);
    return present.sa_handler;
}

void stop_requests_report_fatal_signals(void)
{
    struct sigaction once = {.sa_handler = report_fatal_signal, .sa_flags = SA_RESETHAND};
    for (int i = 0; i < COUNT_OF(endings); i++)
        if (handler_of(endings[i].number) == SIG_DFL)
            sigaction(endings[i].number, &once, NULL);
}

static void on_signal(uv_signal_t *signal, int number)
{
    StopRequests *requests = signal->data;
    requests->stop(requests->context, SHUTDOWN_TO_RESUME, cause_of(number));
}

static void on_alloc(uv_handle_t *handle, size_t wanted, uv_buf_t *buffer)
{
    (void)wanted;
    *buffer = uv_buf_init(&((StopRequests *)handle->data)->byte, 1);
}

/* A parent that is leaving on purpose writes first. One that was killed may be back. */
static void on_parent(uv_stream_t *stream, ssize_t length, const uv_buf_t *buffer)
{
    (void)buffer;
    StopRequests *requests = stream->data;
    if (length != 0)
        requests->stop(requests->context, length > 0 ? SHUTDOWN_FOR_GOOD : SHUTDOWN_TO_RESUME,
                       "its parent left");
}

bool stop_requests_watch(StopRequests *requests, uv_loop_t *loop, bool attached, Problem *problem)
{
    for (int i = 0; i < STOP_SIGNAL_COUNT; i++) {
        if (endings[i].number == SIGHUP && handler_of(SIGHUP) == SIG_IGN)
            continue; /* under nohup */
        uv_signal_init(loop, &requests->signals[i]);
        requests->signals[i].data = requests;
        uv_signal_start(&requests->signals[i], on_signal, endings[i].number);
        uv_unref((uv_handle_t *)&requests->signals[i]);
    }
    if (!attached)
        return true;
    uv_handle_type input = uv_guess_handle(STDIN_FILENO);
    uv_pipe_init(loop, &requests->parent, false);
    requests->parent.data = requests;
    uv_unref((uv_handle_t *)&requests->parent);
    return (input == UV_NAMED_PIPE && uv_pipe_open(&requests->parent, STDIN_FILENO) == 0 &&
            uv_read_start((uv_stream_t *)&requests->parent, on_alloc, on_parent) == 0) ||
           problem_set(problem, "--attached needs a pipe on standard input.");
}
