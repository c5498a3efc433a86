/* What the real client costs: its CPU, and the bytes that it writes to its terminal. It plays a
 * real game with three bots, steering at random, on a pseudo-terminal. */
#include <stdio.h>
#include <time.h>

#include "common/base/numbers.h"
#include "common/base/rng.h"
#include "tests/e2e/stage.h"

enum { PHASE_MS = 20000, TURN_GAP_MS = 250, SECOND_MS = 1000 };

static double cpu_seconds(pid_t pid)
{
    clockid_t clock;
    struct timespec used;
    assert_int_equal(clock_getcpuclockid(pid, &clock), 0);
    assert_int_equal(clock_gettime(clock, &used), 0);
    return (double)used.tv_sec + (double)used.tv_nsec / 1e9;
}

static void measure(Stage *stage, Tty *tty, const char *label, bool steering)
{
    Rng rng = {1};
    double cpu_before = cpu_seconds(tty->pid);
    size_t bytes_before = tty->output.length;
    size_t bytes_at_second = bytes_before;
    int busiest_bytes = 0;
    int64_t start_ms = stage_now_ms();
    for (int elapsed_ms = TURN_GAP_MS; elapsed_ms <= PHASE_MS; elapsed_ms += TURN_GAP_MS) {
        AWAIT(stage, tty, stage_now_ms() >= start_ms + elapsed_ms);
        if (steering)
            tty_type(tty, (char[]){"wasd"[rng_below(&rng, 4)], '\0'});
        if (elapsed_ms % SECOND_MS == 0) {
            busiest_bytes = max_int(busiest_bytes, (int)(tty->output.length - bytes_at_second));
            bytes_at_second = tty->output.length;
        }
    }
    double seconds = (double)(stage_now_ms() - start_ms) / SECOND_MS;
    printf("| %-21s | %3dx%-3d | %8.2f%% | %9.1f | %12.1f |\n", label, tty->columns, tty->rows,
           100 * (cpu_seconds(tty->pid) - cpu_before) / seconds,
           (double)(tty->output.length - bytes_before) / seconds / 1000, busiest_bytes / 1000.0);
    fflush(stdout);
}

static void play(Stage *stage, TtySetup setup, const char *maze, const char *label)
{
    Tty *tty = stage_run(stage, &setup,
                         WORDS("pacmates", "solo", "--seed", "1", "--lives", "99", "--maze", maze));
    stage_await_text(stage, tty, "Press Enter");
    stage_type_for(stage, tty, "bbb", "Bots       3");
    if (label) {
        stage_type_for(stage, tty, "\r", "GET READY");
        AWAIT(stage, tty, !tty_shows(tty, "GET READY"));
    }
    measure(stage, tty, label ? label : "lobby", label != NULL);
    tty_type(tty, "\x03");
    assert_int_equal(stage_await_exit(stage, tty), 0);
}

static void generate_large_maze(Stage *stage)
{
    Tty *tool = stage_run(stage, NULL,
                          WORDS("pacmates-maze", "generate", "--size", "101x71", "--seed", "1"));
    assert_int_equal(stage_await_exit(stage, tool), 0);
    stage_write_file("large.lay", tool->output.bytes);
}

STAGE_TEST(client_cost)
{
    generate_large_maze(stage);
    puts("| Client                | Size    | Of a core | Mean kB/s | Busiest kB/s |");
    puts("| --------------------- | ------- | --------- | --------- | ------------ |");
    play(stage, (TtySetup){0}, "classic", NULL);
    play(stage, (TtySetup){0}, "classic", "play");
    play(stage, (TtySetup){0}, "large.lay", "play, scrolling maze");
    play(stage, (TtySetup){.columns = 160, .rows = 50}, "classic", "play, sprites");
}

int main(void)
{
    const struct CMUnitTest runs[] = {stage_test(client_cost)};
    return cmocka_run_group_tests(runs, NULL, NULL);
}
