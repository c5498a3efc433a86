#include "common/system/log.h"

#include <poll.h>
#include <stdarg.h>
#include <stdio.h>
#include <time.h>
#include <unistd.h>

#include "common/base/text.h"

enum { LINE_SIZE = 1024 }; /* below PIPE_BUF, so a pipe that polls as writable takes it whole */

static bool is_off;
static long dropped;

void log_turn_off(void)
{
    is_off = true;
}

void log_event(const char *format, ...)
{
    if (is_off)
        return;
    if (poll(&(struct pollfd){STDERR_FILENO, POLLOUT, 0}, 1, 0) != 1) {
        dropped++;
        return;
    }
    char stamp[32];
    char text[LINE_SIZE];
    char clean[LINE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    strftime(stamp, sizeof stamp, "%Y-%m-%dT%H:%M:%SZ",
             gmtime_r(&(time_t){time(NULL)}, &(struct tm){0}));
    text_sanitize(text, clean, sizeof clean);
    if (dropped)
        fprintf(stderr, "%s log: %ld lines were dropped unread\n%s %s\n", stamp, dropped, stamp,
                clean);
    else
        fprintf(stderr, "%s %s\n", stamp, clean);
    dropped = 0;
}
