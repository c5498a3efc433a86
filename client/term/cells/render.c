#include "client/term/cells/render.h"

#include "client/term/cells/cell_art.h"

static void render_picture(CellGrid *grid, const DrawItem *item)
{
    if (item->kind == DRAW_MAZE)
        terrain_draw(grid, item->place.projection, &item->maze);
    else if (item->kind == DRAW_PROP)
        terrain_draw_prop(grid, item->place, &item->prop);
    else if (item->kind == DRAW_PLAYER)
        figures_draw_player(grid, item->place, &item->player);
    else
        figures_draw_ghost(grid, item->place, &item->ghost);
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
