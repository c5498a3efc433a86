#include "server/net/ssh/host_key.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

#include "common/base/text.h"
#include "common/system/file.h"

SubprocessSpec guest_program(int control)
{
    static const char *const arguments[] = {GUEST_PROGRAM, NULL};
    /* Each further heap would reserve a quarter of the memory that the process may have. */
    static char one_heap[] = "MALLOC_ARENA_MAX=1";
    static char *environment[] = {one_heap, NULL};
    return (SubprocessSpec){.arguments = arguments, .environment = environment, .input = control};
}

static void take_line(void *owner, const char *line)
{
    HostKey *key = owner;
    size_t length = strlen(key->text);
    if (text_after(line, FINGERPRINT_PREFIX))
        TEXT_COPY(key->fingerprint, line);
    else
        snprintf(key->text + length, sizeof key->text - length, "%s\n", line);
}

static bool run_trial(HostKey *key, Problem *problem)
{
    uv_loop_t loop;
    uv_os_sock_t ends[2];
    if (uv_loop_init(&loop) != 0 || uv_socketpair(SOCK_STREAM, 0, ends, 0, 0) != 0)
        return problem_set(problem, "There are no descriptors left.");
    handover_send(ends[0], key->text, sizeof key->text, -1);
    Subprocess trial;
    SubprocessSpec spec = guest_program(ends[1]);
    spec.complaint = problem;
    spec.on_line = take_line;
    spec.owner = key;
    problem->text[0] = '\0';
    subprocess_start(&trial, &loop, spec, problem);
    subprocess_wait(&trial);
    close(ends[0]);
    close(ends[1]);
    uv_loop_close(&loop);
    if (!key->fingerprint[0] && !problem->text[0])
        problem_set(problem, GUEST_PROGRAM " ended without a word.");
    return key->fingerprint[0];
}

/* Of servers that start together, one makes the file and the others then read it. */
bool host_key_load(HostKey *key, const char *path, Problem *problem)
{
    int error = EEXIST;
    for (int tries = 0; error == EEXIST && tries < 2; tries++) {
        Buffer text = {0};
        *key = (HostKey){0};
        error = file_read(path, sizeof key->text - 1, &text);
        if (!error)
            memcpy(key->text, text.bytes, text.length);
        buffer_free(&text);
        if (!error && !key->text[0])
            return problem_set(problem, "%s is empty. Delete it for a new key.", path);
        if ((!error || error == ENOENT) && !run_trial(key, problem))
            return false;
        if (error == ENOENT)
            error = file_create(path, &(Buffer){key->text, strlen(key->text), 0}, FILE_PRIVATE);
    }
    return !error || problem_set(problem, "%s can't be used: %s.", path, strerror(error));
}
