/* The process's log: one line for each event, on standard error. Any bytes are safe in it. */
#pragma once

#include "common/base/problem.h"

/* If nobody reads the log, this drops the line and later says so, rather than stall the games. */
void log_event(const char *format, ...) PRINTF_LIKE(1);
void log_turn_off(void);
