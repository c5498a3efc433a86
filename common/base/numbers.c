#include "common/base/numbers.h"

#include <ctype.h>
#include <errno.h>
#include <stdlib.h>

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
