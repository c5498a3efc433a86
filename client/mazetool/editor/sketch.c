#include "client/mazetool/editor/sketch.h"

#include <stdlib.h>
#include <string.h>

#include "common/base/alloc.h"
#include "common/base/numbers.h"
#include "common/maze/survey.h"

enum { MAX_VERSIONS = 1001 }; /* With the largest maze, they take 63 MB. */

Sketch sketch_new(Grid rows)
{
    Sketch sketch = {.rows = rows,
                     .revision = 1,
                     .versions = alloc_zeroed(MAX_VERSIONS, sizeof(Grid)),
                     .version_count = 1};
    sketch.versions[0] = grid_copy(&rows);
    return sketch;
}

void sketch_replace(Sketch *sketch, Grid rows)
{
    grid_free(&sketch->rows);
    sketch->rows = rows;
    sketch->revision++;
}

static void keep_versions(Sketch *sketch, int count)
{
    while (sketch->version_count > count)
        grid_free(&sketch->versions[--sketch->version_count]);
}

void sketch_free(Sketch *sketch)
{
    keep_versions(sketch, 0);
    free(sketch->versions);
    grid_free(&sketch->rows);
    *sketch = (Sketch){0};
}

Grid sketch_blank(int width, int height)
{
    Grid rows = grid_new(width, height, TILE_WALL);
    for (int y = 1; y < height - 1 && width > 2; y++)
        memset(rows.tiles + y * width + 1, TILE_FLOOR, width - 2);
    return rows;
}

void sketch_commit(Sketch *sketch)
{
    if (maze_rows_equal(&sketch->rows, &sketch->versions[sketch->present]))
        return;
    keep_versions(sketch, sketch->present + 1);
    if (sketch->version_count == MAX_VERSIONS) {
        grid_free(&sketch->versions[0]);
        memmove(sketch->versions, sketch->versions + 1, --sketch->version_count * sizeof(Grid));
    }
    sketch->present = sketch->version_count++;
    sketch->versions[sketch->present] = grid_copy(&sketch->rows);
}

static bool go_by(Sketch *sketch, int steps)
{
    sketch_commit(sketch);
    if (sketch->present + steps < 0 || sketch->present + steps >= sketch->version_count)
        return false;
    sketch->present += steps;
    sketch_replace(sketch, grid_copy(&sketch->versions[sketch->present]));
    return true;
}

bool sketch_undo(Sketch *sketch)
{
    return go_by(sketch, -1);
}

bool sketch_redo(Sketch *sketch)
{
    return go_by(sketch, 1);
}

static int box_dabs(const Grid *rows, Point centre, Dab *dabs)
{
    static const char box[] = "         "
                              " %%%-%%% "
                              " %GG GG% "
                              " %%%%%%% "
                              "         ";
    Point last = {rows->width - 1 - BOX_WIDTH, rows->height - 1 - BOX_HEIGHT};
    Point corner = {clamp_int(centre.x - BOX_WIDTH / 2, 1, last.x),
                    clamp_int(centre.y - BOX_HEIGHT / 2, 1, last.y)};
    for (int i = 0; i < MAX_DABS; i++)
        dabs[i] = (Dab){{corner.x + i % BOX_WIDTH, corner.y + i / BOX_WIDTH}, box[i]};
    return last.x >= 1 && last.y >= 1 ? MAX_DABS : 0;
}

int sketch_dabs(const Sketch *sketch, Mirroring mirroring, Point at, char brush, Dab dabs[MAX_DABS])
{
    if (brush == BRUSH_BOX)
        return box_dabs(&sketch->rows, at, dabs);
    Point far = {sketch->rows.width - 1 - at.x, sketch->rows.height - 1 - at.y};
    dabs[0] = (Dab){at, brush};
    dabs[1] = (Dab){{far.x, at.y}, brush};
    dabs[2] = (Dab){{at.x, far.y}, brush};
    dabs[3] = (Dab){far, brush};
    return mirroring == MIRROR_OFF ? 1 : mirroring == MIRROR_SIDEWAYS ? 2 : 4;
}

static void set_cell(Sketch *sketch, Point at, char cell)
{
    sketch->revision += grid_at(&sketch->rows, at) != (Tile)cell;
    grid_set(&sketch->rows, at, (Tile)cell);
}

bool sketch_draw(Sketch *sketch, Mirroring mirroring, Point from, Point to, char brush)
{
    int across = abs(to.x - from.x), down = abs(to.y - from.y);
    for (Point at = from;;) {
        Dab dabs[MAX_DABS];
        int count = sketch_dabs(sketch, mirroring, at, brush, dabs);
        for (int i = 0; i < count; i++)
            set_cell(sketch, dabs[i].at, dabs[i].cell);
        if (point_equal(at, to))
            return count > 0;
        if ((1 + 2 * abs(at.x - from.x)) * down < (1 + 2 * abs(at.y - from.y)) * across)
            at.x += to.x > from.x ? 1 : -1;
        else
            at.y += to.y > from.y ? 1 : -1;
    }
}

int sketch_fill(Sketch *sketch)
{
    const Grid *rows = &sketch->rows;
    const char *start = memchr(rows->tiles, CELL_PLAYER, grid_area(rows));
    if (!start)
        return 0;
    Grid reached = maze_reachable(rows, grid_point(rows, (int)(start - rows->tiles)), true);
    int count = grid_count(&reached, TILE_FLOOR);
    for (int i = 0; i < grid_area(rows); i++)
        if (reached.tiles[i] == TILE_FLOOR)
            set_cell(sketch, grid_point(rows, i), TILE_DOT);
    grid_free(&reached);
    return count;
}

/* Returns the old row or column that goes to this place among the new ones, or -1 for none. */
static int old_place(int place, int size, int old_size)
{
    return place == size - 1 && old_size > 1  ? old_size - 1
           : place < max_int(old_size - 1, 1) ? place
                                              : -1;
}

void sketch_resize(Sketch *sketch, int width, int height)
{
    const Grid *old = &sketch->rows;
    Grid rows = sketch_blank(width, height);
    for (int i = 0; i < grid_area(&rows); i++) {
        Point at = grid_point(&rows, i);
        Point from = {old_place(at.x, width, old->width), old_place(at.y, height, old->height)};
        if (grid_contains(old, from))
            grid_set(&rows, at, grid_at(old, from));
    }
    sketch_replace(sketch, rows);
}
