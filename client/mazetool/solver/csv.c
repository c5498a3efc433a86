#include "client/mazetool/solver/csv.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "common/base/numbers.h"

enum { MAX_PADDED_NUMBER = 64, MAX_RECORD_LINES = 32 };

/* A separator that is also padding may repeat. Two of any other leave an empty field. */
static const struct {
    const char *name, *separators, *padding;
} SPLITTINGS[SPLITTING_COUNT] = {
    [SPLIT_BY_TABS] = {"tabs", "\t", " ()[]"},
    [SPLIT_BY_SEMICOLONS] = {"semicolons", ";", " \t()[]"},
    [SPLIT_BY_COMMAS] = {"commas", ",", " \t()[]"},
    [SPLIT_BY_BLANKS] = {"blanks", " \t", " \t()[]"},
    [SPLIT_BY_PLACES] = {"place, as in 1,2 3,4", " \t,;()[]\"", " \t,;()[]\""},
};

const char *csv_splitting_name(Splitting splitting)
{
    return SPLITTINGS[splitting].name;
}

/* Returns whether the line ends inside a quoted field. A quote in the middle of a word is only a
 * character, so one that closes there cannot be the end of a field from an earlier line. */
static bool ends_quoted(const SourceLine *line, bool quoted, bool *misplaced)
{
    static const char edges[] = " \t,;\"";
    for (int at = 0; at < line->length; at++) {
        if (line->text[at] != '"' || (!quoted && at > 0 && !source_is_at(line, at - 1, edges)))
            continue;
        *misplaced |= quoted && at + 1 < line->length && !source_is_at(line, at + 1, edges);
        quoted = !quoted;
    }
    return quoted;
}

bool csv_next_line(Source *source, SourceLine *line)
{
    if (!source_next_filled_line(source, line))
        return false;
    bool misplaced = false;
    if (!ends_quoted(line, false, &misplaced))
        return true;
    Source ahead = *source;
    SourceLine more;
    for (int i = 1; i < MAX_RECORD_LINES && !misplaced && source_next_line(&ahead, &more); i++) {
        if (!ends_quoted(&more, true, &misplaced) && !misplaced) {
            line->length = (int)(more.text + more.length - line->text);
            *source = ahead;
            break;
        }
    }
    return true;
}

static CsvField make_field(const SourceLine *line, int start, int end)
{
    while (start < end && source_is_at(line, start, " \t()[]\""))
        start++;
    while (start < end && source_is_at(line, end - 1, " \t()[]\""))
        end--;
    CsvField field = {.offset = start, .length = end - start};
    memcpy(field.text, line->text + start, min_int(field.length, sizeof field.text - 1));
    char *rest;
    double value = strtod(field.text, &rest);
    /* strtod also takes "nan", "inf" and hexadecimal. */
    field.is_number = rest > field.text && !*rest && field.length < (int)sizeof field.text &&
                      !strpbrk(field.text, "nNxX");
    if (field.is_number) {
        double bounded = value < INT_MIN ? INT_MIN : value > INT_MAX ? INT_MAX : value;
        field.number = (int)bounded;
        field.is_whole = field.number == bounded;
    }
    return field;
}

/* Steps over a quoted text, in which two quotes stand for one. Gives -1 if it does not end. */
static int skip_quoted(const SourceLine *line, int offset)
{
    while (source_is_at(line, offset, "\"")) {
        const char *close = memchr(line->text + offset + 1, '"', line->length - offset - 1);
        if (!close)
            return -1;
        offset = (int)(close - line->text) + 1;
    }
    return offset;
}

/* Only a '#' that stands alone is a mark, since "#N/A" is a spreadsheet's broken cell. */
static bool is_comment_mark(const SourceLine *line, int offset)
{
    return source_is_at(line, offset, "#") &&
           (offset + 1 == line->length || source_is_at(line, offset + 1, " \t"));
}

/* After a number a mark starts a comment. After a word it is part of a label. */
static bool ends_in_comment(const SourceLine *line, int field_start, int offset)
{
    return is_comment_mark(line, offset) && offset - field_start < MAX_PADDED_NUMBER &&
           make_field(line, field_start, offset).is_number;
}

/* Two places are numbers alone, and are written alike. */
static bool holds_places(const CsvRecord *record)
{
    const CsvField *fields = record->fields;
    const char *text = record->line.text;
    return record->count >= 4 && record->numbers == record->count &&
           text[fields[0].offset + fields[0].length] == text[fields[2].offset + fields[2].length];
}

void csv_split(const SourceLine *line, Splitting splitting, CsvRecord *record)
{
    const char *separators = SPLITTINGS[splitting].separators;
    const char *padding = SPLITTINGS[splitting].padding;
    record->line = *line;
    record->count = record->first_filled = record->numbers = 0;
    record->open_quote = -1;
    int at = source_skip(line, 0, padding);
    if (is_comment_mark(line, at))
        return;
    for (int i = 0; at < line->length && i < CSV_MAX_FIELDS; i++) {
        int end = skip_quoted(line, at);
        if (end < 0) {
            record->open_quote = at;
            end = at;
        }
        while (end < line->length && !source_is_at(line, end, separators) &&
               !ends_in_comment(line, at, end))
            end++;
        const CsvField *field = &record->fields[i];
        record->fields[i] = make_field(line, at, end);
        record->numbers += field->is_number;
        if (field->length > 0 && record->count == 0)
            record->first_filled = i;
        if (field->length > 0)
            record->count = i + 1;
        if (!source_is_at(line, end, separators))
            break;
        at = source_skip(line, end + 1, padding);
    }
    if (splitting == SPLIT_BY_PLACES && !holds_places(record))
        record->numbers = 0;
}
