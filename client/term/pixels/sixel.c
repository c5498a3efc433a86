#include "client/term/pixels/sixel.h"

#include <stdlib.h>
#include <string.h>

#include "client/term/device/escape.h"
#include "common/base/alloc.h"

enum {
    BAND_ROWS = 6,
    REGISTERS = 16,        /* as many colours as every sixel terminal has for one image */
    MAX_SIDE_PIXELS = 960, /* xterm cuts an image off at 1,000 */
    LEAST_REPEAT = 4,
    NO_BITS = '?',
    STRIPS = 8,
    STRIP_GAP_MS = 250,
};

/* The pixels of some cells. */
typedef struct {
    Rect box;                    /* in pixels of the screen */
    uint32_t colours[REGISTERS]; /* 0xRRGGBB; the first is black */
    int colour_count;
    bool short_of_colours;
    uint8_t *pixels; /* their registers, row after row */
} Image;

static int difference(uint32_t a, uint32_t b)
{
    int sum = 0;
    for (int shift = 0; shift < 24; shift += 8)
        sum += abs((int)(a >> shift & 0xff) - (int)(b >> shift & 0xff));
    return sum;
}

static uint8_t register_of(Image *image, uint32_t colour)
{
    for (int i = 0; i < image->colour_count; i++)
        if (image->colours[i] == colour)
            return (uint8_t)i;
    if (image->colour_count < REGISTERS) {
        image->colours[image->colour_count] = colour;
        return (uint8_t)image->colour_count++;
    }
    image->short_of_colours = true;
    int nearest = 0;
    for (int i = 1; i < REGISTERS; i++)
        if (difference(image->colours[i], colour) < difference(image->colours[nearest], colour))
            nearest = i;
    return (uint8_t)nearest;
}

/* An edge is blended with black whatever lies behind it, which saves colours. */
static uint32_t colour_of(Pixel pixel)
{
    return (uint32_t)(pixel.red * pixel.alpha / 255 << 16 | pixel.green * pixel.alpha / 255 << 8 |
                      pixel.blue * pixel.alpha / 255);
}

static void paint_patch(Image *image, const Patch *patch)
{
    Rect part = rect_overlap(patch->shown, image->box);
    Pixel last = {0};
    uint8_t last_register = 0;
    for (int y = part.y; y < part.y + part.height; y++) {
        uint8_t *row = image->pixels + (size_t)(y - image->box.y) * image->box.width;
        for (int x = part.x; x < part.x + part.width; x++) {
            Pixel pixel =
                sprite_pixel(patch->sprite, (Point){x - patch->middle.x, y - patch->middle.y});
            if (pixel.alpha == 0)
                continue;
            if (memcmp(&pixel, &last, sizeof pixel) != 0)
                last_register = register_of(image, colour_of(pixel));
            last = pixel;
            row[x - image->box.x] = last_register;
        }
    }
}

/* `bits` has a column of the band in each byte. What is empty at its end is left out. */
static void write_runs(const uint8_t *bits, int width, Buffer *out)
{
    while (bits[width - 1] == 0)
        width--;
    char *start = buffer_reserve(out, (size_t)width), *end = start;
    for (int x = 0, run; x < width; x += run) {
        for (run = 1; x + run < width && bits[x + run] == bits[x];)
            run++;
        if (run >= LEAST_REPEAT) {
            *end++ = '!';
            end = format_integer(end, run);
        }
        for (int i = run >= LEAST_REPEAT ? 1 : run; i > 0; i--)
            *end++ = (char)(NO_BITS + bits[x]);
    }
    buffer_commit(out, (size_t)(end - start));
}

/* Black is laid over the whole band first, which is one short run. */
static void write_band(const Image *image, int top, Buffer *out)
{
    uint8_t bits[REGISTERS][MAX_SIDE_PIXELS];
    bool used[REGISTERS] = {true};
    int width = image->box.width, rows = min_int(BAND_ROWS, image->box.height - top);
    for (int i = 0; i < image->colour_count; i++)
        memset(bits[i], i == 0 ? (1 << rows) - 1 : 0, (size_t)width);
    for (int y = 0; y < rows; y++) {
        const uint8_t *row = image->pixels + (size_t)(top + y) * width;
        for (int x = 0; x < width; x++) {
            bits[row[x]][x] |= (uint8_t)(1 << y);
            used[row[x]] = true;
        }
    }
    for (int i = 0; i < image->colour_count; i++) {
        if (used[i]) {
            escape_number(out, i > 0 ? "$#" : top > 0 ? "-#" : "#", i);
            write_runs(bits[i], width, out);
        }
    }
}

/* With ";1", what the last band has beyond the image's height is left alone. */
static void write_image(const Image *image, Buffer *out)
{
    escape_number(out, "\033P;1q\"1;1;", image->box.width);
    escape_number(out, ";", image->box.height);
    for (int i = 0; i < image->colour_count; i++) {
        escape_number(out, "#", i);
        buffer_append_text(out, ";2");
        for (int shift = 16; shift >= 0; shift -= 8)
            escape_number(out, ";", ((int)(image->colours[i] >> shift & 0xff) * 100 + 127) / 255);
    }
    for (int top = 0; top < image->box.height; top += BAND_ROWS)
        write_band(image, top, out);
    buffer_append_text(out, "\033\\");
}

/* False, with nothing written, if the cells have too many colours and can be taken in parts. */
static bool draw_cells(const Compositor *compositor, Rect cells, Buffer *out)
{
    Image image = {.box = rect_in_pixels(cells, compositor->cell), .colour_count = 1};
    image.pixels = alloc_zeroed(image.box.width, image.box.height);
    for (int i = 0; i < compositor->now.count; i++)
        if (rects_meet(compositor->now.patches[i].shown, image.box))
            paint_patch(&image, &compositor->now.patches[i]);
    bool whole = !image.short_of_colours || cells.width * cells.height == 1;
    if (whole) {
        escape_move(out, (Point){cells.x, cells.y});
        write_image(&image, out);
    }
    free(image.pixels);
    return whole;
}

/* Only a pictured cell becomes stale. */
static void set_stale(const CellGrid *grid, bool *stale, Rect cells, bool value)
{
    for (int y = cells.y; y < cells.y + cells.height; y++)
        for (int x = cells.x; x < cells.x + cells.width; x++)
            stale[y * grid->width + x] = value && grid->cells[y * grid->width + x].pictured;
}

static void mark_changes(const Patches *list, Point cell, const CellGrid *grid, bool *stale)
{
    for (int i = 0; i < list->count; i++)
        if (!list->patches[i].kept)
            set_stale(grid, stale, rect_in_cells(list->patches[i].shown, cell), true);
}

/* Grows a rectangle of stale cells from that corner, first to the right and then down. */
static Rect stale_rect_at(const CellGrid *grid, const bool *stale, Point corner, Point cell)
{
    const bool *first = &stale[corner.y * grid->width + corner.x];
    Rect rect = {corner.x, corner.y, 1, 1};
    int max_width = min_int(grid->width - corner.x, MAX_SIDE_PIXELS / cell.x);
    int max_height = min_int(grid->height - corner.y, MAX_SIDE_PIXELS / cell.y);
    while (rect.width < max_width && first[rect.width])
        rect.width++;
    while (rect.height < max_height &&
           !memchr(&first[(size_t)rect.height * grid->width], false, (size_t)rect.width))
        rect.height++;
    return rect;
}

bool sixel_repaint(SixelRepaint *repaint, Canvas *canvas, const CellGrid *grid, bool *stale,
                   bool in_turns, int64_t now_ms)
{
    Rect cells = canvas_bounds(canvas);
    if (repaint->whole) {
        repaint->whole = false;
    } else if (in_turns && now_ms >= repaint->strip_at_ms) {
        cells.y = canvas->height * repaint->strip / STRIPS;
        cells.height = canvas->height * (repaint->strip + 1) / STRIPS - cells.y;
        repaint->strip = (repaint->strip + 1) % STRIPS;
        repaint->strip_at_ms = now_ms + STRIP_GAP_MS;
    } else {
        cells.height = 0;
    }
    if (in_turns)
        canvas->stale_at_ms = min_int64(canvas->stale_at_ms, repaint->strip_at_ms);
    set_stale(grid, stale, cells, true);
    return cells.height > 0;
}

void sixel_draw(const Compositor *compositor, const CellGrid *grid, bool *stale, Buffer *out)
{
    mark_changes(&compositor->before, compositor->cell, grid, stale);
    mark_changes(&compositor->now, compositor->cell, grid, stale);
    for (int i = 0; i < grid->width * grid->height; i++) {
        if (!stale[i])
            continue;
        Rect rect =
            stale_rect_at(grid, stale, (Point){i % grid->width, i / grid->width}, compositor->cell);
        while (!draw_cells(compositor, rect, out)) {
            if (rect.width > 2 * rect.height || rect.height == 1)
                rect.width /= 2;
            else
                rect.height /= 2;
        }
        set_stale(grid, stale, rect, false);
    }
}
