/* Splits one line of a table of queries into fields. */
#pragma once

#include "common/maze/files/source.h"

/* These are tried in order. SPLIT_BY_PLACES is for rows such as "(1,2) (3,4)", where one separator
 * stands inside each place and another between the two. */
typedef enum {
    SPLIT_BY_TABS,
    SPLIT_BY_SEMICOLONS,
    SPLIT_BY_COMMAS,
    SPLIT_BY_BLANKS,
    SPLIT_BY_PLACES,
} Splitting;

enum { SPLITTING_COUNT = SPLIT_BY_PLACES + 1, CSV_MAX_FIELDS = 64 };

typedef struct {
    int offset, length; /* They place it in the line, without quotes or padding. */
    char text[24];      /* It is cut to fit. */
    bool is_number, is_whole;
    int number; /* A number that is too large for an int becomes the largest. */
} CsvField;

typedef struct {
    SourceLine line;
    CsvField fields[CSV_MAX_FIELDS];
    int count;        /* Empty fields at the end don't count. */
    int first_filled; /* It equals `count` if all are empty. */
    int numbers;
    int open_quote; /* This is the offset of a quote that the line does not close, or -1. */
} CsvRecord;

/* Returns the next line that is not blank. It takes in the lines after it while a quoted field goes
 * on. */
bool csv_next_line(Source *source, SourceLine *line);

/* Blanks and brackets round a field are dropped, and so is a comment after the last. A separator
 * inside double quotes belongs to its field. */
void csv_split(const SourceLine *line, Splitting splitting, CsvRecord *record);

/* Returns the last word of a phrase such as "split by commas". */
const char *csv_splitting_name(Splitting splitting);
