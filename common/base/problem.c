#include "common/base/problem.h"

#include <stdarg.h>
#include <stdio.h>

bool problem_set(Problem *problem, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(problem->text, sizeof problem->text, format, arguments);
    va_end(arguments);
    return false;
}

Phrase phrase_format(const char *format, ...)
{
    Phrase phrase;
    va_list items;
    va_start(items, format);
    vsnprintf(phrase.text, sizeof phrase.text, format, items);
    va_end(items);
    return phrase;
}
