/* Fits the art to cells. Each cell gets the block character and the two inks that come closest to
 * the art there. */
#include <math.h>

#include "client/term/art/shapes.h"
#include "client/term/cells/cell_art.h"
#include "common/base/alloc.h"
#include "common/base/array.h"

enum { CLEAR = INK_COUNT, SAMPLES = CELL_WIDTH * CELL_HEIGHT, COARSE_DIAMETER = 24 };

/* A bit for each pixel of a cell: a hexadecimal digit is a row, and the last one is the top row. */
typedef uint32_t Mask;

/* These are the blocks that every font has. With ink and paper swapped, each gives its opposite
 * too. */
static const struct {
    uint_least16_t glyph;
    Mask mask;
} blocks[] = {
    {u' ', 0x00000000}, {u'▄', 0xffff0000}, {u'▀', 0x0000ffff}, {u'▌', 0x33333333},
    {u'▐', 0xcccccccc}, {u'▁', 0xf0000000}, {u'▂', 0xff000000}, {u'▃', 0xfff00000},
    {u'▅', 0xfffff000}, {u'▆', 0xffffff00}, {u'▇', 0xfffffff0}, {u'▘', 0x00003333},
    {u'▝', 0x0000cccc}, {u'▖', 0x33330000}, {u'▗', 0xcccc0000},
};

typedef struct {
    uint8_t block;
    uint8_t ink, paper; /* or CLEAR */
} BlockCell;

/* A figure's cells. The one in the middle holds the figure's own middle. */
typedef struct {
    Point reach;
    BlockCell cells[];
} Mosaic;

/* Waves would blur at this size, so the skirt's hem is cut into whole columns. */
static bool ghost_covers(SpriteKey sprite, Spot at, double tiles_a_pixel)
{
    double from_middle = fabs(at.x) / tiles_a_pixel + sprite.variant % CELL_WIDTH;
    bool notch = (int)(from_middle / CELL_WIDTH) % 2 != sprite.frame;
    double hem = FIGURE_RADIUS - (notch ? fmax(0.2, 2.6 * tiles_a_pixel) : 0);
    return at.y < hem &&
           at.x * at.x + fmin(at.y, 0) * fmin(at.y, 0) < FIGURE_RADIUS * FIGURE_RADIUS;
}

/* Cells are too wide for a small wedge that opens up or down, which would come out as a U. So one
 * jaw points the way and the other drops to the side, until a quarter of the disc is gone. */
static bool player_covers(SpriteKey sprite, Spot at)
{
    int dy = direction_dy(sprite.dir);
    if (dy == 0 || sprite.pitch > COARSE_DIAMETER)
        return art_player_covers(sprite, at);
    double jaw = sprite.frame < WIDEST_GAPE - 1 ? 0.8 * at.x - 0.1 : 0;
    return in_disc(at, 0, 0, FIGURE_RADIUS) && (at.x < 0 || at.y * dy < jaw);
}

static int ink_at(SpriteKey sprite, Spot at, double tiles_a_pixel, bool colour)
{
    if (sprite.kind == SPRITE_PLAYER)
        return player_covers(sprite, at) ? sprite.ink : CLEAR;
    if (sprite.kind == SPRITE_GHOST) {
        bool hollow = ghost_looks[sprite.state].hollow && !colour;
        if (!ghost_covers(sprite, at, tiles_a_pixel))
            return CLEAR;
        return hollow && at.x * at.x + at.y * at.y < 0.26 ? INK_DARK : sprite.ink;
    }
    Paint paint = fmax(fabs(at.x), fabs(at.y)) < ART_REACH ? art_prop(sprite, at) : (Paint){0};
    return paint.opacity < OPAQUE ? CLEAR : paint.ink;
}

static int commonest(const Mask masks[CLEAR + 1], int except)
{
    int best = except == CLEAR ? INK_DARK : CLEAR;
    for (int ink = 0; ink < CLEAR; ink++)
        if (ink != except && __builtin_popcount(masks[ink]) > __builtin_popcount(masks[best]))
            best = ink;
    return best;
}

/* `masks` has the pixels of each ink. */
static BlockCell fit(const Mask masks[CLEAR + 1])
{
    int inks[2] = {commonest(masks, -1)};
    inks[1] = commonest(masks, inks[0]);
    BlockCell best = {0};
    int most = -1;
    for (int i = 0; i < 2 * COUNT_OF(blocks); i++) {
        Mask mask = blocks[i / 2].mask;
        int ink = inks[i % 2], paper = inks[1 - i % 2];
        int matches = 2 * __builtin_popcount((mask & masks[ink]) | (~mask & masks[paper])) +
                      (paper == CLEAR); /* of two equal ones, this is shorter to send */
        if (blocks[i / 2].glyph == u'▁' || blocks[i / 2].glyph == u'▇')
            matches -= 4; /* a sliver that only just fits would look like a spike */
        if (matches > most) {
            most = matches;
            best = (BlockCell){(uint8_t)(i / 2), (uint8_t)ink, (uint8_t)paper};
        }
    }
    return best;
}

static Mosaic *make_mosaic(SpriteKey sprite, Footprint footprint, bool colour)
{
    double tiles_a_pixel = 2 * FIGURE_RADIUS / footprint.diameter;
    int pixels = (int)(ART_REACH / tiles_a_pixel);
    Point reach = {pixels / CELL_WIDTH + 1, pixels / CELL_HEIGHT + 1};
    size_t count = (size_t)(2 * reach.x + 1) * (2 * reach.y + 1);
    Mosaic *mosaic = alloc_zeroed(1, sizeof(Mosaic) + count * sizeof(BlockCell));
    mosaic->reach = reach;
    BlockCell *cell = mosaic->cells;
    for (int y = -reach.y; y <= reach.y; y++) {
        for (int x = -reach.x; x <= reach.x; x++) {
            Mask masks[CLEAR + 1] = {0};
            for (int i = 0; i < SAMPLES; i++) {
                Point pixel = {x * CELL_WIDTH + i % CELL_WIDTH - footprint.middle.x,
                               y * CELL_HEIGHT + i / CELL_WIDTH - footprint.middle.y};
                Spot at = {(pixel.x + 0.5) * tiles_a_pixel, (pixel.y + 0.5) * tiles_a_pixel};
                masks[ink_at(sprite, at, tiles_a_pixel, colour)] |= 1U << i;
            }
            *cell++ = fit(masks);
        }
    }
    return mosaic;
}

/* The ink that the cell shows in most of the pixels of `mask`. */
static int ink_within(const CellGrid *grid, Point at, Mask mask)
{
    const Cell *cell = &grid->cells[at.y * grid->width + at.x];
    if (!grid->display.colour)
        return INK_DARK;
    for (int i = 0; i < COUNT_OF(blocks); i++)
        if (blocks[i].glyph == cell->glyph &&
            2 * __builtin_popcount(blocks[i].mask & mask) > __builtin_popcount(mask))
            return cell->style.ink;
    return cell->style.paper;
}

static void lay(CellGrid *grid, Point at, BlockCell fitted)
{
    Mask mask = blocks[fitted.block].mask;
    if ((!mask && fitted.paper == CLEAR) || !rect_contains(grid->clip, at))
        return;
    int ink = !mask ? INK_DARK : fitted.ink == CLEAR ? ink_within(grid, at, mask) : fitted.ink;
    int paper = fitted.paper == CLEAR ? ink_within(grid, at, ~mask) : fitted.paper;
    cells_put(grid, at, blocks[fitted.block].glyph, style_on(ink, paper));
}

void mosaic_draw(CellGrid *grid, Footprint footprint, SpriteKey sprite)
{
    sprite.pitch = (uint8_t)footprint.diameter;
    sprite.variant = (uint8_t)(footprint.middle.y * CELL_HEIGHT + footprint.middle.x);
    void **slot = sprite_key_cache_slot(&grid->mosaics, sprite);
    if (!*slot)
        *slot = make_mosaic(sprite, footprint, grid->display.colour);
    const Mosaic *mosaic = *slot;
    const BlockCell *cell = mosaic->cells;
    for (int y = -mosaic->reach.y; y <= mosaic->reach.y; y++)
        for (int x = -mosaic->reach.x; x <= mosaic->reach.x; x++)
            lay(grid, (Point){footprint.cell.x + x, footprint.cell.y + y}, *cell++);
}
