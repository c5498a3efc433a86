#include "client/term/pixels/compositor.h"

#include <stdlib.h>

#include "common/base/alloc.h"
#include "common/base/numbers.h"

enum { FIRST_CAPACITY = 1024 };

/* The state for turning one item of the draw list into patches. */
typedef struct {
    Compositor *compositor;
    CellGrid *grid;
    int item;
    Rect clip; /* in pixels */
    int pitch;
    uint8_t variant;
} Blitter;

static void add(Patches *list, Patch patch)
{
    if (list->count == list->capacity) {
        list->capacity = max_int(2 * list->capacity, FIRST_CAPACITY);
        list->patches = alloc_resize(list->patches, list->capacity * sizeof patch);
    }
    list->patches[list->count++] = patch;
}

static bool is_under_text(const Blitter *blitter, int x, int y)
{
    return blitter->grid->items[y * blitter->grid->width + x] > blitter->item;
}

static bool has_text_over(const Blitter *blitter, Patch patch)
{
    Rect cells = rect_in_cells(patch.shown, blitter->compositor->cell);
    for (int y = cells.y; y < cells.y + cells.height; y++)
        for (int x = cells.x; x < cells.x + cells.width; x++)
            if (is_under_text(blitter, x, y))
                return true;
    return false;
}

/* The run of cells that no text covers, from x, y up to column `end` at most. */
static Rect clear_run(const Blitter *blitter, int x, int y, int end)
{
    Rect run = {x, y, 0, 1};
    while (x + run.width < end && !is_under_text(blitter, x + run.width, y))
        run.width++;
    return run;
}

/* Takes the cells under `pixels` that no text covers, and returns the pixels around the others. */
static Rect take_cells(const Blitter *blitter, Rect pixels)
{
    Rect cells = rect_in_cells(pixels, blitter->compositor->cell), text = {0};
    for (int y = cells.y; y < cells.y + cells.height; y++) {
        for (int x = cells.x, end = x + cells.width; x < end; x++) {
            Rect run = clear_run(blitter, x, y, end);
            cells_give_to_picture(blitter->grid, run);
            x += run.width;
            if (x < end)
                text = rect_around(text, (Rect){x, y, 1, 1});
        }
    }
    return rect_in_pixels(text, blitter->compositor->cell);
}

/* Adds each run of its cells that no text covers. */
static void add_around_text(const Blitter *blitter, Patch patch)
{
    Rect whole = patch.shown, cells = rect_in_cells(whole, blitter->compositor->cell);
    for (int y = cells.y; y < cells.y + cells.height; y++) {
        for (int x = cells.x; x < cells.x + cells.width; x++) {
            Rect run = clear_run(blitter, x, y, cells.x + cells.width);
            x += run.width;
            patch.shown = rect_overlap(whole, rect_in_pixels(run, blitter->compositor->cell));
            if (run.width > 0)
                add(&blitter->compositor->now, patch);
        }
    }
}

static Sprite *sprite_of(const Blitter *blitter, SpriteKey key)
{
    key.pitch = (uint8_t)blitter->pitch;
    key.variant = blitter->variant;
    void **slot = sprite_key_cache_slot(&blitter->compositor->sprites, key);
    if (!*slot)
        *slot = sprite_paint(key);
    return *slot;
}

static Patch patch_of(const Blitter *blitter, Sprite *sprite, Point middle, int rank)
{
    Rect box = {middle.x + sprite->box.x, middle.y + sprite->box.y, sprite->box.width,
                sprite->box.height};
    return (Patch){.sprite = sprite,
                   .middle = middle,
                   .shown = rect_overlap(box, blitter->clip),
                   .rank = rank};
}

/* `text` is in pixels, and holds all the text that may lie over the patch. */
static void blit(const Blitter *blitter, Patch patch, Rect text)
{
    if (rect_is_empty(patch.shown))
        return;
    if (rects_meet(patch.shown, text) && has_text_over(blitter, patch))
        add_around_text(blitter, patch);
    else
        add(&blitter->compositor->now, patch);
}

/* The tiles in sight of one maze. */
typedef struct {
    const MazePose *pose;
    Projection projection;
    Rect tiles;
    Rect text; /* as for paste */
} VisibleMaze;

static void blit_tile(const Blitter *blitter, const VisibleMaze *maze, Point tile, Sprite *sprite,
                      int first_rank)
{
    Projection on = maze->projection;
    Point middle = {on.origin.x + tile.x * on.pitch, on.origin.y + tile.y * on.pitch};
    int rank = first_rank + grid_index(maze->pose->tiles, tile);
    blit(blitter, patch_of(blitter, sprite, middle, rank), maze->text);
}

static void blit_walls(const Blitter *blitter, const VisibleMaze *maze)
{
    Sprite *by_neighbours[UINT8_MAX + 1] = {0};
    Rect tiles = maze->tiles;
    for (Point tile = {0, tiles.y}; tile.y < tiles.y + tiles.height; tile.y++) {
        for (tile.x = tiles.x; tile.x < tiles.x + tiles.width; tile.x++) {
            if (grid_at(maze->pose->tiles, tile) != TILE_WALL || !pose_is_lit(maze->pose, tile))
                continue;
            SpriteKey wall = sprite_key_of_wall(maze->pose, tile);
            if (!by_neighbours[wall.state])
                by_neighbours[wall.state] = sprite_of(blitter, wall);
            blit_tile(blitter, maze, tile, by_neighbours[wall.state], 0);
        }
    }
}

static void blit_maze(const Blitter *blitter, Projection projection, const MazePose *pose)
{
    Rect window = rect_in_cells(blitter->clip, blitter->compositor->cell);
    Rect tiles = projection_tiles(projection, window, pose->tiles);
    const VisibleMaze maze = {pose, projection, tiles, take_cells(blitter, blitter->clip)};
    blit_walls(blitter, &maze);
    for (Point tile = {0, tiles.y}; tile.y < tiles.y + tiles.height; tile.y++) {
        for (tile.x = tiles.x; tile.x < tiles.x + tiles.width; tile.x++) {
            PropPose prop;
            if (grid_at(pose->tiles, tile) != TILE_WALL && pose_of_tile(pose, tile, &prop))
                blit_tile(blitter, &maze, tile, sprite_of(blitter, sprite_key_of_prop(&prop)),
                          LAYER_RANKS);
        }
    }
}

static void blit_sprite(const Blitter *blitter, SpriteKey key, Point middle, int rank)
{
    Patch patch = patch_of(blitter, sprite_of(blitter, key), middle, rank);
    if (!rect_is_empty(patch.shown))
        blit(blitter, patch, take_cells(blitter, patch.shown));
}

/* A figure outside a maze has its place in the pixels of a plain cell, not in pixels. It takes two
 * ranks, the second for its pointer. */
static void blit_figure(const Blitter *blitter, const DrawItem *item, int rank)
{
    Point cell = blitter->compositor->cell, given = item->place.projection.cell;
    Point pixel = place_pixel(item->place);
    Point middle = {divide_down(pixel.x * cell.x, given.x), divide_down(pixel.y * cell.y, given.y)};
    blit_sprite(blitter,
                item->kind == DRAW_PLAYER  ? sprite_key_of_player(&item->player)
                : item->kind == DRAW_GHOST ? sprite_key_of_ghost(&item->ghost)
                                           : sprite_key_of_prop(&item->prop),
                middle, rank);
    if (item->kind == DRAW_PLAYER && item->player.marked)
        blit_sprite(blitter, sprite_key_of_prop(&(PropPose){.kind = PROP_POINTER}),
                    (Point){middle.x, middle.y - blitter->pitch * 9 / 8}, rank + 1);
}

static bool patches_equal(const Patch *a, const Patch *b)
{
    return a->sprite == b->sprite && point_equal(a->middle, b->middle) &&
           a->shown.x == b->shown.x && a->shown.y == b->shown.y &&
           a->shown.width == b->shown.width && a->shown.height == b->shown.height;
}

/* Both lists are in order of rank. Returns whether they differ. */
static bool find_kept(Patches *now, Patches *before)
{
    int kept = 0;
    for (int i = 0; i < before->count; i++)
        before->patches[i].kept = false;
    for (int i = 0, j = 0; i < now->count && j < before->count;) {
        Patch *new = &now->patches[i], *old = &before->patches[j];
        if (new->rank == old->rank && patches_equal(new, old)) {
            new->kept = old->kept = true;
            new->id = old->id;
            kept++;
        }
        i += new->rank <= old->rank;
        j += old->rank <= new->rank;
    }
    return kept != now->count || kept != before->count;
}

bool compositor_compose(Compositor *compositor, const Canvas *canvas, CellGrid *grid)
{
    Patches spare = compositor->before;
    compositor->before = compositor->now;
    compositor->now = (Patches){spare.patches, 0, spare.capacity};
    Point cell = compositor->cell = canvas->cell_pixels;
    int last_dim = canvas->item_count - 1;
    while (last_dim >= 0 && canvas->items[last_dim].kind != DRAW_DIM)
        last_dim--;
    /* An image in the last row would make some terminals scroll. */
    Rect usable = {0, 0, canvas->width, canvas->height - 1};
    grid->clip = usable;
    int figures = 0;
    for (int i = 0; i < canvas->item_count; i++) {
        const DrawItem *item = &canvas->items[i];
        Projection projection = item->place.projection;
        Rect clip = rect_overlap(item->clip, usable);
        if (item->kind < DRAW_MAZE || rect_is_empty(clip))
            continue;
        int variant = compositor->few_colours * SPRITE_FEW_COLOURS | (i < last_dim) * SPRITE_DIMMED;
        int pitch = min_int(projection.pitch * cell.y / projection.cell.y, UINT8_MAX);
        grid->item = i;
        Blitter blitter = {compositor,      grid, i, rect_in_pixels(clip, cell), pitch,
                           (uint8_t)variant};
        if (item->kind == DRAW_MAZE)
            blit_maze(&blitter, projection, &item->maze);
        else
            blit_figure(&blitter, item, FIRST_FIGURE_RANK + 2 * figures++);
    }
    return find_kept(&compositor->now, &compositor->before);
}

void compositor_free(Compositor *compositor)
{
    sprite_key_cache_clear(&compositor->sprites);
    free(compositor->now.patches);
    free(compositor->before.patches);
    *compositor = (Compositor){0};
}
