#include "server/app/stop_requests.h"

#include <signal.h>
#include <unistd.h>

static const int stop_signals[STOP_SIGNAL_COUNT] = {SIGTERM, SIGINT, SIGHUP};

static void on_signal(uv_signal_t *signal, int number)
{
    (void)number;
    StopRequests *requests = signal->data;
    requests->stop(requests->context, SHUTDOWN_TO_RESUME);
}

static void lend_byte(uv_handle_t *handle, size_t wanted, uv_buf_t *buffer)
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
        requests->stop(requests->context, length > 0 ? SHUTDOWN_FOR_GOOD : SHUTDOWN_TO_RESUME);
}

bool stop_requests_watch(StopRequests *requests, uv_loop_t *loop, bool attached, Problem *problem)
{
    for (int i = 0; i < STOP_SIGNAL_COUNT; i++) {
        struct sigaction inherited;
        sigaction(stop_signals[i], NULL, &inherited);
        if (stop_signals[i] == SIGHUP && inherited.sa_handler == SIG_IGN)
            continue; /* under nohup */
        uv_signal_init(loop, &requests->signals[i]);
        requests->signals[i].data = requests;
        uv_signal_start(&requests->signals[i], on_signal, stop_signals[i]);
        uv_unref((uv_handle_t *)&requests->signals[i]);
    }
    if (!attached)
        return true;
    uv_handle_type input = uv_guess_handle(STDIN_FILENO);
    uv_pipe_init(loop, &requests->parent, false);
    requests->parent.data = requests;
    uv_unref((uv_handle_t *)&requests->parent);
    return (input == UV_NAMED_PIPE && uv_pipe_open(&requests->parent, STDIN_FILENO) == 0 &&
            uv_read_start((uv_stream_t *)&requests->parent, lend_byte, on_parent) == 0) ||
           problem_set(problem, "--attached needs a pipe on standard input.");
}
