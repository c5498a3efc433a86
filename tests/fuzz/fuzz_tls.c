/* Somebody in the middle of a real conversation, at any point of it, injects any bytes toward
 * either side. Neither then reads anything but what the other sent.
 *
 * The first byte chooses the side and the point, and the second how the rest is cut up. */
#include <assert.h>
#include <string.h>

#include "common/base/numbers.h"
#include "protocol/tls.h"

enum { TURNS = 6 };

static const char line[] = "{\"type\":\"ping\"}\n";

typedef struct {
    Tls *tls;
    Buffer wire, heard;
} Side;

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void inject(Side *side, const char *bytes, size_t length, int piece)
{
    for (size_t at = 0; at < length; at += piece)
        tls_receive(side->tls, bytes + at, min_int64(piece, (int64_t)(length - at)), &side->heard,
                    &side->wire);
}

static void take_turn(Side *speaker, Side *listener)
{
    tls_send(speaker->tls, line, strlen(line), &speaker->wire);
    if (speaker->wire.length > 0)
        tls_receive(listener->tls, speaker->wire.bytes, speaker->wire.length, &listener->heard,
                    &listener->wire);
    buffer_clear(&speaker->wire);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static TlsContext *server;
    static TlsContext *client;
    if (!server) {
        Buffer pem = {0};
        tls_make_certificate(&pem);
        server = tls_server_context(&pem, (char[PIN_SIZE]){0});
        client = tls_client_context();
        buffer_free(&pem);
    }
    if (size < 2)
        return 0;
    Side sides[2] = {0};
    sides[0].tls = tls_connect(client, "8a8", &sides[0].wire);
    sides[1].tls = tls_accept(server);
    for (int turn = 0; turn < TURNS; turn++) {
        Side *listener = &sides[1 - turn % 2];
        if (turn == data[0] % TURNS)
            inject(listener, (const char *)data + 2, size - 2, data[1] + 1);
        take_turn(&sides[turn % 2], listener);
    }
    for (Side *side = sides; side < sides + 2; side++) {
        assert(size > 2 || side->heard.length > 0);
        for (size_t i = 0; i < side->heard.length; i++)
            assert(side->heard.bytes[i] == line[i % strlen(line)]);
        tls_free(side->tls);
        buffer_free(&side->wire);
        buffer_free(&side->heard);
    }
    return 0;
}
