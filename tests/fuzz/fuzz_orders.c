/* Each line is read as a time, as a fact and as an order. A server with people in it obeys the
 * orders, and the admin command must be able to read every reply. */
#include <stdlib.h>
#include <string.h>

#include "tests/support/memory_server.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static const char *const hellos[] = {
    "{\"type\":\"hello\",\"protocol\":1,\"name\":\"ann\"}\n{\"type\":\"ready\"}\n",
    "{\"type\":\"hello\",\"protocol\":1,\"name\":\"bob\",\"role\":\"spectator\"}\n",
    "{\"type\":\"hello\",\"protocol\":1,\"name\":\"cat\",\"private\":true}\n"};
enum { PEOPLE = 3, MAX_LINES = 16 };

static void obey(MemoryServer *server, const Order *order)
{
    Buffer reply = {0};
    hub_obey(server->hub, order, 1, &reply, server->now_us);
    for (char *rest = reply.bytes, *line; (line = strsep(&rest, "\n")) && *line;)
        if (!fact_read((Line){line, strlen(line)}, &(Fact){0}, &(Problem){""}))
            abort();
    buffer_free(&reply);
    memory_server_run(server, 100);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    MemoryServer server;
    MemoryConnection people[PEOPLE] = {0};
    HubConfig config = memory_server_defaults();
    config.maze = "tests/simulation/small.lay";
    memory_server_start(&server, config);
    for (int i = 0; i < PEOPLE; i++) {
        memory_connection_open(&people[i], &server, i ? "b" : "a");
        memory_connection_send(&people[i], &server, hellos[i], strlen(hellos[i]));
    }
    memory_server_run(&server, 100);
    Buffer input = {0};
    buffer_append(&input, (const char *)data, size);
    char *rest = input.bytes;
    for (int i = 0; rest && i < MAX_LINES; i++) {
        const char *text = strsep(&rest, "\n");
        Line line = {text, strlen(text)};
        int64_t seconds;
        Order order;
        if (duration_read(text, &seconds) && (seconds < 1 || seconds >= FOREVER_S))
            abort();
        fact_read(line, &(Fact){0}, &(Problem){""});
        if (order_read(line, &order, &(Problem){""}))
            obey(&server, &order);
    }
    for (int i = 0; i < PEOPLE; i++) {
        memory_connection_hang_up(&people[i], &server);
        buffer_free(&people[i].unread);
    }
    memory_server_restart(&server);
    memory_server_free(&server);
    buffer_free(&input);
    return 0;
}
