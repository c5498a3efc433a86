/* Short digests of content, for use as names that nobody can forge. */
#pragma once

#include <stddef.h>

/* Fills `text` with the start of the SHA-256 of the bytes, in lower-case RFC 4648 base32. `size`
 * counts the NUL, and is at most 52. */
void digest_text(const void *bytes, size_t length, char *text, size_t size);
