#include "client/net/child.h"

#include <string.h>
#include <unistd.h>

#include "common/base/array.h"
#include "common/base/text.h"
#include "common/system/sibling.h"

enum { MAX_OUTPUT_LINE_BYTES = 64 * 1024 };

static const char *after_prefix(const char *text, const char *prefix)
{
    return strncmp(text, prefix, strlen(prefix)) == 0 ? text + strlen(prefix) : NULL;
}

static void take_output(Child *child, const char *line)
{
    const char *key = after_prefix(line, "host ");
    const char *pin = after_prefix(line, "pin ");
    const char *endpoint = after_prefix(line, "listening on ");
    Address listening;
    if (key) {
        TEXT_COPY(child->address.key, key);
    } else if (pin) {
        TEXT_COPY(child->address.pin, pin);
    } else if (endpoint && child->state == CHILD_STARTING &&
               address_parse(endpoint, &listening, &child->complaint)) {
        bool everywhere =
            strcmp(listening.host, "::") == 0 || strcmp(listening.host, "0.0.0.0") == 0;
        TEXT_COPY(child->address.host, everywhere ? "127.0.0.1" : listening.host);
        child->address.port = listening.port;
        child->state = CHILD_LISTENING;
    } else {
        invites_take_line(&child->invites, line);
    }
}

static void take_complaint(Child *child, const char *line)
{
    const char *sentence = after_prefix(line, SERVER_PROGRAM ": ");
    if (sentence || !child->complaint.text[0])
        text_sanitize(sentence ? sentence : line, child->complaint.text,
                      sizeof child->complaint.text);
}

static void on_closed(uv_handle_t *handle)
{
    Child *child = handle->data;
    child->open_handles--;
}

static void close_handle(void *handle)
{
    if (!uv_is_closing(handle))
        uv_close(handle, on_closed);
}

static void on_allocate(uv_handle_t *pipe, size_t suggested_size, uv_buf_t *buffer)
{
    (void)suggested_size;
    Child *child = pipe->data;
    *buffer = uv_buf_init(child->input, sizeof child->input);
}

static void on_read(uv_stream_t *pipe, ssize_t length, const uv_buf_t *buffer)
{
    Child *child = pipe->data;
    if (length < 0) {
        close_handle(pipe);
        return;
    }
    bool is_output = pipe == (uv_stream_t *)&child->pipes[STDOUT_FILENO];
    LineReader *reader = &child->readers[is_output ? STDOUT_FILENO : STDERR_FILENO];
    line_reader_feed(reader, buffer->base, (size_t)length);
    for (Line line; line_reader_next(reader, &line) == LINE_READY;)
        (is_output ? take_output : take_complaint)(child, line.text);
}

static void on_exited(uv_process_t *process, int64_t status, int signal_number)
{
    (void)status;
    (void)signal_number;
    Child *child = process->data;
    child->state = CHILD_EXITED;
    close_handle(process);
}

static bool spawn(Child *child, uv_loop_t *loop, const char *const *arguments)
{
    uv_stdio_container_t streams[COUNT_OF(child->pipes)];
    for (int i = 0; i < COUNT_OF(streams); i++) {
        uv_pipe_init(loop, &child->pipes[i], false);
        child->pipes[i].data = child;
        child->readers[i].max_line_bytes = MAX_OUTPUT_LINE_BYTES;
        streams[i].flags =
            UV_CREATE_PIPE | (i == STDIN_FILENO ? UV_READABLE_PIPE : UV_WRITABLE_PIPE);
        streams[i].data.stream = (uv_stream_t *)&child->pipes[i];
    }
    uv_process_options_t options = {.flags = UV_PROCESS_DETACHED,
                                    .exit_cb = on_exited,
                                    .stdio = streams,
                                    .stdio_count = COUNT_OF(streams)};
    child->process.data = child;
    child->open_handles = COUNT_OF(streams) + 1;
    return sibling_spawn(loop, &child->process, arguments, options, &child->complaint);
}

bool child_start(Child *child, uv_loop_t *loop, const char *const *arguments, Problem *problem)
{
    *child = (Child){.state = CHILD_STARTING};
    bool runs = spawn(child, loop, arguments);
    if (!runs) {
        child->state = CHILD_EXITED;
        close_handle(&child->process);
    }
    for (int i = STDOUT_FILENO; i <= STDERR_FILENO; i++)
        if (!runs || uv_read_start((uv_stream_t *)&child->pipes[i], on_allocate, on_read) < 0)
            close_handle(&child->pipes[i]);
    while (child->state == CHILD_STARTING)
        uv_run(loop, UV_RUN_ONCE);
    if (child->state == CHILD_LISTENING)
        return true;

    child_stop(child);
    problem_set(problem, "%s",
                child->complaint.text[0] ? child->complaint.text : "The server did not start.");
    child->complaint.text[0] = '\0';
    return false;
}

void child_end_games(Child *child)
{
    uv_try_write((uv_stream_t *)&child->pipes[STDIN_FILENO], &(uv_buf_t){(char[]){'\n'}, 1}, 1);
}

void child_stop(Child *child)
{
    if (child->state == CHILD_NONE)
        return;
    close_handle(&child->pipes[STDIN_FILENO]);
    while (child->open_handles > 0)
        uv_run(child->process.loop, UV_RUN_ONCE);
    for (int i = 0; i < COUNT_OF(child->readers); i++)
        line_reader_free(&child->readers[i]);
    child->state = CHILD_NONE;
}
