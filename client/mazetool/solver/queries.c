#include "client/mazetool/solver/queries.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "client/mazetool/solver/csv.h"
#include "common/base/array.h"
#include "common/base/text.h"

/* A scenario's row is: bucket, map name, width, height, the four coordinates, optimal length. */
enum { COORDINATES = 4, SCENARIO_NUMBERS = 2 + COORDINATES, SCENARIO_FIELDS = 9 };

/* A heading may use any one of these rows, in any case and with any punctuation in a name. */
static const char *const COLUMN_NAMES[][COORDINATES] = {
    {"sx", "sy", "gx", "gy"},
    {"x1", "y1", "x2", "y2"},
    {"startx", "starty", "goalx", "goaly"},
    {"startx", "starty", "endx", "endy"},
};

typedef struct {
    Source source;
    QueryList *list;
    Buffer rows;
    Splitting splitting; /* The first row settles it. */
    int columns[COORDINATES];
    int heading_fields; /* It is 0 unless a heading has named the columns. */
    Splitting heading_splitting;
} Reader;

/* Returns the first way to split the line that finds four numbers in it, or else the one that finds
 * most. */
static Splitting split_best(const SourceLine *line, CsvRecord *record)
{
    Splitting best = SPLIT_BY_BLANKS;
    int most = 0;
    for (int splitting = 0; splitting < SPLITTING_COUNT && most < COORDINATES; splitting++) {
        csv_split(line, (Splitting)splitting, record);
        if (record->numbers > most) {
            most = record->numbers;
            best = (Splitting)splitting;
        }
    }
    csv_split(line, best, record);
    return best;
}

/* A heading's separator is the table's, even if a label would let another find more numbers. */
static Splitting split_first_row(const Reader *reader, const SourceLine *line, CsvRecord *record)
{
    if (reader->heading_fields && reader->heading_splitting != SPLIT_BY_BLANKS) {
        csv_split(line, reader->heading_splitting, record);
        if (record->count > 1)
            return reader->heading_splitting;
    }
    return split_best(line, record);
}

static bool is_called(const CsvField *field, const char *name)
{
    for (const char *at = field->text; *at; at++)
        if (isalnum((unsigned char)*at) && tolower((unsigned char)*at) != *name++)
            return false;
    return !*name;
}

static bool find_named_columns(Reader *reader, const CsvRecord *record, const char *const *names)
{
    int columns[COORDINATES];
    for (int which = 0; which < COORDINATES; which++) {
        int column = 0;
        while (column < record->count && !is_called(&record->fields[column], names[which]))
            column++;
        if (column == record->count)
            return false;
        columns[which] = column;
    }
    memcpy(reader->columns, columns, sizeof columns);
    reader->heading_fields = record->count;
    return true;
}

/* Returns whether the line is a heading that names all four columns, which may then be in any
 * place. */
static bool read_column_names(Reader *reader, const SourceLine *line)
{
    CsvRecord record;
    for (int splitting = 0; splitting < SPLIT_BY_PLACES; splitting++) {
        csv_split(line, (Splitting)splitting, &record);
        for (int i = 0; i < COUNT_OF(COLUMN_NAMES); i++)
            if (find_named_columns(reader, &record, COLUMN_NAMES[i])) {
                reader->heading_splitting = (Splitting)splitting;
                return true;
            }
    }
    return false;
}

/* A title is a line of words, and not a row with a mistake in it. */
static bool is_title(const Reader *reader, const CsvRecord *record)
{
    for (int i = 0; i < COORDINATES && reader->heading_fields; i++)
        if (reader->columns[i] < record->count && record->fields[reader->columns[i]].is_number)
            return false;
    return record->numbers < COORDINATES - 1 &&
           !source_is_digit(record->fields[record->first_filled].text[0]);
}

static void use_columns_from(Reader *reader, int first)
{
    for (int i = 0; i < COORDINATES; i++)
        reader->columns[i] = first + i;
}

/* Reads the lines above the first row, and learns from that row how the table is laid out. */
static void read_head(Reader *reader)
{
    CsvRecord record;
    Source ahead = reader->source;
    for (SourceLine line; csv_next_line(&ahead, &line); reader->source = ahead) {
        reader->splitting = split_first_row(reader, &line, &record);
        if (record.count == 0 || read_column_names(reader, &line))
            continue;
        const CsvField *first = &record.fields[record.first_filled];
        if (is_title(reader, &record)) {
            reader->list->is_scenario |= is_called(first, "version") && record.numbers == 1;
            continue;
        }
        if (reader->heading_fields)
            return;
        use_columns_from(reader, record.first_filled);
        /* A few rows cut from a scenario have no version line, but still name their map. */
        reader->list->is_scenario |=
            record.count - record.first_filled >= SCENARIO_FIELDS && !first[1].is_number;
        return;
    }
}

static bool read_map_size(Reader *reader, const CsvRecord *record, const CsvField *size)
{
    QueryList *list = reader->list;
    if (list->count > 0 &&
        (size[0].number != list->map_width || size[1].number != list->map_height))
        return source_fail(&reader->source, &record->line, size->offset,
                           "this row is for a map of %dx%d, and those above it for one of %dx%d",
                           size[0].number, size[1].number, list->map_width, list->map_height);
    list->map_width = size[0].number;
    list->map_height = size[1].number;
    return true;
}

/* The map's name may hold spaces, so the numbers are found as the first long run after it. */
static bool find_scenario_columns(Reader *reader, const CsvRecord *record)
{
    int run = 0;
    for (int i = record->first_filled + 2; i < record->count; i++) {
        run = record->fields[i].is_whole ? run + 1 : 0;
        if (run == SCENARIO_NUMBERS) {
            use_columns_from(reader, i - COORDINATES + 1);
            return read_map_size(reader, record, &record->fields[i - SCENARIO_NUMBERS + 1]);
        }
    }
    return source_fail(&reader->source, &record->line, 0,
                       "a scenario's row is: bucket, map, width, height, sx, sy, gx, gy, length");
}

/* A separator inside a label would move the coordinates after it into each other's columns. */
static bool check_shape(const Reader *reader, const CsvRecord *record)
{
    if (record->open_quote >= 0)
        return source_fail(&reader->source, &record->line, record->open_quote,
                           "this quote is not closed");
    bool after_label = false;
    for (int i = 0; i < COORDINATES; i++)
        after_label |= reader->columns[i] >= COORDINATES;
    int named = reader->heading_fields;
    if (named && after_label && record->count > named &&
        strcmp(record->fields[named].text, "#") != 0)
        return source_fail(&reader->source, &record->line, 0,
                           "split by %s, this row has %d fields and the heading has %d; put a "
                           "label in double quotes",
                           csv_splitting_name(reader->splitting), record->count, named);
    return true;
}

static bool read_coordinate(const Reader *reader, const CsvRecord *record, int which, int *value)
{
    const char *name = COLUMN_NAMES[0][which];
    const char *splitting = csv_splitting_name(reader->splitting);
    if (reader->columns[which] >= record->count)
        return source_fail(&reader->source, &record->line, record->line.length,
                           "%s is missing; a row begins sx sy gx gy, and this table is split by %s",
                           name, splitting);
    const CsvField *field = &record->fields[reader->columns[which]];
    if (!field->is_whole) {
        char text[sizeof field->text];
        text_sanitize(field->text, text, sizeof text);
        return source_fail(&reader->source, &record->line, field->offset,
                           "%s must be a whole number, not '%s'; this table is split by %s", name,
                           text, splitting);
    }
    *value = field->number;
    return true;
}

static bool read_row(Reader *reader, const CsvRecord *record)
{
    QueryList *list = reader->list;
    if (!(list->is_scenario ? find_scenario_columns(reader, record) : check_shape(reader, record)))
        return false;

    QueryRow row = {.line = record->line.number};
    int *values[COORDINATES] = {&row.from.x, &row.from.y, &row.to.x, &row.to.y};
    for (int i = 0; i < COORDINATES; i++)
        if (!read_coordinate(reader, record, i, values[i]))
            return false;
    buffer_append(&reader->rows, (const char *)&row, sizeof row);
    list->rows = (void *)reader->rows.bytes;
    list->count++;
    return true;
}

static bool read_lines(Reader *reader)
{
    read_head(reader);
    CsvRecord record;
    for (SourceLine line; csv_next_line(&reader->source, &line);) {
        csv_split(&line, reader->splitting, &record);
        if (record.count > 0 && !read_row(reader, &record))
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
    if (!source_open(&reader.source, text, length, source_name, problem))
        return false;
    source_strip_fence(&reader.source);
    if (read_lines(&reader))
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
