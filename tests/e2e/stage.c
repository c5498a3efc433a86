#include "tests/e2e/stage.h"

#include <arpa/inet.h>
#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <time.h>
#include <unistd.h>

#include "common/base/alloc.h"
#include "common/system/file.h"

enum { PATIENCE_MS = 60000, STEP_US = 10000, MAX_WORDS = 24 };

const char stage_calm_maze[] = "%%%%%%%%%%%%%\n"
                               "%...P P...%G%\n"
                               "%.%%%%%%%%%%%\n"
                               "%%%%%%%%%%%%%\n";

int stage_set_up(void **state)
{
    Stage *stage = alloc_zeroed(1, sizeof *stage);
    *state = stage;
    const char *temporary = getenv("TMPDIR");
    snprintf(stage->folder, sizeof stage->folder, "%s/pacmates-test-XXXXXX",
             temporary ? temporary : P_tmpdir);
    snprintf(stage->port, sizeof stage->port, "0");
    if (!mkdtemp(stage->folder))
        return -1;
    char state_home[PATH_MAX + 8];
    snprintf(state_home, sizeof state_home, "%s/state", stage->folder);
    char config_home[PATH_MAX + 8];
    snprintf(config_home, sizeof config_home, "%s/config", stage->folder);
    return chdir(stage->folder) || setenv("XDG_DATA_HOME", stage->folder, true) ||
           setenv("XDG_STATE_HOME", state_home, true) ||
           setenv("XDG_CONFIG_HOME", config_home, true);
}

static int remove_entry(const char *path, const struct stat *facts, int kind, struct FTW *walk)
{
    (void)facts;
    (void)kind;
    (void)walk;
    remove(path); /* a client's own server may still be tidying up too */
    return 0;
}

int stage_tear_down(void **state)
{
    Stage *stage = *state;
    while (stage->tty_count > 0)
        tty_close(&stage->ttys[--stage->tty_count]);
    nftw(stage->folder, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
    free(stage);
    return 0;
}

void stage_write_file(const char *name, const char *text)
{
    FILE *file = fopen(name, "w");
    assert_non_null(file);
    fputs(text, file);
    assert_int_equal(fclose(file), 0);
}

static const char *sought; /* nftw passes its callback no context */

static int search_entry(const char *path, const struct stat *facts, int kind, struct FTW *walk)
{
    (void)walk;
    if (kind == FTW_NS) /* a client has just deleted it */
        return 0;
    assert_int_equal(facts->st_mode & (S_IRWXG | S_IRWXO), 0);
    Buffer text = {0};
    bool found =
        kind == FTW_F && file_read(path, 1 << 16, &text) == 0 && strstr(text.bytes, sought);
    buffer_free(&text);
    return found;
}

bool stage_state_holds(const char *text)
{
    sought = text;
    return nftw("state", search_entry, 8, FTW_PHYS) > 0;
}

Tty *stage_run(Stage *stage, const TtySetup *setup, const char *const *words)
{
    const char *build = getenv("PACMATES_BUILD");
    assert_non_null(build);
    assert_true(stage->tty_count < MAX_TTYS);
    char program[PATH_MAX];
    snprintf(program, sizeof program, "%s/%s", build, words[0]);
    char *command[MAX_WORDS] = {words[0][0] == '/' ? (char *)words[0] : program};
    for (int i = 1; words[i]; i++)
        command[i] = (char *)words[i];
    Tty *tty = &stage->ttys[stage->tty_count++];
    tty_open(tty, setup ? setup : &(TtySetup){0}, command);
    return tty;
}

void stage_serve(Stage *stage, const char *maze, const char *lives)
{
    if (maze)
        stage_write_file("maze.lay", maze);
    Tty *server =
        stage_run(stage, NULL,
                  WORDS("pacmates-server", "--port", stage->port, "--data", "data", "--seed", "1",
                        "--lives", lives, maze ? "--maze" : NULL, "maze.lay"));
    stage->server = server;
    stage_await_text(stage, server, "listening on 127.0.0.1:");
    snprintf(stage->port, sizeof stage->port, "%d", tty_number_after(server, "on 127.0.0.1:"));
    snprintf(stage->address, sizeof stage->address, "127.0.0.1:%s", stage->port);
}

Tty *stage_join(Stage *stage, const TtySetup *setup, const char *name)
{
    Tty *tty = stage_run(stage, setup, WORDS("pacmates", "join", stage->address, "--name", name));
    stage_await_text(stage, tty, "(you)");
    stage_await_text(stage, tty, "q quit");
    return tty;
}

void stage_start_game(Stage *stage, Tty *ann, Tty *bob)
{
    stage_type_for(stage, ann, "\r", "Waiting for the others");
    stage_await_text(stage, bob, "Starting in");
    stage_type_for(stage, bob, "\r", "GET READY");
    stage_await_text(stage, ann, "GET READY");
}

int stage_bind_mock(Stage *stage)
{
    int mock = socket(AF_INET, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
    struct sockaddr_in own = {.sin_family = AF_INET, .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    assert_int_equal(bind(mock, (struct sockaddr *)&own, sizeof own), 0);
    assert_int_equal(getsockname(mock, (struct sockaddr *)&own, &(socklen_t){sizeof own}), 0);
    snprintf(stage->address, sizeof stage->address, "127.0.0.1:%d", ntohs(own.sin_port));
    return mock;
}

int64_t stage_now_ms(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * 1000 + now.tv_nsec / 1000000;
}

void stage_begin_wait(Stage *stage)
{
    stage->deadline_ms = stage_now_ms() + PATIENCE_MS;
}

void stage_step(Stage *stage, Tty *tty, const char *awaited)
{
    if (stage_now_ms() > stage->deadline_ms || !tty->pid) {
        fputs(tty_text(tty), stderr);
        fail_msg("%s, waiting for: %s", tty->pid ? "Out of time" : "It ended", awaited);
    }
    usleep(STEP_US);
    for (int i = 0; i < stage->tty_count; i++)
        tty_pump(&stage->ttys[i]);
}

void stage_await_text(Stage *stage, Tty *tty, const char *text)
{
    for (stage_begin_wait(stage); !tty_shows(tty, text);)
        stage_step(stage, tty, text);
}

void stage_type_for(Stage *stage, Tty *tty, const char *keys, const char *text)
{
    tty_type(tty, keys);
    stage_await_text(stage, tty, text);
}

int stage_await_exit(Stage *stage, Tty *tty)
{
    AWAIT(stage, tty, !tty->pid);
    return tty->status;
}

void stage_await_refusal(Stage *stage, Tty *tty, int status, const char *words)
{
    assert_int_equal(stage_await_exit(stage, tty), status);
    assert_true(tty_is_restored(tty));
    const char *sentence = strstr(tty->output.bytes, "pacmates: ");
    assert_non_null(sentence);
    assert_contains(sentence, words);
    assert_string_equal(strchr(sentence, '\n'), "\n");
    assert_true(tty_shows(tty, "pacmates: "));
}
