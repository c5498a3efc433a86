/* Undoes what chat programs, mail and web pages do to a line of text. */
#pragma once

#include "common/base/buffer.h"

/* Fills an empty buffer with the text as it was before URL, HTML, quoted-printable and Markdown
 * escaping. Quotes are straight, invisible characters are gone, and each run of blanks, line
 * breaks and the '>' of a quoted reply is one space, or none at either end. */
void address_text_restore(const char *text, Buffer *out);
