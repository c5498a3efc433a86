/* Lists of searches to run: Moving AI scenarios, and tables whose rows begin "sx sy gx gy". */
#pragma once

#include <stddef.h>

#include "common/base/problem.h"
#include "common/grid/grid.h"

typedef struct {
    Point from, to; /* as written, so they may be off the map */
    int line;
} QueryRow;

typedef struct {
    QueryRow *rows; /* owned */
    int count;
    bool is_scenario;
    int map_width, map_height; /* of the map that a scenario was made for; 0 in a table */
} QueryList;

/* On failure there is nothing to free. A list that loads has at least one row. */
bool queries_parse(const char *text, size_t length, const char *source_name, QueryList *list,
                   Problem *problem);
bool queries_load(const char *path, QueryList *list, Problem *problem);
void queries_free(QueryList *list);
