#include "client/files/disk_queue.h"

#include <stdlib.h>
#include <string.h>

#include "common/base/alloc.h"
#include "common/base/list.h"

typedef struct {
    uv_work_t request;
    ListNode node;
    DiskStep *work, *done;
    max_align_t job[];
} Entry;

/* The first entry is the job that is running. */
static List queue;

static void work_on(uv_work_t *request)
{
    Entry *entry = request->data;
    entry->work(entry->job);
}

static void on_done(uv_work_t *request, int status)
{
    (void)status; /* nothing is ever cancelled */
    Entry *entry = request->data, *next;
    if (entry->done)
        entry->done(entry->job);
    list_remove(&entry->node);
    if ((next = list_first(&queue)))
        uv_queue_work(request->loop, &next->request, work_on, on_done);
    free(entry);
}

void disk_queue_add(uv_loop_t *loop, DiskStep *work, DiskStep *done, const void *job, size_t size)
{
    Entry *entry = alloc_zeroed(1, sizeof *entry + size);
    *entry = (Entry){.request.data = entry, .work = work, .done = done};
    memcpy(entry->job, job, size);
    list_append(&queue, &entry->node, entry);
    if (queue.count == 1)
        uv_queue_work(loop, &entry->request, work_on, on_done);
}

void disk_queue_finish(uv_loop_t *loop)
{
    while (queue.count > 0)
        uv_run(loop, UV_RUN_ONCE);
}
