#include "common/maze/source.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <utf8proc.h>

#include "common/base/text.h"

enum { READ_CHUNK_BYTES = 1 << 16 };

static const char BYTE_ORDER_MARK[] = "\xef\xbb\xbf";

bool source_read_file(const char *path, Buffer *contents, Problem *problem)
{
    const Source source = {.name = path, .problem = problem};
    FILE *file = strcmp(path, "-") == 0 ? stdin : fopen(path, "rbe");
    if (!file)
        return source_fail(&source, NULL, 0, "%s", strerror(errno));
    size_t got;
    do { /* stops just past the limit, for source_open to refuse */
        got = fread(buffer_reserve(contents, READ_CHUNK_BYTES), 1, READ_CHUNK_BYTES, file);
        buffer_commit(contents, got);
    } while (got == READ_CHUNK_BYTES && contents->length <= SOURCE_MAX_BYTES);
    bool read = !ferror(file) || source_fail(&source, NULL, 0, "%s", strerror(errno));
    if (file != stdin)
        fclose(file);
    return read;
}

static bool is_fence(const SourceLine *line)
{
    return line->length >= 3 && memcmp(line->text, "```", 3) == 0;
}

/* Text that is copied from a chat or a README often brings its ``` lines along. */
static void strip_fence(Source *source)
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
    while (offset == line.length && source_next_line(&source, &line))
        offset = (int)strnlen(line.text, line.length);
    return source_fail(&source, &line, offset,
                       "a NUL byte: this is UTF-16 or not text; save it as UTF-8 text");
}

bool source_open(Source *source, const char *text, size_t length, const char *name,
                 Problem *problem)
{
    *source = (Source){.name = name, .next = text, .end = text + length, .problem = problem};
    if (length > SOURCE_MAX_BYTES)
        return source_fail(source, NULL, 0, "the file is over the limit of %d MiB",
                           SOURCE_MAX_BYTES >> 20);
    size_t mark_length = sizeof BYTE_ORDER_MARK - 1;
    if (length >= mark_length && memcmp(text, BYTE_ORDER_MARK, mark_length) == 0)
        source->next += mark_length;

    if (memchr(text, '\0', length))
        return fail_on_nul(*source);
    strip_fence(source);
    return true;
}

bool source_next_line(Source *source, SourceLine *line)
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

bool source_next_filled_line(Source *source, SourceLine *line)
{
    while (source_next_line(source, line))
        if (source_line_end(line) > 0)
            return true;
    return false;
}

int source_line_start(const SourceLine *line)
{
    int offset = 0;
    while (offset < line->length && source_is_blank(line->text[offset]))
        offset++;
    return offset;
}

int source_line_end(const SourceLine *line)
{
    int offset = line->length;
    while (offset > 0 && source_is_blank(line->text[offset - 1]))
        offset--;
    return offset;
}

static bool continues_character(char byte)
{
    return ((unsigned char)byte & 0xc0) == 0x80;
}

void source_printable_name(const char *name, char out[SOURCE_NAME_BYTES])
{
    size_t length = strlen(name), cut = 0;
    if (length >= SOURCE_NAME_BYTES) {
        cut = (size_t)snprintf(out, SOURCE_NAME_BYTES, "...");
        name += length - (SOURCE_NAME_BYTES - 1 - cut);
        while (continues_character(*name))
            name++;
    }
    text_sanitize(name, out + cut, SOURCE_NAME_BYTES - cut);
}

bool source_fail(const Source *source, const SourceLine *line, int offset, const char *format, ...)
{
    char name[SOURCE_NAME_BYTES], message[sizeof source->problem->text];
    source_printable_name(source->name, name);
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
    utf8proc_int32_t codepoint;
    int length =
        (int)utf8proc_iterate((const utf8proc_uint8_t *)at, line->length - offset, &codepoint);
    if (length <= 0)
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
