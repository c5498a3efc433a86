/* The linker sends this project's allocations through here; cJSON's come by its hooks. */
#include <cJSON.h>
#include <stdlib.h>

#include "common/base/alloc.h"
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

static void count_steady_ticks(const char *feed, const char *mode)
{
    MemoryServer *server = open_server(NULL);
    Guest *ann = join_with("ann", feed);
    say(ann, "{'type':'settings','bots':3,'mode':'%s'}", mode);
    start_playing(ann, ann);
    Env *env = &server->hub->env;
    buffer_reserve(&env->tick_line, 4096); /* each grows once, to the longest line */
    buffer_reserve(&env->delta_line, 4096);
    int lines = 0;
    for (int step = 0; step < 600; step++) {
        forget_heard(ann);
        allocations = 0;
        memory_server_step(server, HUB_NEVER - 1);
        int made = allocations;
        if (memory_server_save_of(server, "lobby")->saved_us == server->now_us ||
            times_heard(ann, "'type':'snapshot'") > 0)
            continue;
        assert_int_equal(made, 0);
        lines += times_heard(ann, "'tick':");
    }
    assert_true(lines > 100);
}

TEST(a_tick_that_brings_no_snapshot_or_save_allocates_nothing_on_either_feed)
{
    cJSON_InitHooks(&(cJSON_Hooks){counted_malloc, free});
    allocations = 0;
    cJSON_Delete(cJSON_CreateNull());
    free(alloc_zeroed(1, 1));
    assert_int_equal(allocations, 2); /* so the counting works */
    for (int i = 0; i < 4; i++)
        count_steady_ticks(i % 2 ? "'feed':'courses'" : "", i / 2 ? "teamwork" : "classic");
}

AFTER_ALL(close_server);
