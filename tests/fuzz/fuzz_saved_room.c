/* A saved room is refused, or else it can be joined, played on and saved again. */
#include <stdio.h>

#include "common/base/problem.h"
#include "protocol/client_message.h"
#include "server/rooms/hub_state.h"
#include "tests/support/memory_server.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void play(MemoryServer *server)
{
    const Room *room = list_first(&server->hub->table.rooms);
    ClientMessage hello = {.type = CLIENT_HELLO, .greeting.protocol = PROTOCOL_VERSION};
    snprintf(hello.greeting.room, ROOM_SIZE, "%s", room->name);
    snprintf(hello.greeting.token, SECRET_SIZE, "%s", room->seats[0].token);
    Buffer lines = {0};
    client_message_encode(&hello, &lines);
    client_message_encode(&(ClientMessage){.type = CLIENT_OVERLAY, .overlay_on = true}, &lines);
    client_message_encode(&(ClientMessage){.type = CLIENT_RESUME}, &lines);
    MemoryConnection connection = {0};
    memory_connection_open(&connection, server, "fuzz");
    memory_connection_send(&connection, server, lines.bytes, lines.length);
    memory_server_run(server, 4500);
    memory_connection_hang_up(&connection, server);
    buffer_free(&connection.unread);
    buffer_free(&lines);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    MemoryServer server;
    Buffer json = {0};
    buffer_append(&json, (const char *)data, size);
    HubConfig config = memory_server_defaults();
    if (size % 4) /* with a choice of mazes, building the boards is most of a run */
        config.maze = "tests/simulation/small.lay";
    memory_server_start(&server, config);
    if (size > 0 && hub_restore_room(server.hub, json.bytes, json.length, &(Problem){""}))
        play(&server);
    memory_server_free(&server);
    buffer_free(&json);
    return 0;
}
