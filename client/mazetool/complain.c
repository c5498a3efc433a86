#include <stdarg.h>
#include <stdio.h>

#include "client/mazetool/commands.h"
#include "common/base/problem.h"
#include "common/base/text.h"

void tool_complain(const char *format, ...)
{
    char text[2 * sizeof(Problem)], safe[sizeof text];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    text_sanitize(text, safe, sizeof safe);
    fflush(stdout); /* keeps the two streams in order where they go to one place */
    fprintf(stderr, "pacmates-maze: %s\n", safe);
}
