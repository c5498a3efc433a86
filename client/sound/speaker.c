#include "client/sound/speaker.h"

#include <fcntl.h>
#include <limits.h>
#include <signal.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>
#include <uv.h>

#include "common/system/platform.h"

enum { CLOSE_WAIT_MS = 300, CLOSE_STEP_MS = 2, RESTART_GAP_MS = 4000, NS_PER_MS = 1000000 };

extern char **environ; /* NOLINT(readability-redundant-declaration): only glibc declares it */

/* Returns 0 if it fails. */
static pid_t spawn(int input)
{
    char name[] = "pacmates", argument[] = SPEAKER_ARGUMENT;
    char path[PATH_MAX];
    platform_own_program(path);
    posix_spawn_file_actions_t files;
    if (posix_spawn_file_actions_init(&files) != 0)
        return 0;
    pid_t pid;
    bool failed =
        posix_spawn_file_actions_adddup2(&files, input, STDIN_FILENO) ||
        posix_spawn_file_actions_addopen(&files, STDOUT_FILENO, "/dev/null", O_WRONLY, 0) ||
        posix_spawn_file_actions_adddup2(&files, STDOUT_FILENO, STDERR_FILENO) ||
        posix_spawn(&pid, path, &files, NULL, (char *[]){name, argument, NULL}, environ);
    posix_spawn_file_actions_destroy(&files);
    return failed ? 0 : pid;
}

static int64_t now_ms(void)
{
    return (int64_t)(uv_hrtime() / NS_PER_MS);
}

void speaker_open(Speaker *speaker)
{
    if (speaker->open && speaker->pipe >= 0)
        close(speaker->pipe);
    *speaker = (Speaker){.open = true, .pipe = -1, .started_at_ms = now_ms()};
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
static bool send_order(Speaker *speaker, SoundOrder order)
{
    bool sent = speaker->pid && write(speaker->pipe, &order, sizeof order) == sizeof order;
    if (sent)
        speaker->last = order;
    return sent;
}

void speaker_play(Speaker *speaker, SoundOrder order)
{
    if (order.volume == 0)
        order.cues = (Cues){0};
    bool is_heard = order.cues.starts || order.cues.siren.kind != SIREN_OFF;
    bool is_news = is_heard || speaker->last.cues.siren.kind != SIREN_OFF ||
                   order.volume != speaker->last.volume;
    if (is_news && !send_order(speaker, order) && speaker_has_failed(speaker) && is_heard &&
        now_ms() >= speaker->started_at_ms + RESTART_GAP_MS) {
        speaker_open(speaker);
        send_order(speaker, order);
    }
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
