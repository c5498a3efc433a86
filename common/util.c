#include "common/util.h"

#include <ctype.h>
#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

void *alloc_checked(void *memory)
{
    if (!memory) {
        fputs("pacmates: out of memory\n", stderr);
        abort();
    }
    return memory;
}

void *alloc_zeroed(size_t count, size_t size)
{
    return alloc_checked(calloc(count ? count : 1, size));
}

void *alloc_resize(void *memory, size_t size)
{
    return alloc_checked(realloc(memory, size ? size : 1));
}

bool parse_integer(const char *text, int64_t low, int64_t high, int64_t *value)
{
    char *end;
    errno = 0;
    long long number = strtoll(text, &end, 10);
    if (errno || end == text || *end || isspace((unsigned char)*text) || number < low ||
        number > high)
        return false;
    *value = number;
    return true;
}

char *format_integer(char *out, int64_t value)
{
    uint64_t magnitude = value < 0 ? -(uint64_t)value : (uint64_t)value;
    if (value < 0)
        *out++ = '-';
    char *end = out + 1;
    for (uint64_t rest = magnitude; rest >= 10; rest /= 10)
        end++;
    for (char *digit = end; digit > out; magnitude /= 10)
        *--digit = (char)('0' + magnitude % 10);
    return end;
}

bool problem_set(Problem *problem, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(problem->text, sizeof problem->text, format, arguments);
    va_end(arguments);
    return false;
}
