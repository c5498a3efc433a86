/* One line of a table of queries, split into fields. */
#pragma once

#include "common/maze/files/source.h"

/* In the order in which they are tried. SPLIT_BY_PLACES is for rows such as "(1,2) (3,4)", where
 * one separator stands inside each place and another between the two. */
typedef enum {
    SPLIT_BY_TABS,
    SPLIT_BY_SEMICOLONS,
    SPLIT_BY_COMMAS,
    SPLIT_BY_BLANKS,
    SPLIT_BY_PLACES,
} Splitting;

enum { SPLITTING_COUNT = SPLIT_BY_PLACES + 1, CSV_MAX_FIELDS = 64 };

typedef struct {
    int offset, length; /* in the line, without quotes or padding */
    char text[24];      /* cut to fit */
    bool is_number, is_whole;
    int number; /* if it is whole; one too large for an int becomes the largest */
} CsvField;

typedef struct {
    SourceLine line;
    CsvField fields[CSV_MAX_FIELDS];
    int count;        /* without empty fields at the end */
    int first_filled; /* `count` if all are empty */
    int numbers;
    int open_quote; /* the offset of a quote that the line does not close, or -1 */
} CsvRecord;

/* The next line that is not blank. It takes in the lines after it while a quoted field goes on. */
bool csv_next_line(Source *source, SourceLine *line);

/* Blanks and brackets round a field are dropped, and so is a comment after the last. A separator
 * inside double quotes belongs to its field. */
void csv_split(const SourceLine *line, Splitting splitting, CsvRecord *record);

/* As in "split by commas". */
const char *csv_splitting_name(Splitting splitting);
