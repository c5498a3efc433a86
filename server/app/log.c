#include "server/app/log.h"

#include <poll.h>
#include <stdio.h>
#include <time.h>
#include <unistd.h>

#include "common/base/text.h"

enum { LINE_SIZE = 1024 }; /* below PIPE_BUF, so a pipe that polls as writable takes it whole */

void log_event(Log *log, const char *text)
{
    if (log->quiet)
        return;
    if (poll(&(struct pollfd){STDERR_FILENO, POLLOUT, 0}, 1, 0) != 1) {
        log->dropped++;
        return;
    }
    char stamp[32];
    char clean[LINE_SIZE];
    strftime(stamp, sizeof stamp, "%Y-%m-%dT%H:%M:%SZ",
             gmtime_r(&(time_t){time(NULL)}, &(struct tm){0}));
    text_sanitize(text, clean, sizeof clean);
    if (log->dropped)
        fprintf(stderr, "%s log: %ld lines were dropped unread\n%s %s\n", stamp, log->dropped,
                stamp, clean);
    else
        fprintf(stderr, "%s %s\n", stamp, clean);
    log->dropped = 0;
}
