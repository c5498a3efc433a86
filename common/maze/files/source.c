#include "common/maze/files/source.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <utf8proc.h>

#include "common/base/text.h"
#include "common/system/file.h"

enum { NAME_SIZE = 200 };

static bool fail_on_length(const Source *source)
{
    return source_fail(source, NULL, 0, "the file is over the limit of %d MiB",
                       SOURCE_MAX_BYTES >> 20);
}

bool source_read_file(const char *path, Buffer *contents, Problem *problem)
{
    const Source source = {.name = path, .problem = problem};
    int error = strcmp(path, "-") == 0 ? file_read_stream(stdin, SOURCE_MAX_BYTES, contents)
                                       : file_read(path, SOURCE_MAX_BYTES, contents);
    if (error == EFBIG)
        return fail_on_length(&source);
    return !error || source_fail(&source, NULL, 0, "%s", strerror(error));
}

static bool take_line(Source *source, SourceLine *line)
{
    const char *at = source->next, *end = source->end;
    if (at == end)
        return false;
    while (at < end && *at != '\n' && *at != '\r')
        at++;
    *line = (SourceLine){source->next, (int)(at - source->next), ++source->lines_read};
    if (at < end && *at == '\r')
        at++;
    if (at < end && *at == '\n')
        at++;
    source->next = at;
    return true;
}

static bool is_fence(const SourceLine *line)
{
    return line->length >= 3 && memcmp(line->text, "```", 3) == 0;
}

void source_strip_fence(Source *source)
{
    Source inside = *source;
    SourceLine line;
    if (!source_next_filled_line(&inside, &line) || !is_fence(&line))
        return;
    *source = inside;
    while (source_next_filled_line(&inside, &line))
        source->end = is_fence(&line) ? line.text : inside.end;
}

static bool fail_on_nul(Source source)
{
    SourceLine line = {0};
    int offset = 0;
    while (offset == line.length && take_line(&source, &line))
        offset = (int)strnlen(line.text, line.length);
    return source_fail(&source, &line, offset,
                       "a NUL byte: this is UTF-16 or not text; save it as UTF-8 text");
}

bool source_open(Source *source, const char *text, size_t length, const char *name,
                 Problem *problem)
{
    *source = (Source){.name = name, .next = text, .end = text + length, .problem = problem};
    if (length > SOURCE_MAX_BYTES)
        return fail_on_length(source);
    source->next += file_bom_length(text, length);
    return !memchr(text, '\0', length) || fail_on_nul(*source);
}

bool source_next_line(Source *source, SourceLine *line)
{
    while (take_line(source, line))
        if (line->length == 0 || line->text[0] != SOURCE_DROPPED_LINE)
            return true;
    return false;
}

bool source_next_filled_line(Source *source, SourceLine *line)
{
    while (source_next_line(source, line))
        if (source_line_end(line) > 0)
            return true;
    return false;
}

bool source_is_at(const SourceLine *line, int offset, const char *characters)
{
    return offset < line->length && strchr(characters, line->text[offset]);
}

int source_skip(const SourceLine *line, int offset, const char *characters)
{
    while (source_is_at(line, offset, characters))
        offset++;
    return offset;
}

int source_line_start(const SourceLine *line)
{
    return source_skip(line, 0, " \t");
}

int source_line_end(const SourceLine *line)
{
    int offset = line->length;
    while (offset > 0 && source_is_blank(line->text[offset - 1]))
        offset--;
    return offset;
}

int source_character(const SourceLine *line, int offset, int32_t *codepoint)
{
    const utf8proc_uint8_t *bytes = (const utf8proc_uint8_t *)line->text + offset;
    int32_t found = *bytes;
    int length = found < 0x80 ? 1 : (int)utf8proc_iterate(bytes, line->length - offset, &found);
    if (codepoint)
        *codepoint = length > 0 ? found : -1;
    return length > 0 ? length : 1;
}

static bool continues_character(char byte)
{
    return ((unsigned char)byte & 0xc0) == 0x80;
}

/* A long path is cut at its start, because its end names the file. */
static void printable_name(const char *name, char out[NAME_SIZE])
{
    size_t length = strlen(name), cut = 0;
    if (length >= NAME_SIZE) {
        cut = (size_t)snprintf(out, NAME_SIZE, "...");
        name += length - (NAME_SIZE - 1 - cut);
        while (continues_character(*name))
            name++;
    }
    text_sanitize(name, out + cut, NAME_SIZE - cut);
}

bool source_fail(const Source *source, const SourceLine *line, int offset, const char *format, ...)
{
    char name[NAME_SIZE], message[sizeof source->problem->text];
    printable_name(source->name, name);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    if (!line)
        return problem_set(source->problem, "%s: %s", name, message);

    int column = 1;
    for (int i = 0; i < offset && i < line->length; i++)
        column += !continues_character(line->text[i]);
    return problem_set(source->problem, "%s:%d:%d: %s", name, line->number, column, message);
}

bool source_fail_on_character(const Source *source, const SourceLine *line, int offset,
                              const char *complaint)
{
    const char *at = line->text + offset;
    int32_t codepoint;
    int length = source_character(line, offset, &codepoint);
    if (codepoint < 0)
        return source_fail(source, line, offset, "the byte 0x%02X %s", (unsigned char)*at,
                           complaint);
    if (codepoint == '\t')
        return source_fail(source, line, offset, "a tab %s", complaint);
    if (!text_is_printable(codepoint))
        return source_fail(source, line, offset, "U+%04X %s", codepoint, complaint);
    if (length == 1)
        return source_fail(source, line, offset, "'%c' %s", *at, complaint);
    return source_fail(source, line, offset, "'%.*s' (U+%04X) %s", length, at, codepoint,
                       complaint);
}
