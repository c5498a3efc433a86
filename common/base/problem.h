/* Errors and other short texts that a person will read. */
#pragma once

#include <stdbool.h>

#define PRINTF_LIKE(format_at) __attribute__((format(printf, format_at, (format_at) + 1)))

/* Why something failed, as one sentence for a person. */
typedef struct {
    char text[512];
} Problem;

/* Returns false, so that a failing function can end with `return problem_set(...)`. */
bool problem_set(Problem *problem, const char *format, ...) PRINTF_LIKE(2);

/* A short text that is passed by value. */
typedef struct {
    char text[512];
} Phrase;

/* Unless the result is stored, its text lasts only until the end of the statement. */
Phrase phrase_format(const char *format, ...) PRINTF_LIKE(1);
