/* Lists of searches to run: Moving AI scenarios, and tables whose rows begin "sx sy gx gy". */
#pragma once

#include <stddef.h>

#include "common/base/problem.h"
#include "common/grid/grid.h"

typedef struct {
    Point from, to; /* They are as written, so they may be off the map. */
    int line;
} QueryRow;

typedef struct {
    QueryRow *rows; /* The list owns them. */
    int count;
    bool is_scenario;
    int map_width, map_height; /* A scenario was made for a map of this size. A table has 0. */
} QueryList;

/* On failure there is nothing to free. A list that loads has at least one row. */
bool queries_parse(const char *text, size_t length, const char *source_name, QueryList *list,
                   Problem *problem);
bool queries_load(const char *path, QueryList *list, Problem *problem);
void queries_free(QueryList *list);
