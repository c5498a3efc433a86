#include "server/net/control.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "common/base/alloc.h"
#include "common/base/lines.h"
#include "common/system/file.h"
#include "common/system/platform.h"

#define NAME_PREFIX "control_"

enum { BACKLOG = 16, MAX_REQUEST_BYTES = 4096, MAX_REPLY_BYTES = 1 << 28, PATIENCE_S = 10 };

typedef struct {
    Control *control;
    int number;
    ListNode node;
    uv_pipe_t pipe;
    char input[256];
    LineReader request;
    Buffer reply;
    uv_write_t write;
} Call;

static void free_call(uv_handle_t *pipe)
{
    Call *call = pipe->data;
    line_reader_free(&call->request);
    buffer_free(&call->reply);
    free(call);
}

static void hang_up(Call *call)
{
    if (uv_is_closing((uv_handle_t *)&call->pipe))
        return;
    list_remove(&call->control->calls, &call->node);
    uv_close((uv_handle_t *)&call->pipe, free_call);
}

static void on_replied(uv_write_t *write, int status)
{
    (void)status;
    hang_up(write->handle->data);
}

static void on_alloc(uv_handle_t *pipe, size_t wanted, uv_buf_t *buffer)
{
    (void)wanted;
    Call *call = pipe->data;
    *buffer = uv_buf_init(call->input, sizeof call->input);
}

static void on_request(uv_stream_t *pipe, ssize_t length, const uv_buf_t *buffer)
{
    Call *call = pipe->data;
    if (length > 0)
        line_reader_feed(&call->request, buffer->base, (size_t)length);
    Line line;
    LineStatus status = line_reader_next(&call->request, &line);
    if (status == LINE_INCOMPLETE && length >= 0)
        return;
    uv_read_stop(pipe);
    if (status == LINE_READY)
        call->control->answer(call->control->context, call->number, line);
    else
        hang_up(call);
}

void control_reply(Control *control, int number, Buffer *reply)
{
    LIST_EACH (Call, call, &control->calls, node) {
        if (call->number != number)
            continue;
        call->reply = *reply;
        *reply = (Buffer){0};
        uv_buf_t bytes = {.base = call->reply.bytes, .len = call->reply.length};
        if (uv_write(&call->write, (uv_stream_t *)&call->pipe, &bytes, 1, on_replied) != 0)
            hang_up(call);
    }
    buffer_free(reply);
}

static void on_call(uv_stream_t *socket, int status)
{
    if (status != 0)
        return;
    Call *call = alloc_zeroed(1, sizeof *call);
    call->control = socket->data;
    call->number = call->control->last_call = call->control->last_call % INT_MAX + 1;
    call->request.max_line_bytes = MAX_REQUEST_BYTES;
    list_append(&call->control->calls, &call->node, call);
    uv_pipe_init(socket->loop, &call->pipe, false);
    call->pipe.data = call;
    if (uv_accept(socket, (uv_stream_t *)&call->pipe) != 0 ||
        uv_read_start((uv_stream_t *)&call->pipe, on_alloc, on_request) != 0)
        hang_up(call);
}

bool control_open(Control *control, uv_loop_t *loop, const char *data_folder,
                  const Endpoint *listening, Problem *problem)
{
    char place[ENDPOINT_TEXT_SIZE];
    char name[sizeof NAME_PREFIX + sizeof place];
    endpoint_text(listening, place);
    snprintf(name, sizeof name, NAME_PREFIX "%s", place);
    snprintf(control->path, sizeof control->path, "%s/%s", data_folder, name);
    unlink(control->path); /* a killed server's */
    uv_pipe_init(loop, &control->socket, false);
    control->socket.data = control;
    int file = socket(AF_UNIX, SOCK_STREAM, 0);
    int error = file < 0 ? errno : -uv_pipe_open(&control->socket, file);
    if (!error)
        error = platform_socket_in_folder(file, SOCKET_BIND, data_folder, name);
    if (!error)
        error = -uv_listen((uv_stream_t *)&control->socket, BACKLOG, on_call);
    if (!error)
        return true;
    control_close(control);
    return problem_set(problem, "No socket can be made in %s: %s.", data_folder, strerror(error));
}

void control_close(Control *control)
{
    if (!control->path[0])
        return;
    unlink(control->path);
    control->path[0] = '\0';
    uv_close((uv_handle_t *)&control->socket, NULL);
    LIST_EACH (Call, call, &control->calls, node)
        hang_up(call);
}

/* Returns 0 or an errno. */
static int ask_one(const char *folder, const char *name, const char *request, Buffer *replies)
{
    int file = socket(AF_UNIX, SOCK_STREAM, 0);
    FILE *stream = file < 0 ? NULL : fdopen(file, "r");
    if (!stream)
        return errno;
    struct timeval patience = {.tv_sec = PATIENCE_S};
    setsockopt(file, SOL_SOCKET, SO_SNDTIMEO, &patience, sizeof patience);
    setsockopt(file, SOL_SOCKET, SO_RCVTIMEO, &patience, sizeof patience);
    int error = platform_socket_in_folder(file, SOCKET_CONNECT, folder, name);
    if (!error)
        error = dprintf(file, "%s\n", request) < 0
                    ? errno
                    : file_read_stream(stream, MAX_REPLY_BYTES, replies);
    fclose(stream);
    return error == EAGAIN ? ETIMEDOUT : error;
}

static bool is_gone(int error)
{
    return error == ENOENT || error == ECONNREFUSED || error == ECONNRESET || error == EPIPE;
}

bool control_ask(const char *data_folder, int port, const char *request, Buffer *replies,
                 Problem *problem)
{
    char ending[16];
    snprintf(ending, sizeof ending, ":%d", port);
    uv_fs_t listing;
    int count = uv_fs_scandir(NULL, &listing, data_folder, 0, NULL);
    int error = count < 0 && count != UV_ENOENT ? -count : 0;
    for (uv_dirent_t entry; count > 0 && uv_fs_scandir_next(&listing, &entry) == 0;) {
        const char *colon = strrchr(entry.name, ':');
        if (!colon || strncmp(entry.name, NAME_PREFIX, strlen(NAME_PREFIX)) != 0 ||
            (port != 0 && strcmp(colon, ending) != 0))
            continue;
        int outcome = ask_one(data_folder, entry.name, request, replies);
        error = error || is_gone(outcome) ? error : outcome;
    }
    uv_fs_req_cleanup(&listing);
    return !error ||
           problem_set(problem, "The server on %s can't be asked: %s.%s", data_folder,
                       strerror(error), error == EACCES ? " Run this as the server's user." : "");
}
