/* The least that a 30 Hz libuv server can do, as a yardstick: it throws input away and writes one
 * fixed line a tick to each client. It stops after ten minutes. Usage: floor LINE_BYTES */
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <uv.h>

#include "common/base/alloc.h"
#include "common/base/list.h"
#include "common/base/numbers.h"
#include "common/terms/limits.h"

enum { LAST_TICK = 600 * TICKS_PER_SECOND, MAX_LINE_BYTES = 4096 };

typedef struct {
    uv_tcp_t tcp;
    ListNode link;
} Peer;

typedef struct {
    List peers;
    uint64_t started_ms;
    int ticks;
    uv_buf_t line;
    char output[MAX_LINE_BYTES], input[4096];
} Floor;

static void lend_input(uv_handle_t *handle, size_t wanted, uv_buf_t *buffer)
{
    (void)wanted;
    Floor *floor = handle->loop->data;
    *buffer = uv_buf_init(floor->input, sizeof floor->input);
}

static void free_peer(uv_handle_t *handle)
{
    free(handle);
}

static void discard(uv_stream_t *stream, ssize_t length, const uv_buf_t *buffer)
{
    (void)buffer;
    if (length >= 0)
        return;
    list_remove(&((Peer *)stream)->link);
    uv_close((uv_handle_t *)stream, free_peer);
}

static void admit(uv_stream_t *listener, int status)
{
    Floor *floor = listener->loop->data;
    Peer *peer = alloc_zeroed(1, sizeof *peer);
    uv_tcp_init(listener->loop, &peer->tcp);
    if (status != 0 || uv_accept(listener, (uv_stream_t *)peer) != 0)
        abort();
    uv_tcp_nodelay(&peer->tcp, true);
    uv_read_start((uv_stream_t *)peer, lend_input, discard);
    list_append(&floor->peers, &peer->link, peer);
}

static void tick(uv_timer_t *timer)
{
    Floor *floor = timer->loop->data;
    LIST_EACH (Peer, peer, &floor->peers, link)
        uv_try_write((uv_stream_t *)peer, &floor->line, 1);
    if (++floor->ticks == LAST_TICK)
        uv_stop(timer->loop);
    uv_update_time(timer->loop);
    int64_t due_ms = (int64_t)floor->started_ms + floor->ticks * 1000 / TICKS_PER_SECOND;
    uv_timer_start(timer, tick, max_int64(due_ms - (int64_t)uv_now(timer->loop), 1), 0);
}

int main(int argc, char **argv)
{
    static Floor floor;
    static const char head[] = "{\"type\":\"tick\",\"tick\":1}";
    int64_t line_bytes;
    if (argc != 2 || !parse_integer(argv[1], sizeof head, MAX_LINE_BYTES, &line_bytes)) {
        fputs("usage: floor LINE_BYTES\n", stderr);
        return 2;
    }
    snprintf(floor.output, sizeof floor.output, "%-*s", (int)line_bytes - 1, head);
    floor.output[line_bytes - 1] = '\n';
    floor.line = uv_buf_init(floor.output, line_bytes);
    signal(SIGPIPE, SIG_IGN);

    uv_loop_t *loop = uv_default_loop();
    loop->data = &floor;
    uv_tcp_t listener;
    struct sockaddr_in address;
    uv_ip4_addr("127.0.0.1", 0, &address);
    uv_tcp_init(loop, &listener);
    if (uv_tcp_bind(&listener, (struct sockaddr *)&address, 0) != 0 ||
        uv_listen((uv_stream_t *)&listener, 4096, admit) != 0 ||
        uv_tcp_getsockname(&listener, (struct sockaddr *)&address, &(int){sizeof address}) != 0)
        return 1;
    printf("listening on 127.0.0.1:%d\n", ntohs(address.sin_port));
    fflush(stdout);
    uv_timer_t timer;
    uv_timer_init(loop, &timer);
    floor.started_ms = uv_now(loop);
    uv_timer_start(&timer, tick, 0, 0);
    uv_run(loop, UV_RUN_DEFAULT);
    return 0;
}
