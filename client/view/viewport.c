#include "client/view/viewport.h"

#include "common/base/numbers.h"

/* Below this size even a small maze stays in text, so that it looks like the large ones. */
enum { SPRITE_COLUMNS = 100, SPRITE_ROWS = 30 };

Viewport viewport_fit(const Canvas *canvas, const Grid *maze, int unit, int columns, int rows)
{
    int scale = min_int(min_int(columns / maze->width, 2 * rows / maze->height), canvas->max_scale);
    bool scrolls = scale < TEXT_SCALE;
    if (scrolls || canvas->width < SPRITE_COLUMNS || canvas->height < SPRITE_ROWS)
        scale = TEXT_SCALE;
    /* An actor on the outermost tile reaches nearly a whole tile past its centre. */
    Rect window = {.width = min_int((maze->width + 1) * scale - 1, columns),
                   .height = min_int(((maze->height + 1) * scale - 1) / 2, rows)};
    if (maze->width * scale > columns) /* the maze's cut edge would touch the panel */
        window.width--;
    return (Viewport){
        .window = window, .projection = {.scale = scale, .unit = unit}, .scrolls = scrolls};
}

/* Moves only when the focus leaves the middle third, since every scroll redraws the screen. */
static int follow(int corner, int focus, int shown, int total)
{
    int margin = shown / 3;
    corner = clamp_int(corner, focus + margin + 1 - shown, focus - margin);
    return clamp_int(corner, 0, max_int(total - shown, 0));
}

void viewport_aim(Viewport *viewport, Rect area, const Grid *maze, Camera *camera, Point focus)
{
    Rect window = rect_centred(area, viewport->window.width, viewport->window.height);
    int scale = viewport->projection.scale;
    viewport->window = window;
    if (scale > TEXT_SCALE) {
        viewport->projection.origin =
            (Point){window.x + (window.width - 1 - (maze->width - 1) * scale) / 2,
                    2 * window.y + (2 * window.height - 1 - (maze->height - 1) * scale) / 2};
        return;
    }
    camera->corner = (Point){follow(camera->corner.x, focus.x, (window.width - 1) / 2, maze->width),
                             follow(camera->corner.y, focus.y, window.height, maze->height)};
    viewport->projection.origin =
        (Point){window.x + 1 - 2 * camera->corner.x, 2 * (window.y - camera->corner.y)};
}
