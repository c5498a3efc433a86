#include "common/system/subprocess.h"

#include <signal.h>
#include <string.h>
#include <termios.h>
#include <unistd.h>

#include "common/base/array.h"
#include "common/base/text.h"
#include "common/system/path.h"

enum { MAX_OUTPUT_LINE_BYTES = 1 << 20 };
enum { OUTPUT, ERRORS };

static void on_closed(uv_handle_t *handle)
{
    Subprocess *child = handle->data;
    if (--child->open_handles == 0 && child->spec.on_end)
        child->spec.on_end(child->spec.owner);
}

static void on_exited(uv_process_t *process, int64_t status, int signal_number)
{
    Subprocess *child = process->data;
    child->exit.status = (int)status;
    child->exit.killed_by = signal_number;
    uv_close((uv_handle_t *)process, on_closed);
}

/* A complaint starts with the program's name, as program_complain writes it. */
static void take_error_line(Subprocess *child, const char *line)
{
    Problem *complaint = child->spec.complaint;
    size_t length = strlen(child->name);
    bool is_named = strncmp(line, child->name, length) == 0 && strncmp(line + length, ": ", 2) == 0;
    if (is_named || !complaint->text[0])
        text_sanitize(is_named ? line + length + 2 : line, complaint->text, sizeof complaint->text);
}

static void on_allocate(uv_handle_t *pipe, size_t suggested_size, uv_buf_t *buffer)
{
    (void)suggested_size;
    Subprocess *child = pipe->data;
    *buffer = uv_buf_init(child->bytes, sizeof child->bytes);
}

static void on_read(uv_stream_t *pipe, ssize_t length, const uv_buf_t *buffer)
{
    Subprocess *child = pipe->data;
    int which = pipe == (uv_stream_t *)&child->outputs[OUTPUT].pipe ? OUTPUT : ERRORS;
    LineReader *lines = &child->outputs[which].lines;
    if (length < 0) {
        line_reader_free(lines);
        uv_close((uv_handle_t *)pipe, on_closed);
        return;
    }
    line_reader_feed(lines, buffer->base, (size_t)length);
    for (Line line; line_reader_next(lines, &line) == LINE_READY;) {
        if (which == OUTPUT)
            child->spec.on_line(child->spec.owner, line.text);
        else
            take_error_line(child, line.text);
    }
}

static uv_stdio_container_t open_output(Subprocess *child, uv_loop_t *loop, int which)
{
    uv_pipe_t *pipe = &child->outputs[which].pipe;
    uv_pipe_init(loop, pipe, false);
    pipe->data = child;
    child->outputs[which].lines.max_line_bytes = MAX_OUTPUT_LINE_BYTES;
    child->open_handles++;
    return (uv_stdio_container_t){UV_CREATE_PIPE | UV_WRITABLE_PIPE,
                                  {.stream = (uv_stream_t *)pipe}};
}

/* Returns 0 or an error of libuv's. Either way the process's handle is left to be closed. */
static int spawn(Subprocess *child, uv_loop_t *loop, uv_stdio_container_t streams[3])
{
    const SubprocessSpec *spec = &child->spec;
    char own[PATH_MAX] = "";
    bool is_known = uv_exepath(own, &(size_t){sizeof own}) == 0;
    Path path = is_known ? path_beside(own, child->name) : (Path){""}; /* which fails below */
#ifdef __linux__
    TEXT_COPY(own, "/proc/self/exe");
#endif
    union {
        const char *const *given;
        char **for_libuv; /* which only reads them */
    } arguments = {spec->arguments};
    uv_process_options_t options = {.file = spec->is_self ? own : path.text,
                                    .args = arguments.for_libuv,
                                    .env = spec->environment,
                                    .flags = spec->detached ? UV_PROCESS_DETACHED : 0,
                                    .exit_cb = on_exited,
                                    .stdio = streams,
                                    .stdio_count = 3};
    child->process.data = child;
    child->open_handles++;
    return uv_spawn(loop, &child->process, &options);
}

bool subprocess_start(Subprocess *child, uv_loop_t *loop, SubprocessSpec spec, Problem *problem)
{
    *child = (Subprocess){.spec = spec, .name = spec.arguments[0]};
    uv_file ends[2] = {spec.input, -1};
    /* If this fails, uv_spawn refuses the descriptor of -1 that is left. */
    child->has_input = spec.input == SUBPROCESS_PIPE && uv_pipe(ends, 0, UV_NONBLOCK_PIPE) == 0;
    child->input = ends[1];
    uv_stdio_container_t streams[3] = {{UV_INHERIT_FD, {.fd = ends[0]}}};
    if (spec.on_line)
        streams[STDOUT_FILENO] = open_output(child, loop, OUTPUT);
    else if (spec.input == STDIN_FILENO)
        streams[STDOUT_FILENO] = (uv_stdio_container_t){UV_INHERIT_FD, {.fd = STDOUT_FILENO}};
    if (spec.complaint)
        streams[STDERR_FILENO] = open_output(child, loop, ERRORS);

    int error = spawn(child, loop, streams);
    if (child->has_input)
        close(ends[0]);
    for (int i = 0; i < COUNT_OF(child->outputs); i++) {
        uv_stream_t *pipe = (uv_stream_t *)&child->outputs[i].pipe;
        if (pipe->data && (error || uv_read_start(pipe, on_allocate, on_read) < 0))
            uv_close((uv_handle_t *)pipe, on_closed);
    }
    if (error)
        uv_close((uv_handle_t *)&child->process, on_closed);
    return !error || problem_set(problem, "Can't run %s from beside this program: %s.", child->name,
                                 uv_strerror(error));
}

bool subprocess_is_running(const Subprocess *child)
{
    return child->open_handles > 0;
}

bool subprocess_write(Subprocess *child, const void *bytes, size_t length)
{
    return child->has_input && write(child->input, bytes, length) == (ssize_t)length;
}

void subprocess_close_input(Subprocess *child)
{
    if (child->has_input)
        close(child->input);
    child->has_input = false;
}

void subprocess_kill(Subprocess *child, int signal_number)
{
    if (uv_is_active((uv_handle_t *)&child->process))
        uv_process_kill(&child->process, signal_number);
}

void subprocess_wait(Subprocess *child)
{
    subprocess_close_input(child);
    while (subprocess_is_running(child))
        uv_run(child->process.loop, UV_RUN_ONCE);
}

/* The child has to end before we do, or it would fight with the shell for the terminal. */
static void pass_signal_on(uv_signal_t *handle, int number)
{
    Subprocess *child = handle->data;
    child->exit.passed_on = number;
    subprocess_kill(child, number);
}

bool subprocess_run_on_terminal(uv_loop_t *loop, const char *const *arguments,
                                SubprocessExit *ended, Problem *problem)
{
    static const int ending_signals[] = {SIGINT, SIGTERM, SIGHUP, SIGQUIT};
    Subprocess child;
    uv_signal_t signals[COUNT_OF(ending_signals)];
    for (int i = 0; i < COUNT_OF(signals); i++) {
        uv_signal_init(loop, &signals[i]);
        signals[i].data = &child;
        uv_signal_start(&signals[i], pass_signal_on, ending_signals[i]);
    }
    struct termios modes;
    bool has_modes = tcgetattr(STDIN_FILENO, &modes) == 0;
    problem->text[0] = '\0';
    SubprocessSpec spec = {.arguments = arguments, .input = STDIN_FILENO, .complaint = problem};
    bool started = subprocess_start(&child, loop, spec, problem);
    subprocess_wait(&child);
    *ended = child.exit;
    if (has_modes && ended->killed_by) /* It had no chance to take the terminal out of raw mode. */
        tcsetattr(STDIN_FILENO, TCSANOW, &modes);
    for (int i = 0; i < COUNT_OF(signals); i++)
        uv_close((uv_handle_t *)&signals[i], NULL);
    uv_run(loop, UV_RUN_NOWAIT); /* The handles are on this stack, so they must finish closing. */
    return started;
}
