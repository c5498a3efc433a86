#include "client/view/place.h"

Place place_of_tile(Projection projection, Point tile)
{
    return (Place){projection, {tile.x * projection.unit, tile.y * projection.unit}};
}

Place place_at_pixel(Point pixel, int scale)
{
    return (Place){.projection = {.origin = pixel, .scale = scale, .unit = 1}};
}

Place place_in_text(Point cell)
{
    return place_at_pixel((Point){cell.x, 2 * cell.y}, TEXT_SCALE);
}

/* Rounds to the nearest step. An actor that comes out of a tunnel is just below 0, where division
 * would round the other way, so a tile is added first and taken off after. */
static int steps_in(int position, int unit, int steps_per_tile)
{
    return ((position + unit) * steps_per_tile + unit / 2) / unit - steps_per_tile;
}

Point place_pixel(Place place)
{
    Projection on = place.projection;
    return (Point){on.origin.x + steps_in(place.position.x, on.unit, on.scale),
                   on.origin.y + steps_in(place.position.y, on.unit, on.scale)};
}

Point place_cell(Place place)
{
    Projection on = place.projection;
    Point pixel = place_pixel(place);
    if (on.scale > TEXT_SCALE)
        return (Point){pixel.x, pixel.y / 2};
    return (Point){pixel.x, on.origin.y / 2 + steps_in(place.position.y, on.unit, 1)};
}

Rect projection_tiles(Projection projection, Rect area, const Grid *maze)
{
    int scale = projection.scale;
    Rect near = {(area.x - projection.origin.x) / scale - 1,
                 (2 * area.y - projection.origin.y) / scale - 1, area.width / scale + 3,
                 2 * area.height / scale + 3};
    return rect_overlap(near, (Rect){0, 0, maze->width, maze->height});
}

int projection_figure_radius(Projection projection)
{
    return projection.scale >= 6 ? 4 : projection.scale >= 4 ? 3 : 2;
}

int projection_label_rows(Projection projection)
{
    return projection.scale == TEXT_SCALE ? 1 : projection_figure_radius(projection) / 2 + 2;
}
