#include "common/base/digest.h"

#include <assert.h>
#include <openssl/sha.h>

#include "common/base/alloc.h"

enum { BITS_PER_LETTER = 5 };

void digest_text(const void *bytes, size_t length, char *text, size_t size)
{
    unsigned char digest[SHA256_DIGEST_LENGTH + 1] = {0};
    assert(size > 0 && (size - 1) * BITS_PER_LETTER <= 8 * (size_t)SHA256_DIGEST_LENGTH);
    alloc_checked(SHA256(bytes, length, digest));
    for (size_t i = 0; i < size - 1; i++) {
        size_t bit = i * BITS_PER_LETTER;
        unsigned pair = (unsigned)digest[bit / 8] << 8 | digest[bit / 8 + 1];
        text[i] = "abcdefghijklmnopqrstuvwxyz234567"[pair >> (16 - BITS_PER_LETTER - bit % 8) & 31];
    }
    text[size - 1] = '\0';
}
