#include <string.h>

#include "common/base/digest.h"
#include "common/base/numbers.h"
#include "protocol/tls.h"
#include "tests/support/check.h"

typedef struct {
    TlsContext *context;
    Tls *tls;
    Buffer read, wire;
    TlsStatus status;
} End;

static End server, client;
static char pin[PIN_SIZE];

static void carry(End *from, End *to, int piece)
{
    for (size_t at = 0; at < from->wire.length; at += piece)
        to->status =
            tls_receive(to->tls, from->wire.bytes + at,
                        min_int(piece, (int)(from->wire.length - at)), &to->read, &to->wire);
    buffer_clear(&from->wire);
}

static int part(void **cmocka_state)
{
    (void)cmocka_state;
    for (End *end = &server; end; end = end == &server ? &client : NULL) {
        tls_free(end->tls);
        tls_context_free(end->context);
        buffer_free(&end->read);
        buffer_free(&end->wire);
        *end = (End){0};
    }
    return 0;
}

static void begin(void)
{
    part(NULL);
    Buffer pem = {0};
    tls_make_certificate(&pem);
    server.context = tls_server_context(&pem, pin);
    buffer_free(&pem);
    server.tls = tls_accept(server.context);
    client.context = tls_client_context();
    client.tls = tls_connect(client.context, "8a8", &client.wire);
}

static void shake_hands(int piece)
{
    begin();
    carry(&client, &server, piece);
    carry(&server, &client, piece);
    carry(&client, &server, piece);
    assert_true(tls_is_ready(client.tls) && tls_is_ready(server.tls));
}

static bool holds(const Buffer *bytes, const char *text)
{
    for (size_t at = 0; at + strlen(text) <= bytes->length; at++)
        if (memcmp(bytes->bytes + at, text, strlen(text)) == 0)
            return true;
    return false;
}

TEST(a_digest_is_base32_of_sha256)
{
    char text[PIN_SIZE];
    digest_text("abc", 3, text, sizeof text); /* ba7816bf8f01cfea414140de5d... */
    assert_string_equal(text, "xj4bnp4pahh6uqkbidpf");
}

TEST(each_connection_and_direction_has_its_own_key_for_datagrams)
{
    shake_hands(3000);
    DatagramKeys earlier = tls_datagram_keys(client.tls);
    shake_hands(3000);
    DatagramKeys ours = tls_datagram_keys(client.tls);
    DatagramKeys theirs = tls_datagram_keys(server.tls);
    assert_true(ours.id == theirs.id && ours.id != earlier.id);
    assert_memory_equal(ours.sending, theirs.receiving, DATAGRAM_KEY_BYTES);
    assert_memory_equal(ours.receiving, theirs.sending, DATAGRAM_KEY_BYTES);
    assert_memory_not_equal(ours.sending, ours.receiving, DATAGRAM_KEY_BYTES);
    assert_memory_not_equal(ours.sending, earlier.sending, DATAGRAM_KEY_BYTES);
}

TEST(lines_cross_unreadable_however_the_bytes_are_split)
{
    for (int piece = 1; piece < 3000; piece = piece * 3 + 1) {
        shake_hands(piece);
        char seen[PIN_SIZE];
        tls_server_pin(client.tls, seen);
        assert_string_equal(seen, pin);
        tls_send(client.tls, "sesame\n", 7, &client.wire);
        assert_false(holds(&client.wire, "sesame"));
        tls_say_goodbye(client.tls, &client.wire);
        carry(&client, &server, piece);
        assert_string_equal(server.read.bytes, "sesame\n");
        assert_int_equal(server.status, TLS_CLOSED);

        static const char large[100000];
        tls_send(server.tls, large, sizeof large,
                 &server.wire); /* a half-closed link still answers */
        assert_true(server.wire.length > sizeof large);
    }
}

TEST(nothing_is_sent_before_the_handshake_and_the_room_shows_only_as_twelve_bits)
{
    begin();
    size_t length = client.wire.length;
    tls_send(client.tls, "sesame\n", 7, &client.wire);
    assert_int_equal(client.wire.length, length);
    assert_int_equal(client.wire.bytes[0], TLS_FIRST_BYTE);
    assert_true(holds(&client.wire, "room-8a8"));
}

TEST(a_changed_byte_breaks_the_link_for_good_and_no_other)
{
    shake_hands(1000);
    tls_send(client.tls, "sesame\n", 7, &client.wire);
    client.wire.bytes[8] ^= 1;
    carry(&client, &server, 1000);
    assert_int_equal(server.status, TLS_BROKEN);
    assert_int_equal(server.read.length, 0);
    assert_false(tls_is_ready(server.tls));
    shake_hands(1000);
}

TEST(a_hello_that_never_ends_is_refused)
{
    begin();
    static const char record[5 + 1000] = "\x16\x03\x01\x03\xe8\x01\x01\x00\x00";
    buffer_clear(&client.wire);
    for (int i = 0; i < 40; i++)
        buffer_append(&client.wire, record, sizeof record);
    carry(&client, &server, 1000);
    assert_int_equal(server.status, TLS_BROKEN);
}

TEST(a_file_with_no_certificate_or_another_ones_key_is_refused)
{
    Buffer first = {0};
    Buffer second = {0};
    assert_null(tls_server_context(&first, pin));
    tls_make_certificate(&first);
    tls_make_certificate(&second);
    first.length = (size_t)(strstr(first.bytes, "-----BEGIN PRIVATE") - first.bytes);
    assert_null(tls_server_context(&first, pin));
    buffer_append_text(&first, strstr(second.bytes, "-----BEGIN PRIVATE"));
    assert_null(tls_server_context(&first, pin));
    buffer_free(&first);
    buffer_free(&second);
}

AFTER_ALL(part);
