/* Bytes from a server, through the client's model, to screens of several sizes and looks. */
#include <string.h>

#include "client/view/pages/pages.h"
#include "client/view/widgets/table.h"
#include "common/base/array.h"
#include "common/base/problem.h"
#include "tests/fuzz/picture_check.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void try_as_reply(const char *bytes, size_t length)
{
    Buffer text = {0};
    ServerMessage reply;
    buffer_append(&text, bytes, length);
    if (server_message_decode((Line){text.bytes, length}, &reply, &(Problem){0})) {
        if (reply.type == SERVER_ROOMS || reply.type == SERVER_SCORES ||
            reply.type == SERVER_STATUS)
            table_write(&reply, &text);
        server_message_release(&reply);
    }
    buffer_free(&text);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static const char keys[] = "oamx2\n\tpbti\n?fgs\nev";
    Client client;
    Controls controls = {0};
    Camera camera = {0};
    Canvas canvas = {0};
    int64_t now_ms = 0;
    client_init(&client, &(Greeting){.name = "ann"}, now_ms);
    const char *next = (const char *)data;
    for (size_t turn = size; size > 0 && client.connection != CONNECTION_ENDED; turn++) {
        const char *newline = memchr(next, '\n', size);
        size_t length = newline ? (size_t)(newline - next) + 1 : size;
        if (client.connection == CONNECTION_DIALING)
            client_connected(&client, now_ms);
        client_receive(&client, next, length, now_ms);
        if (turn == size)
            try_as_reply(next, length);
        next += length;
        size -= length;

        controls_press(&controls, &client, keys[turn % strlen(keys)], now_ms);
        now_ms += 300;
        controls_advance(&controls, &client, now_ms);
        client_advance(&client, now_ms);
        buffer_clear(&client.outbox);
        if (room_state_has_room(&client.room_state)) {
            client_make_frame(&client, now_ms);
            picture_begin(&canvas, (int)(turn % COUNT_OF(picture_kinds)), now_ms);
            game_view_draw(&canvas, &camera, &client, &controls);
            picture_check(&canvas);
        }
    }
    canvas_free(&canvas);
    controls_free(&controls);
    client_free(&client);
    return 0;
}
