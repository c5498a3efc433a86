#include "client/term/render.h"

#include "client/term/art.h"

static void render_item(const Canvas *canvas, const DrawItem *item, CellGrid *grid)
{
    const Art *art = item->place.projection.scale > TEXT_SCALE ? &sprite_art : &figure_art;
    switch (item->kind) {
    case DRAW_FILL:
        cells_fill(grid, item->fill.area, item->fill.glyph, item->fill.style);
        break;
    case DRAW_TEXT:
        cells_text(grid, item->text.at, canvas->texts.bytes + item->text.offset, item->text.style);
        break;
    case DRAW_PIXEL:
        cells_pixel(grid, item->pixel.at, item->pixel.ink);
        break;
    case DRAW_DIM:
        cells_dim(grid);
        break;
    case DRAW_MAZE:
        art->maze(grid, item->place.projection, &item->maze);
        break;
    case DRAW_PLAYER:
        art->player(grid, item->place, &item->player);
        break;
    case DRAW_GHOST:
        art->ghost(grid, item->place, &item->ghost);
        break;
    case DRAW_FRUIT:
        art->fruit(grid, item->place);
        break;
    case DRAW_DOT:
        art->dot(grid, item->place);
        break;
    case DRAW_COOKIE:
        art->cookie(grid, item->place);
        break;
    case DRAW_PATH_STEP:
        art->path_step(grid, item->place, item->path_step.dir, item->path_step.ink);
        break;
    }
}

void render_cells(const Canvas *canvas, CellGrid *grid)
{
    cells_begin(grid, canvas->width, canvas->height);
    for (int i = 0; i < canvas->item_count; i++) {
        grid->clip = canvas->items[i].clip;
        render_item(canvas, &canvas->items[i], grid);
    }
    cells_finish(grid);
}
