/* Reads a text file as people save it, line by line, and makes errors that point into it. */
#pragma once

#include <stdint.h>

#include "common/base/buffer.h"
#include "common/base/problem.h"

#define SOURCE_DIGITS "0123456789"

enum { SOURCE_MAX_BYTES = 32 << 20 };

/* A line that starts with this byte is counted but never read. No file has it: it stands in for
 * a line that held only a comment, so that the lines below keep their numbers. */
enum { SOURCE_DROPPED_LINE = '\0' };

typedef struct {
    const char *text; /* It is borrowed, and has no line ending and no NUL after it. */
    int length;
    int number; /* The first line is 1. */
} SourceLine;

/* A source is a place in the text. Copy it to look ahead. */
typedef struct {
    const char *name; /* It is borrowed. */
    const char *next, *end;
    int lines_read;
    Problem *problem; /* Errors go here. */
} Source;

/* Fills an empty buffer, which the caller frees even on failure. "-" is standard input. */
bool source_read_file(const char *path, Buffer *contents, Problem *problem);

/* Skips a byte-order mark. Fails on text that is too long, or is not 8-bit text at all. */
bool source_open(Source *source, const char *text, size_t length, const char *name,
                 Problem *problem);

/* Text that is copied from a chat or a README often brings its ``` lines along. */
void source_strip_fence(Source *source);

/* Lines end in LF, CRLF or CR. The second skips those that hold only blanks. */
bool source_next_line(Source *source, SourceLine *line);
bool source_next_filled_line(Source *source, SourceLine *line);

static inline bool source_is_blank(char character)
{
    return character == ' ' || character == '\t';
}

static inline bool source_is_digit(char character)
{
    return character >= '0' && character <= '9';
}

/* Returns whether one of `characters` stands at this offset, which may be past the line's end. */
bool source_is_at(const SourceLine *line, int offset, const char *characters);
/* Returns the first offset from this one on at which none of them stands. */
int source_skip(const SourceLine *line, int offset, const char *characters);

/* These return the offset of the first character that is not blank, and that after the last. */
int source_line_start(const SourceLine *line);
int source_line_end(const SourceLine *line);

/* Returns the length in bytes of the character at `offset`, which must be inside the line. A byte
 * that is not UTF-8 stands alone, as the code point -1. `codepoint` may be NULL. */
int source_character(const SourceLine *line, int offset, int32_t *codepoint);

/* These set the problem to "NAME:LINE:COLUMN: message", or "NAME: message" with no line, and
 * return false. The second names the character at `offset`, and goes on with `complaint`. */
bool source_fail(const Source *source, const SourceLine *line, int offset, const char *format, ...)
    PRINTF_LIKE(4);
bool source_fail_on_character(const Source *source, const SourceLine *line, int offset,
                              const char *complaint);
