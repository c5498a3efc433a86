/* Text that people typed, kept safe for a terminal and a log. All of it is UTF-8. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef enum { TEXT_OK, TEXT_BLANK, TEXT_UNPRINTABLE, TEXT_TOO_LONG } TextVerdict;

/* Returns what follows the prefix, or NULL if the text does not start with it. */
const char *text_after(const char *text, const char *prefix);

/* Steps over one character, or over one bad byte, which reads as -1. */
int32_t text_next(const char **text);

/* False for control, format, bidi, filler and private-use characters, and for noncharacters. The
 * answer is the same on every machine, so a character that is new to this one is printable. */
bool text_is_printable(int32_t codepoint);

/* For new text. Copies it to `out` in NFC if it is printable, not blank and within both limits.
 * Characters whose width machines may disagree on count only toward `out_size`. */
TextVerdict text_accept(const char *text, int max_columns, char *out, size_t out_size);

/* For text that text_accept has passed before, maybe under another version of Unicode. Copies it
 * unchanged if it is printable, not empty and fits: every machine gives the same verdict. */
TextVerdict text_accept_again(const char *text, char *out, size_t out_size);

/* Copies any bytes, with '?' for what is not printable, cut at a whole character to fit. */
void text_sanitize(const char *text, char *out, size_t out_size);

/* Whether it only joins or restyles its neighbours, as in an emoji sequence. Terminals disagree on
 * how wide the result is, so a screen leaves it out and shows the parts side by side. */
bool text_is_left_undrawn(int32_t codepoint);
/* The columns that a character takes on a screen: 0, 1 or 2. An unknown one is given 2. */
int text_character_columns(int32_t codepoint);
int text_columns(const char *text);

/* Copies text that is known to be good, cut at a whole character to fit. */
void text_copy(char *out, size_t out_size, const char *text);
#define TEXT_COPY(array, text) text_copy(array, sizeof(array), text)

/* Whether two good texts differ only in case, blanks, invisible marks or the style of letters. */
bool text_looks_same(const char *a, const char *b);
