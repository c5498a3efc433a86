/* Text that people typed, kept safe for a terminal and a log. All of it is UTF-8. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef enum { TEXT_OK, TEXT_BLANK, TEXT_UNPRINTABLE, TEXT_TOO_LONG } TextVerdict;

/* False for control, bidi, filler, private-use and unassigned characters. */
bool text_is_printable(int32_t codepoint);

/* Copies `text` to `out` in NFC if it is printable, not blank and within both limits. */
TextVerdict text_accept(const char *text, int max_columns, char *out, size_t out_size);

/* Copies any bytes, with '?' for what is not printable, cut at a whole character to fit. */
void text_sanitize(const char *text, char *out, size_t out_size);

int text_columns(const char *text);

/* Copies text that is known to be good, cut at a whole character to fit. */
void text_copy(char *out, size_t out_size, const char *text);
#define TEXT_COPY(array, text) text_copy(array, sizeof(array), text)
