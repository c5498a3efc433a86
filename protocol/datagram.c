#include "protocol/datagram.h"

#include <assert.h>
#include <openssl/err.h>
#include <openssl/evp.h>
#include <string.h>

#include "common/base/alloc.h"

/* Where each field begins. All are authenticated, and those from FLAGS on are encrypted. */
enum { ID = 0, NUMBER = 8, FLAGS = 16, CHALLENGE = 17, ACK = 25, OFFSET = 29, LOAD = 33 };
enum { NONCE_BYTES = 12, TAG_BYTES = DATAGRAM_OVERHEAD_BYTES - LOAD };

static void put(char *bytes, int from, int to, uint64_t value)
{
    for (; to > from; value >>= 8)
        bytes[--to] = (char)value;
}

static uint64_t get(const char *bytes, int from, int to)
{
    uint64_t value = 0;
    while (from < to)
        value = value << 8 | (unsigned char)bytes[from++];
    return value;
}

/* All connections share one context, which saves each of them a kilobyte. */
static bool run_cipher(const unsigned char *key, char *text, size_t length, bool seals)
{
    static EVP_CIPHER_CTX *context;
    bool is_new = !context;
    if (is_new)
        context = alloc_checked(EVP_CIPHER_CTX_new());
    unsigned char *bytes = (unsigned char *)text;
    unsigned char *tag = bytes + length - TAG_BYTES;
    unsigned char nonce[NONCE_BYTES] = {0};
    memcpy(nonce + NONCE_BYTES - (FLAGS - NUMBER), bytes + NUMBER, FLAGS - NUMBER);
    int count;
    bool is_done =
        EVP_CipherInit_ex(context, is_new ? EVP_chacha20_poly1305() : NULL, NULL, key, nonce,
                          seals) &&
        (seals || EVP_CIPHER_CTX_ctrl(context, EVP_CTRL_AEAD_SET_TAG, TAG_BYTES, tag) > 0) &&
        EVP_CipherUpdate(context, NULL, &count, bytes, FLAGS) &&
        EVP_CipherUpdate(context, bytes + FLAGS, &count, bytes + FLAGS,
                         (int)(tag - bytes) - FLAGS) &&
        EVP_CipherFinal_ex(context, tag, &count) &&
        (!seals || EVP_CIPHER_CTX_ctrl(context, EVP_CTRL_AEAD_GET_TAG, TAG_BYTES, tag) > 0);
    if (!is_done)
        ERR_clear_error(); /* or the next read of any TLS connection would take it for its own */
    return is_done;
}

size_t datagram_seal(const DatagramKeys *keys, const Datagram *datagram,
                     char out[MAX_DATAGRAM_BYTES])
{
    assert(datagram->load.length <= DATAGRAM_LOAD_BYTES);
    put(out, ID, NUMBER, keys->id);
    put(out, NUMBER, FLAGS, datagram->number);
    put(out, FLAGS, CHALLENGE, datagram->flags);
    put(out, CHALLENGE, ACK, datagram->challenge);
    put(out, ACK, OFFSET, datagram->ack);
    put(out, OFFSET, LOAD, datagram->offset);
    if (datagram->load.length > 0)
        memcpy(out + LOAD, datagram->load.text, datagram->load.length);
    size_t length = DATAGRAM_OVERHEAD_BYTES + datagram->load.length;
    return run_cipher(keys->sending, out, length, true) ? length : 0;
}

bool datagram_read_id(const char *bytes, size_t length, uint64_t *id)
{
    if (length < DATAGRAM_OVERHEAD_BYTES || length > MAX_DATAGRAM_BYTES)
        return false;
    *id = get(bytes, ID, NUMBER);
    return true;
}

bool datagram_open(const DatagramKeys *keys, char *bytes, size_t length, Datagram *datagram)
{
    uint64_t id;
    if (!datagram_read_id(bytes, length, &id) || id != keys->id ||
        !run_cipher(keys->receiving, bytes, length, false))
        return false;
    *datagram = (Datagram){.number = get(bytes, NUMBER, FLAGS),
                           .flags = (unsigned)get(bytes, FLAGS, CHALLENGE),
                           .challenge = get(bytes, CHALLENGE, ACK),
                           .ack = (uint32_t)get(bytes, ACK, OFFSET),
                           .offset = (uint32_t)get(bytes, OFFSET, LOAD),
                           .load = {bytes + LOAD, length - DATAGRAM_OVERHEAD_BYTES}};
    return true;
}
