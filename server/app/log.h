/* The log: one line an event, on standard error. Whatever goes in comes out as printable text. */
#pragma once

#include <stdbool.h>

/* Starts zeroed. */
typedef struct {
    bool quiet;
    long dropped;
} Log;

/* Drops the line, and later says so, rather than stall the game behind a reader that stopped. */
void log_event(Log *log, const char *text);
