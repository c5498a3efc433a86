#include "client/term/cells/render.h"

#include "client/term/cells/block_figure.h"
#include "client/term/cells/figure.h"
#include "client/term/cells/terrain.h"

/* Without colour, small figures would be hard to tell apart by their outlines. */
static bool is_mosaic(const CellGrid *grid, Place place)
{
    int least_pitch = grid->display.colour ? TEXT_PITCH : TEXT_PITCH + 1;
    return display_has_blocks(grid->display) && place.projection.pitch >= least_pitch;
}

static void render_picture(CellGrid *grid, const DrawItem *item)
{
    Place place = item->place;
    bool mosaic = is_mosaic(grid, place);
    if (item->kind == DRAW_MAZE)
        terrain_draw(grid, place.projection, &item->maze);
    else if (item->kind == DRAW_PROP)
        terrain_draw_prop(grid, place, &item->prop);
    else if (item->kind == DRAW_PLAYER && mosaic)
        block_figure_draw_player(grid, place, &item->player);
    else if (item->kind == DRAW_PLAYER)
        figure_draw_player(grid, place_cell(place), &item->player);
    else if (mosaic)
        block_figure_draw_ghost(grid, place, &item->ghost);
    else
        figure_draw_ghost(grid, place_cell(place), &item->ghost);
}

static void render_item(const Canvas *canvas, const DrawItem *item, CellGrid *grid)
{
    switch (item->kind) {
    case DRAW_FILL:
        cells_fill(grid, item->fill.area, item->fill.glyph, item->fill.style);
        break;
    case DRAW_TEXT:
        cells_text(grid, item->text.at, canvas->texts.bytes + item->text.offset, item->text.style);
        break;
    case DRAW_HALF_BLOCK:
        cells_half_block(grid, item->half_block.at, item->half_block.ink);
        break;
    case DRAW_DIM:
        cells_dim(grid);
        break;
    default:
        if (!canvas_has_images(canvas))
            render_picture(grid, item);
    }
}

void render_cells(const Canvas *canvas, CellGrid *grid)
{
    cells_begin(grid, canvas->width, canvas->height);
    for (int i = 0; i < canvas->item_count; i++) {
        grid->clip = canvas->items[i].clip;
        grid->item = i;
        grid->picturing = canvas->items[i].kind >= DRAW_MAZE;
        render_item(canvas, &canvas->items[i], grid);
    }
    cells_finish(grid);
}
