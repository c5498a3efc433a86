#include "client/files/disk_queue.h"

#include <stdlib.h>
#include <string.h>

#include "common/base/alloc.h"

typedef struct Entry {
    uv_work_t request;
    DiskStep *work, *done;
    void *job;
    struct Entry *next;
} Entry;

/* The first entry is the job that is running. */
static Entry *first, *last;

static void work_on(uv_work_t *request)
{
    const Entry *entry = request->data;
    entry->work(entry->job);
}

static void on_done(uv_work_t *request, int status)
{
    (void)status; /* nothing is ever cancelled */
    Entry *entry = request->data;
    first = entry->next;
    if (first)
        uv_queue_work(request->loop, &first->request, work_on, on_done);
    if (entry->done)
        entry->done(entry->job);
    free(entry->job);
    free(entry);
}

void disk_queue_add(uv_loop_t *loop, DiskStep *work, DiskStep *done, const void *job, size_t size)
{
    Entry *entry = alloc_zeroed(1, sizeof *entry);
    *entry = (Entry){.request.data = entry, .work = work, .done = done};
    entry->job = memcpy(alloc_resize(NULL, size), job, size);
    if (first) {
        last->next = entry;
    } else {
        first = entry;
        uv_queue_work(loop, &entry->request, work_on, on_done);
    }
    last = entry;
}

void disk_queue_finish(uv_loop_t *loop)
{
    while (first)
        uv_run(loop, UV_RUN_ONCE);
}
