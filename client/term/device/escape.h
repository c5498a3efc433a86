/* The parts of the escape sequences that text and images share. */
#pragma once

#include <openssl/evp.h>

#include "common/base/buffer.h"
#include "common/base/numbers.h"
#include "common/grid/grid.h"

static inline void escape_number(Buffer *out, const char *before, int number)
{
    enum { LONGEST_NUMBER = 20 };
    buffer_append_text(out, before);
    char *room = buffer_reserve(out, LONGEST_NUMBER);
    buffer_commit(out, (size_t)(format_integer(room, number) - room));
}

static inline void escape_move(Buffer *out, Point cell)
{
    escape_number(out, "\033[", cell.y + 1);
    escape_number(out, ";", cell.x + 1);
    buffer_append_text(out, "H");
}

/* How long escape_move's sequence is, on a screen of less than 1,000 cells a side. */
static inline int escape_move_bytes(Point cell)
{
    return 6 + (cell.y >= 9) + (cell.y >= 99) + (cell.x >= 9) + (cell.x >= 99);
}

static inline void escape_base64(Buffer *out, const void *bytes, size_t length)
{
    unsigned char *room = (unsigned char *)buffer_reserve(out, length / 3 * 4 + 5);
    buffer_commit(out, (size_t)EVP_EncodeBlock(room, bytes, (int)length));
}
