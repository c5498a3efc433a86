/* Runs another of the game's programs, reads its lines, and says how it ended. The programs lie in
 * one folder, so PATH is never searched. */
#pragma once

#include <uv.h>

#include "common/base/lines.h"
#include "common/base/problem.h"

enum { SUBPROCESS_PIPE = -1 };

typedef struct {
    const char *const
        *arguments; /* the program's name, which must be a constant, first; NULL last */
    bool is_self;   /* run this very program, even if an upgrade has replaced its file */
    bool detached;  /* give it a session of its own, so that the terminal's signals miss it */
    /* Its standard input: a descriptor, or SUBPROCESS_PIPE for subprocess_write. With our own
     * standard input, it gets our standard output too. */
    int input;
    /* The rest is optional. Output that nothing is set to take is thrown away. */
    char **environment; /* in place of ours */
    Problem *complaint; /* gets its last complaint, or else the first line of its standard error */
    void (*on_line)(void *owner, const char *line);
    void (*on_end)(void *owner); /* after the last line, and also after a failed start */
    void *owner;
} SubprocessSpec;

typedef struct {
    int status;
    int killed_by; /* a signal, or 0 if it exited with that status */
    int passed_on; /* the last signal that came for us while it had the terminal, or 0 */
} SubprocessExit;

/* It must not move while it runs. Zeroed, it has ended. */
typedef struct {
    SubprocessExit exit;

    /* The rest is private. */
    SubprocessSpec spec;
    const char *name;
    uv_process_t process;
    bool has_input;
    int input;
    struct {
        uv_pipe_t pipe;
        LineReader lines;
    } outputs[2]; /* standard output and standard error */
    int open_handles;
    char bytes[4096];
} Subprocess;

/* Whether it fails or not, subprocess_wait must follow. */
bool subprocess_start(Subprocess *child, uv_loop_t *loop, SubprocessSpec spec, Problem *problem);
/* It runs until the loop has seen it exit and has read all its output. */
bool subprocess_is_running(const Subprocess *child);
/* Never waits: a few bytes go whole, or not at all. The caller ignores SIGPIPE. */
bool subprocess_write(Subprocess *child, const void *bytes, size_t length);
void subprocess_close_input(Subprocess *child);
void subprocess_kill(Subprocess *child, int signal_number);
/* Closes its input, and runs the loop until it has ended. Not for use in that loop's callbacks. */
void subprocess_wait(Subprocess *child);

/* Lends it the terminal, which the caller has given up, and returns when it has ended. `problem`
 * gets its complaint, if it has one. False if it could not start. */
bool subprocess_run_on_terminal(uv_loop_t *loop, const char *const *arguments,
                                SubprocessExit *ended, Problem *problem);
