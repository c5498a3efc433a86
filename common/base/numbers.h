/* Integers: comparing, reading and writing them. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

static inline int min_int(int a, int b)
{
    return a < b ? a : b;
}

static inline int max_int(int a, int b)
{
    return a > b ? a : b;
}

static inline int64_t min_int64(int64_t a, int64_t b)
{
    return a < b ? a : b;
}

static inline int64_t max_int64(int64_t a, int64_t b)
{
    return a > b ? a : b;
}

static inline int clamp_int(int value, int low, int high)
{
    return max_int(low, min_int(value, high));
}

/* True if all of `text` is one decimal integer from `low` to `high`. */
bool parse_integer(const char *text, int64_t low, int64_t high, int64_t *value);
/* The same for two with one of the `separators` between them, as in 3,0 or 29x23. */
bool parse_pair(const char *text, const char *separators, int *first, int *second);

/* Writes up to 20 characters and no NUL, and returns their end. Far cheaper than sprintf. */
char *format_integer(char *out, int64_t value);
