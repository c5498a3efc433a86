/* Bytes from clients into a whole server. A byte from 1 to 4 switches to that connection, 5 hangs
 * the present one up, and 6 lets time pass. Whatever the server sends, a client must accept. */
#include <stdio.h>
#include <stdlib.h>

#include "common/base/problem.h"
#include "protocol/server_message.h"
#include "tests/support/memory_server.h"

enum { LINKS = 4, HANG_UP = 5, WAIT = 6, MAX_WAITS = 12 };

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void check_line(MemoryConnection *connection, const char *bytes, size_t length)
{
    ServerMessage message;
    Problem problem;
    if (!server_message_decode((Line){bytes, length}, &message, &problem)) {
        fprintf(stderr, "%s\n%s", problem.text, bytes);
        abort();
    }
    server_message_release(&message);
    buffer_clear(&connection->unread);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    MemoryServer server;
    MemoryConnection links[LINKS] = {0};
    MemoryConnection *connection = &links[0];
    int waits = 0;
    HubConfig config = memory_server_defaults();
    if (size % 4) /* with a choice of mazes, building the boards is most of a run */
        config.maze = "tests/simulation/small.lay";
    memory_server_start(&server, config);
    for (size_t start = 0, end = 0; start < size; start = ++end) {
        while (end < size && (data[end] < 1 || data[end] > WAIT))
            end++;
        connection->on_send = check_line;
        if (!connection->session)
            memory_connection_open(connection, &server, "fuzz");
        memory_connection_send(connection, &server, (const char *)data + start, end - start);
        int command = end < size ? data[end] : WAIT;
        if (command <= LINKS)
            connection = &links[command - 1];
        else if (command == HANG_UP)
            memory_connection_hang_up(connection, &server);
        else if (waits++ < MAX_WAITS)
            memory_server_run(&server, 700);
    }
    hub_shutdown(server.hub, SHUTDOWN_TO_RESUME, server.now_us);
    for (int i = 0; i < LINKS; i++) {
        memory_connection_hang_up(&links[i], &server);
        buffer_free(&links[i].unread);
    }
    memory_server_restart(&server); /* and whatever it saves, it must be able to restore */
    memory_server_free(&server);
    return 0;
}
