/* Work on the person's files, done on another thread so that a slow disk holds up no key. The
 * process has one queue and its jobs run in order, so each finds what the earlier ones wrote. */
#pragma once

#include <uv.h>

typedef void DiskStep(void *job);

/* Copies the `size` bytes of `job`. `work` gets the copy on the other thread, and then `done`, if
 * it is not NULL, gets it on the loop's, before the next job starts. */
void disk_queue_add(uv_loop_t *loop, DiskStep *work, DiskStep *done, const void *job, size_t size);
/* Runs the loop until every job is done, and those that they add. */
void disk_queue_finish(uv_loop_t *loop);
