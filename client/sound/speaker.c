#include "client/sound/speaker.h"

#include <fcntl.h>
#include <limits.h>
#include <signal.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>
#include <uv.h>

enum { CLOSE_WAIT_MS = 300, CLOSE_STEP_MS = 2 };

extern char **environ; /* NOLINT(readability-redundant-declaration): only glibc declares it */

/* Returns 0 if it fails. */
static pid_t spawn(int input)
{
    char path[PATH_MAX], argument[] = SPEAKER_ARGUMENT;
    posix_spawn_file_actions_t files;
    if (uv_exepath(path, &(size_t){sizeof path}) != 0 || posix_spawn_file_actions_init(&files) != 0)
        return 0;
    pid_t pid;
    bool failed =
        posix_spawn_file_actions_adddup2(&files, input, STDIN_FILENO) ||
        posix_spawn_file_actions_addopen(&files, STDOUT_FILENO, "/dev/null", O_WRONLY, 0) ||
        posix_spawn_file_actions_adddup2(&files, STDOUT_FILENO, STDERR_FILENO) ||
        posix_spawn(&pid, path, &files, NULL, (char *[]){path, argument, NULL}, environ);
    posix_spawn_file_actions_destroy(&files);
    return failed ? 0 : pid;
}

void speaker_open(Speaker *speaker)
{
    *speaker = (Speaker){.open = true, .pipe = -1};
    uv_file ends[2];
    if (uv_pipe(ends, UV_NONBLOCK_PIPE, UV_NONBLOCK_PIPE) != 0)
        return;
    speaker->pid = spawn(ends[0]);
    speaker->pipe = ends[1];
    close(ends[0]);
}

bool speaker_has_failed(Speaker *speaker)
{
    if (speaker->pid && waitpid(speaker->pid, NULL, WNOHANG) != 0)
        speaker->pid = 0;
    return speaker->open && !speaker->pid;
}

/* An order is small, so a pipe takes all of it or, if it is full, none. */
void speaker_play(Speaker *speaker, SoundOrder order)
{
    if (order.volume == 0)
        order.cues = (Cues){0};
    bool is_news = order.cues.starts || order.cues.siren.kind != SIREN_OFF ||
                   speaker->last.cues.siren.kind != SIREN_OFF ||
                   order.volume != speaker->last.volume;
    if (!speaker->pid || !is_news)
        return;
    if (write(speaker->pipe, &order, sizeof order) == sizeof order)
        speaker->last = order;
    else
        speaker_has_failed(speaker);
}

void speaker_close(Speaker *speaker)
{
    if (!speaker->open)
        return;
    if (speaker->pipe >= 0)
        close(speaker->pipe);
    for (int ms = 0; ms < CLOSE_WAIT_MS && !speaker_has_failed(speaker); ms += CLOSE_STEP_MS)
        uv_sleep(CLOSE_STEP_MS);
    if (speaker->pid) {
        kill(speaker->pid, SIGKILL);
        waitpid(speaker->pid, NULL, 0);
    }
    *speaker = (Speaker){0};
}
