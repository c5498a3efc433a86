#include "client/mazetool/queries.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "common/base/alloc.h"
#include "common/base/numbers.h"
#include "common/base/text.h"
#include "common/maze/source.h"

/* A scenario's row is: bucket, map name, width, height, the four coordinates, optimal length. */
enum { COORDINATES = 4, SCENARIO_NUMBERS = 2 + COORDINATES, SCENARIO_FIELDS = 9, MAX_FIELDS = 32 };

static const char *const COLUMN_NAMES[COORDINATES] = {"sx", "sy", "gx", "gy"};

typedef struct {
    int offset;
    char text[24]; /* cut to fit */
    bool is_number;
    int number;
} Field;

typedef struct {
    SourceLine line;
    Field fields[MAX_FIELDS];
    int count;
    int first_filled; /* `count` if all are empty */
} Record;

typedef struct {
    Source source;
    QueryList *list;
    int capacity;
    bool scenario;
    bool columns_known;
    int columns[COORDINATES];
} Reader;

static Field make_field(const SourceLine *line, int offset, int length)
{
    Field field = {.offset = offset};
    memcpy(field.text, line->text + offset, min_int(length, sizeof field.text - 1));
    char *end;
    double value = strtod(field.text, &end);
    if (end > field.text && !*end && length < (int)sizeof field.text &&
        !strpbrk(field.text, "nN")) {
        /* Too large for an int is just far off the map. */
        double bounded = value < INT_MIN ? INT_MIN : value > INT_MAX ? INT_MAX : value;
        field.number = (int)bounded;
        field.is_number = field.number == bounded;
    }
    return field;
}

static int skip(const SourceLine *line, int offset, const char *characters)
{
    while (offset < line->length && strchr(characters, line->text[offset]))
        offset++;
    return offset;
}

/* Spaces may repeat; two of any other separator leave an empty field. Where semicolons separate,
 * a comma is a decimal mark. */
static void split(const SourceLine *line, Record *record)
{
    static const char padding[] = " \"()[]";
    const char *separators = memchr(line->text, ';', line->length) ? ";\t" : ",\t";
    record->line = *line;
    record->count = record->first_filled = 0;
    for (int at = skip(line, 0, padding); at < line->length && record->count < MAX_FIELDS;) {
        int end = at;
        while (end < line->length && !strchr(separators, line->text[end]) &&
               !strchr(padding, line->text[end]))
            end++;
        record->first_filled += end == at && record->first_filled == record->count;
        record->fields[record->count++] = make_field(line, at, end - at);
        at = skip(line, end, padding);
        if (at < line->length && strchr(separators, line->text[at]))
            at = skip(line, at + 1, padding);
    }
}

/* Only a '#' that stands alone: "#N/A" is a spreadsheet's broken cell. */
static bool is_comment(const Record *record)
{
    return strcmp(record->fields[record->first_filled].text, "#") == 0;
}

/* A line of words, and not a row with one mistake in it. */
static bool is_heading(const Record *record)
{
    int numbers = 0;
    for (int i = 0; i < record->count; i++)
        numbers += record->fields[i].is_number;
    return numbers < COORDINATES - 1 &&
           !source_is_digit(record->fields[record->first_filled].text[0]);
}

/* A header that names all four columns may have them in any place. */
static void read_heading(Reader *reader, const Record *record)
{
    reader->scenario |= strcasecmp(record->fields[record->first_filled].text, "version") == 0;
    int columns[COORDINATES] = {0}, named = 0;
    for (int i = record->count - 1; i >= 0; i--) {
        for (int name = 0; name < COORDINATES; name++) {
            if (strcasecmp(record->fields[i].text, COLUMN_NAMES[name]) == 0) {
                columns[name] = i;
                named |= 1 << name;
            }
        }
    }
    if (named == (1 << COORDINATES) - 1) {
        memcpy(reader->columns, columns, sizeof columns);
        reader->columns_known = true;
    }
}

static void use_columns_from(Reader *reader, int first)
{
    for (int i = 0; i < COORDINATES; i++)
        reader->columns[i] = first + i;
    reader->columns_known = true;
}

/* The map's name may hold spaces, so the numbers are found as the first long run after it. */
static bool find_scenario_columns(Reader *reader, const Record *record)
{
    int run = 0;
    for (int i = record->first_filled + 2; i < record->count; i++) {
        run = record->fields[i].is_number ? run + 1 : 0;
        if (run == SCENARIO_NUMBERS) {
            reader->list->map_width = record->fields[i - COORDINATES - 1].number;
            reader->list->map_height = record->fields[i - COORDINATES].number;
            use_columns_from(reader, i - COORDINATES + 1);
            return true;
        }
    }
    return source_fail(&reader->source, &record->line, 0,
                       "a scenario's row is: bucket, map, width, height, sx, sy, gx, gy, length");
}

static bool read_coordinate(const Reader *reader, const Record *record, int which, int *value)
{
    int column = reader->columns[which];
    if (column >= record->count)
        return source_fail(&reader->source, &record->line, record->line.length,
                           "%s is missing; a row begins sx sy gx gy", COLUMN_NAMES[which]);
    const Field *field = &record->fields[column];
    if (!field->is_number) {
        char text[sizeof field->text];
        text_sanitize(field->text, text, sizeof text);
        return source_fail(&reader->source, &record->line, field->offset,
                           "%s must be a whole number, not '%s'", COLUMN_NAMES[which], text);
    }
    *value = field->number;
    return true;
}

static bool read_row(Reader *reader, const Record *record)
{
    QueryList *list = reader->list;
    if (!reader->columns_known) {
        /* A few rows cut from a scenario have no version line, but still name their map. */
        reader->scenario |= record->count - record->first_filled >= SCENARIO_FIELDS &&
                            !record->fields[record->first_filled + 1].is_number;
        use_columns_from(reader, record->first_filled);
    }
    if (reader->scenario && !find_scenario_columns(reader, record))
        return false;

    QueryRow row = {.line = record->line.number};
    int *values[COORDINATES] = {&row.from.x, &row.from.y, &row.to.x, &row.to.y};
    for (int i = 0; i < COORDINATES; i++)
        if (!read_coordinate(reader, record, i, values[i]))
            return false;
    if (list->count == reader->capacity) {
        reader->capacity = max_int(64, 2 * reader->capacity);
        list->rows = alloc_resize(list->rows, reader->capacity * sizeof row);
    }
    list->rows[list->count++] = row;
    return true;
}

static bool read_lines(Reader *reader)
{
    Record record;
    for (SourceLine line; source_next_filled_line(&reader->source, &line);) {
        split(&line, &record);
        if (record.first_filled == record.count || is_comment(&record))
            continue;
        if (reader->list->count == 0 && is_heading(&record))
            read_heading(reader, &record);
        else if (!read_row(reader, &record))
            return false;
    }
    return reader->list->count > 0 ||
           source_fail(&reader->source, NULL, 0, "no queries; a row begins sx sy gx gy");
}

bool queries_parse(const char *text, size_t length, const char *source_name, QueryList *list,
                   Problem *problem)
{
    *list = (QueryList){0};
    Reader reader = {.list = list};
    if (source_open(&reader.source, text, length, source_name, problem) && read_lines(&reader))
        return true;
    queries_free(list);
    return false;
}

bool queries_load(const char *path, QueryList *list, Problem *problem)
{
    *list = (QueryList){0};
    Buffer contents = {0};
    bool loaded = source_read_file(path, &contents, problem) &&
                  queries_parse(contents.bytes, contents.length, path, list, problem);
    buffer_free(&contents);
    return loaded;
}

void queries_free(QueryList *list)
{
    free(list->rows);
    *list = (QueryList){0};
}
