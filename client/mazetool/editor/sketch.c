#include "client/mazetool/editor/sketch.h"

#include <stdlib.h>
#include <string.h>

#include "common/base/alloc.h"
#include "common/base/numbers.h"
#include "common/maze/survey.h"

enum { MAX_VERSIONS = 1001 }; /* 63 MB of the largest maze */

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

int sketch_mirror(const Sketch *sketch, Mirroring mirroring, Point at,
                  Point images[MAX_MIRROR_IMAGES])
{
    Point far = {sketch->rows.width - 1 - at.x, sketch->rows.height - 1 - at.y};
    images[0] = at;
    images[1] = (Point){far.x, at.y};
    images[2] = (Point){at.x, far.y};
    images[3] = far;
    return mirroring == MIRROR_OFF ? 1 : mirroring == MIRROR_SIDEWAYS ? 2 : MAX_MIRROR_IMAGES;
}

static void set_cell(Sketch *sketch, Point at, char cell)
{
    sketch->revision += grid_at(&sketch->rows, at) != (Tile)cell;
    grid_set(&sketch->rows, at, (Tile)cell);
}

void sketch_draw(Sketch *sketch, Mirroring mirroring, Point from, Point to, char cell)
{
    int across = abs(to.x - from.x), down = abs(to.y - from.y);
    for (Point at = from;;) {
        Point images[MAX_MIRROR_IMAGES];
        for (int i = sketch_mirror(sketch, mirroring, at, images); i > 0; i--)
            set_cell(sketch, images[i - 1], cell);
        if (point_equal(at, to))
            return;
        if ((1 + 2 * abs(at.x - from.x)) * down < (1 + 2 * abs(at.y - from.y)) * across)
            at.x += to.x > from.x ? 1 : -1;
        else
            at.y += to.y > from.y ? 1 : -1;
    }
}

bool sketch_place_box(const Sketch *sketch, Point centre, Point *corner)
{
    Point last = {sketch->rows.width - 1 - BOX_WIDTH, sketch->rows.height - 1 - BOX_HEIGHT};
    *corner = (Point){clamp_int(centre.x - BOX_WIDTH / 2, 1, last.x),
                      clamp_int(centre.y - BOX_HEIGHT / 2, 1, last.y)};
    return last.x >= 1 && last.y >= 1;
}

char sketch_box_cell(Point offset)
{
    static const char box[BOX_HEIGHT][BOX_WIDTH + 1] = {
        "         ", //
        " %%%-%%% ", //
        " %GG GG% ", //
        " %%%%%%% ", //
        "         ",
    };
    return box[offset.y][offset.x];
}

void sketch_draw_box(Sketch *sketch, Point corner)
{
    for (Point offset = {0, 0}; offset.y < BOX_HEIGHT; offset.y++)
        for (offset.x = 0; offset.x < BOX_WIDTH; offset.x++)
            set_cell(sketch, (Point){corner.x + offset.x, corner.y + offset.y},
                     sketch_box_cell(offset));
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

/* Which of the old rows or columns goes to this place among the new ones, or -1 for none. */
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
