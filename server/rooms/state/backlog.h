/* The lines of one client that are waiting for their turn, oldest first. */
#pragma once

#include <string.h>

#include "common/base/lines.h"

/* Starts zeroed. */
typedef struct {
    Buffer lines; /* each with a NUL after it */
    size_t start;
} Backlog;

static inline size_t backlog_bytes(const Backlog *backlog)
{
    return backlog->lines.length - backlog->start;
}

/* The line must have decoded, so that it holds no NUL. */
static inline void backlog_add(Backlog *backlog, Line line)
{
    buffer_append(&backlog->lines, line.text, line.length + 1);
}

static inline Line backlog_first(const Backlog *backlog)
{
    const char *text = backlog->lines.bytes + backlog->start;
    return (Line){text, strlen(text)};
}

static inline void backlog_drop_first(Backlog *backlog)
{
    backlog->start += backlog_first(backlog).length + 1;
    if (backlog->start < backlog_bytes(backlog))
        return;
    buffer_drop_front(&backlog->lines, backlog->start);
    backlog->start = 0;
    if (backlog->lines.length == 0)
        buffer_free(&backlog->lines);
}
