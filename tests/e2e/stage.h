/* One test's world: a temporary folder to work in, a server on loopback, and terminals. */
#pragma once

#include <limits.h>

#include "tests/e2e/tty.h"
#include "tests/support/check.h"

enum { MAX_TTYS = 16 };

typedef struct {
    /* The working folder and XDG_DATA_HOME. Its "state" and "config" are the other two of XDG. */
    char folder[PATH_MAX];
    Tty ttys[MAX_TTYS];
    int tty_count;
    Tty *server;
    char address[32]; /* the server's */
    char port[8];
    int64_t deadline_ms;
} Stage;

int stage_set_up(void **state);
int stage_tear_down(void **state);

#define STAGE_TEST(name)                                                                           \
    static void name##_on(Stage *stage);                                                           \
    TEST_BETWEEN(stage_set_up, stage_tear_down, name)                                              \
    {                                                                                              \
        name##_on(*cmocka_state);                                                                  \
    }                                                                                              \
    static void name##_on(Stage *stage)

#define WORDS(...) ((const char *const[]){__VA_ARGS__, NULL})

#define REFUSED(status, words, setup, ...)                                                         \
    stage_await_refusal(stage, stage_run(stage, setup, WORDS(__VA_ARGS__)), status, words)

/* The ghost is walled off, and one dot is round a corner, so a game on it can last. */
extern const char stage_calm_maze[];

void stage_write_file(const char *name, const char *text);
/* Whether any file that a client keeps has that text. All of them must be their owner's alone. */
bool stage_state_holds(const char *text);
/* The first word is a program in $PACMATES_BUILD, or an absolute path. `setup` may be NULL. */
Tty *stage_run(Stage *stage, const TtySetup *setup, const char *const *words);
/* Starts a server on the drawn maze, or on the built-in ones if that is NULL. A second server
 * takes the first one's port and data. */
void stage_serve(Stage *stage, const char *maze, const char *lives);
/* Joins the server, and waits for the room to show. */
Tty *stage_join(Stage *stage, const TtySetup *setup, const char *name);
/* Both are in the lobby. Waits for the countdown. */
void stage_start_game(Stage *stage, Tty *ann, Tty *bob);
/* A socket on loopback at `stage->address`, which refuses connections until it is made to listen.
 */
int stage_bind_mock(Stage *stage);

int64_t stage_now_ms(void);
/* Lets every terminal run for a moment. Past the deadline, fails and shows `tty`. */
void stage_step(Stage *stage, Tty *tty, const char *awaited);
void stage_begin_wait(Stage *stage);
#define AWAIT(stage, tty, condition)                                                               \
    for (stage_begin_wait(stage); !(condition);)                                                   \
    stage_step(stage, tty, #condition)

void stage_await_text(Stage *stage, Tty *tty, const char *text);
/* Types, then waits for `text`. */
void stage_type_for(Stage *stage, Tty *tty, const char *keys, const char *text);
int stage_await_exit(Stage *stage, Tty *tty);
/* It ends with `status`, and all that is left on a restored screen is one line with `words`. */
void stage_await_refusal(Stage *stage, Tty *tty, int status, const char *words);
