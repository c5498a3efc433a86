/* Writes to a stream at once, and keeps what a full socket does not take until it does. */
#pragma once

#include <stdbool.h>
#include <uv.h>

#include "common/base/lines.h"

/* It exists only while bytes wait, so a peer that keeps up costs no memory. */
typedef struct WriteQueue WriteQueue;

/* Called when all that waited has been sent, or when a write has failed. */
typedef void WriteQueueEnded(uv_stream_t *stream, bool is_sent);

/* `*queue` starts as NULL, and must stay in place until the stream has closed. Returns how many
 * bytes now wait. */
size_t write_queue_send(WriteQueue **queue, uv_stream_t *stream, Line bytes,
                        WriteQueueEnded *ended);
