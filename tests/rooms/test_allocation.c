/* The linker sends this project's allocations through here; cJSON's come by its hooks. */
#include <cJSON.h>
#include <stdlib.h>

#include "tests/rooms/guests.h"

static int allocations;

/* NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): the linker's names */
void *__real_calloc(size_t count, size_t size);
void *__real_realloc(void *memory, size_t size);

void *__wrap_calloc(size_t count, size_t size)
{
    allocations++;
    return __real_calloc(count, size);
}

void *__wrap_realloc(void *memory, size_t size)
{
    allocations++;
    return __real_realloc(memory, size);
}
/* NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */

static void *counted_malloc(size_t size)
{
    allocations++;
    return malloc(size);
}

TEST(a_tick_that_brings_no_snapshot_or_save_allocates_nothing)
{
    cJSON_InitHooks(&(cJSON_Hooks){counted_malloc, free});
    MemoryServer *server = open_server(NULL);
    Guest *ann = join("ann");
    say(ann, "{'type':'settings','bots':3}");
    start_playing(ann, ann);
    buffer_reserve(&server->hub->env.tick_line, 4096); /* it grows once, to the longest line */
    int steady_ticks = 0;
    for (int step = 0; step < 600; step++) {
        forget_heard(ann);
        allocations = 0;
        memory_server_step(server, HUB_NEVER - 1);
        int made = allocations;
        if (memory_server_save_of(server, "lobby")->saved_us == server->now_us) {
            assert_true(made > 0);
        } else if (times_heard(ann, "'type':'tick'") == 1) {
            assert_int_equal(made, 0);
            steady_ticks++;
        }
    }
    assert_true(steady_ticks > 500);
}

AFTER_ALL(close_server);
