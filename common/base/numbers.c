#include "common/base/numbers.h"

#include <ctype.h>
#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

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

bool parse_pair(const char *text, const char *separators, int *first, int *second)
{
    char head[16];
    int length = (int)strcspn(text, separators);
    if (!text[length] || snprintf(head, sizeof head, "%.*s", length, text) >= (int)sizeof head)
        return false;
    const char *tail = text + length + 1;
    int64_t a, b;
    if (!parse_integer(head, INT_MIN, INT_MAX, &a) ||
        !parse_integer(tail + strspn(tail, " "), INT_MIN, INT_MAX, &b))
        return false;
    *first = (int)a;
    *second = (int)b;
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
