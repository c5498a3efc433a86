#include "server/net/write_queue.h"

#include <stdlib.h>

#include "common/base/alloc.h"
#include "common/base/numbers.h"

struct WriteQueue {
    uv_write_t request;
    Buffer writing; /* lent to libuv until the request completes */
    Buffer waiting;
    WriteQueue **place;
    uv_stream_t *stream;
    WriteQueueEnded *ended;
};

static void end(WriteQueue *queue, bool is_sent)
{
    *queue->place = NULL;
    queue->ended(queue->stream, is_sent);
    buffer_free(&queue->writing);
    buffer_free(&queue->waiting);
    free(queue);
}

static void write_waiting(uv_write_t *request, int status)
{
    WriteQueue *queue = request->data;
    bool usable = status == 0 && !uv_is_closing((uv_handle_t *)queue->stream);
    if (!usable || queue->waiting.length == 0) {
        end(queue, usable);
        return;
    }
    buffer_free(&queue->writing);
    queue->writing = queue->waiting;
    queue->waiting = (Buffer){0};
    uv_buf_t bytes = {.base = queue->writing.bytes, .len = queue->writing.length};
    if (uv_write(request, queue->stream, &bytes, 1, write_waiting) != 0)
        end(queue, false);
}

size_t write_queue_send(WriteQueue **queue, uv_stream_t *stream, Line bytes, WriteQueueEnded *ended)
{
    if (bytes.length == 0 || uv_is_closing((uv_handle_t *)stream))
        return 0;
    if (*queue) {
        buffer_append(&(*queue)->waiting, bytes.text, bytes.length);
        return (*queue)->waiting.length + uv_stream_get_write_queue_size(stream);
    }
    int sent = uv_try_write(stream,
                            &(uv_buf_t){.base = without_const(bytes.text), .len = bytes.length}, 1);
    if (sent < 0 && sent != UV_EAGAIN) {
        ended(stream, false);
        return 0;
    }
    size_t rest = bytes.length - (size_t)max_int(sent, 0);
    if (rest > 0) {
        *queue = alloc_zeroed(1, sizeof **queue);
        **queue =
            (WriteQueue){.request.data = *queue, .place = queue, .stream = stream, .ended = ended};
        buffer_append(&(*queue)->waiting, bytes.text + bytes.length - rest, rest);
        write_waiting(&(*queue)->request, 0);
    }
    return rest;
}
