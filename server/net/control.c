#include "server/net/control.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "common/base/text.h"
#include "common/system/file.h"
#include "common/system/platform.h"

#define NAME_PREFIX "control_"

enum { BACKLOG = 16, MAX_REPLY_BYTES = 1 << 28, PATIENCE_S = 10 };

bool control_listen(uv_pipe_t *pipe, uv_connection_cb on_call, const char *data_folder,
                    const Endpoint *listening, char path[PATH_MAX], Problem *problem)
{
    Phrase name = phrase_format(NAME_PREFIX "%s", endpoint_text(listening).text);
    snprintf(path, PATH_MAX, "%s/%s", data_folder, name.text);
    unlink(path); /* a killed server's */
    int file = socket(AF_UNIX, SOCK_STREAM, 0);
    int error = file < 0 ? errno : -uv_pipe_open(pipe, file);
    if (!error)
        error = platform_socket_in_folder(file, SOCKET_BIND, data_folder, name.text);
    if (!error)
        error = -uv_listen((uv_stream_t *)pipe, BACKLOG, on_call);
    return !error ||
           problem_set(problem, "No socket can be made in %s: %s.", data_folder, strerror(error));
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
    Phrase ending = phrase_format(":%d", port);
    uv_fs_t listing;
    int count = uv_fs_scandir(NULL, &listing, data_folder, 0, NULL);
    int error = count < 0 && count != UV_ENOENT ? -count : 0;
    for (uv_dirent_t entry; count > 0 && uv_fs_scandir_next(&listing, &entry) == 0;) {
        const char *colon = strrchr(entry.name, ':');
        if (!colon || !text_after(entry.name, NAME_PREFIX) ||
            (port != 0 && strcmp(colon, ending.text) != 0))
            continue;
        int outcome = ask_one(data_folder, entry.name, request, replies);
        error = error || is_gone(outcome) ? error : outcome;
    }
    uv_fs_req_cleanup(&listing);
    return !error ||
           problem_set(problem, "The server on %s can't be asked: %s.%s", data_folder,
                       strerror(error), error == EACCES ? " Run this as the server's user." : "");
}
