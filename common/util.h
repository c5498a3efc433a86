/* Small helpers that every layer uses. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define COUNT_OF(array) ((int)(sizeof(array) / sizeof((array)[0])))
#define PRINTF_LIKE(format_at) __attribute__((format(printf, format_at, (format_at) + 1)))

enum { EXIT_WRONG_CALL = 2 };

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

/* Every size is capped before it gets here, so running out of memory ends the program.
 * None of these returns NULL; the caller frees. */
void *alloc_zeroed(size_t count, size_t size) __attribute__((returns_nonnull));
void *alloc_resize(void *memory, size_t size) __attribute__((returns_nonnull));
void *alloc_checked(void *memory) __attribute__((returns_nonnull));

/* True if all of `text` is one decimal integer from `low` to `high`. */
bool parse_integer(const char *text, int64_t low, int64_t high, int64_t *value);

/* Writes up to 20 characters and no NUL, and returns their end. Far cheaper than sprintf. */
char *format_integer(char *out, int64_t value);

/* Why something failed, as one sentence for a person. */
typedef struct {
    char text[512];
} Problem;

/* Returns false, so that a failing function can end with `return problem_set(...)`. */
bool problem_set(Problem *problem, const char *format, ...) PRINTF_LIKE(2);
