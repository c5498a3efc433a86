/* Terminals take the clipboard's text and an image's bytes in base64. */
#pragma once

#include <openssl/evp.h>

#include "common/base/buffer.h"

static inline void base64_append(Buffer *out, const void *bytes, size_t length)
{
    unsigned char *room = (unsigned char *)buffer_reserve(out, length / 3 * 4 + 5);
    buffer_commit(out, (size_t)EVP_EncodeBlock(room, bytes, (int)length));
}
