#include "client/view/draw/place.h"

/* From this pitch on, a figure can spare a gap between itself and the walls. */
enum { ROOMY_PITCH = 4 * BLOCK_PIXELS };

Place place_of_tile(Projection projection, Point tile)
{
    return (Place){projection, {tile.x * projection.unit, tile.y * projection.unit}};
}

static Place place_at_pixel(Point pixel, int pitch)
{
    return (Place){.projection = {pixel, pitch, 1, {CELL_WIDTH, CELL_HEIGHT}}};
}

Place place_at_half_block(Point block, int scale)
{
    return place_at_pixel(
        (Point){block.x * BLOCK_PIXELS + BLOCK_PIXELS / 2, block.y * BLOCK_PIXELS},
        scale * BLOCK_PIXELS);
}

Place place_in_text(Point cell)
{
    return place_at_pixel(
        (Point){cell.x * CELL_WIDTH + CELL_WIDTH / 2, cell.y * CELL_HEIGHT + CELL_HEIGHT / 2},
        INLINE_PITCH);
}

Point place_pixel(Place place)
{
    Projection on = place.projection;
    return (Point){on.origin.x + divide_down(place.position.x * on.pitch, on.unit),
                   on.origin.y + divide_down(place.position.y * on.pitch, on.unit)};
}

Point place_cell(Place place)
{
    Point pixel = place_pixel(place);
    return (Point){divide_down(pixel.x, place.projection.cell.x),
                   divide_down(pixel.y, place.projection.cell.y)};
}

Footprint place_footprint(Place place)
{
    int unit = place.projection.unit, pitch = place.projection.pitch;
    Point at = place.position;
    Point before = place_cell((Place){place.projection, {at.x - unit, at.y - unit}});
    Point after = place_cell((Place){place.projection, {at.x + unit, at.y + unit}});
    Point sum = {before.x + after.x, before.y + after.y};
    return (Footprint){{divide_down(sum.x, 2), divide_down(sum.y, 2)},
                       {CELL_WIDTH / (sum.x % 2 ? 1 : 2), CELL_HEIGHT / (sum.y % 2 ? 1 : 2)},
                       2 * pitch - (pitch >= ROOMY_PITCH ? BLOCK_PIXELS : 0)};
}

/* Even the smallest figure reaches into the row above its middle. */
static Rect cells_of_footprint(Footprint footprint)
{
    Point corner = {footprint.cell.x * CELL_WIDTH + footprint.middle.x - footprint.diameter / 2,
                    footprint.cell.y * CELL_HEIGHT + footprint.middle.y - footprint.diameter / 2};
    return rect_around(
        rect_in_cells((Rect){corner.x, corner.y, footprint.diameter, footprint.diameter},
                      (Point){CELL_WIDTH, CELL_HEIGHT}),
        (Rect){footprint.cell.x, footprint.cell.y - 1, 1, 1});
}

Rect place_figure_cells(Place place)
{
    if (!projection_is_for_images(place.projection))
        return cells_of_footprint(place_footprint(place));
    Point pixel = place_pixel(place);
    int reach = place.projection.pitch * 3 / 4;
    return rect_in_cells((Rect){pixel.x - reach, pixel.y - reach, 2 * reach, 2 * reach},
                         place.projection.cell);
}

Rect projection_tiles(Projection projection, Rect area, const Grid *maze)
{
    int pitch = projection.pitch;
    Point cell = projection.cell;
    Rect near = {(area.x * cell.x - projection.origin.x) / pitch - 1,
                 (area.y * cell.y - projection.origin.y) / pitch - 1,
                 area.width * cell.x / pitch + 4, area.height * cell.y / pitch + 4};
    return rect_overlap(near, (Rect){0, 0, maze->width, maze->height});
}
