#include "client/view/arena/viewport.h"

#include "common/base/array.h"
#include "common/base/numbers.h"

/* Below this size even a small maze stays at TEXT_PITCH, so that it looks like the large ones. */
enum { ROOMY_COLUMNS = 100, ROOMY_ROWS = 30 };
enum { MAX_IMAGE_PITCH = 96, LARGE_PITCH = 12, FEW_COLUMNS = 20, FEW_ROWS = 7 };

/* Only at these pitches do corridors come out a whole number of blocks wide. */
static const int cell_pitches[] = {TEXT_PITCH, 10, 12, 16, 20, 24};

static int largest_pitch_within(const Canvas *canvas, int dots)
{
    int pitch = TEXT_PITCH;
    for (int i = 0; i < COUNT_OF(cell_pitches); i++)
        if (cell_pitches[i] <= min_int(dots, canvas->max_scale * BLOCK_PIXELS))
            pitch = cell_pitches[i];
    return pitch;
}

/* A maze that fits only with tiles of less than two thirds of a row scrolls, at a row a tile. */
static int choose_pitch(const Canvas *canvas, Point cell, int fitting)
{
    if (canvas_has_images(canvas))
        return min_int(3 * fitting < 2 * cell.y ? cell.y : fitting, MAX_IMAGE_PITCH);
    bool roomy = canvas->width >= ROOMY_COLUMNS && canvas->height >= ROOMY_ROWS;
    return roomy ? largest_pitch_within(canvas, fitting) : TEXT_PITCH;
}

/* Figures that are already large are worth no larger window. `spare` is how much of the canvas is
 * not for the maze. */
static Point size_for_larger(const Canvas *canvas, const Grid *maze, int pitch, Point spare)
{
    int larger = pitch;
    for (int dots = pitch; larger == pitch && dots <= MAX_SCALE * BLOCK_PIXELS; dots++)
        larger = largest_pitch_within(canvas, dots);
    Point size = {max_int((maze->width * larger - 1) / CELL_WIDTH + 1 + spare.x, ROOMY_COLUMNS),
                  max_int((maze->height * larger - 1) / CELL_HEIGHT + 1 + spare.y, ROOMY_ROWS)};
    if (canvas_has_images(canvas) || pitch >= LARGE_PITCH || larger == pitch ||
        size.x > canvas->width + FEW_COLUMNS || size.y > canvas->height + FEW_ROWS)
        return (Point){0, 0};
    return (Point){max_int(size.x, canvas->width), max_int(size.y, canvas->height)};
}

Viewport viewport_fit(const Canvas *canvas, const Grid *maze, int unit, int columns, int rows)
{
    Point cell = canvas_has_images(canvas) ? canvas->cell_pixels : (Point){CELL_WIDTH, CELL_HEIGHT};
    int fitting = min_int(columns * cell.x / maze->width, rows * cell.y / maze->height);
    int pitch = choose_pitch(canvas, cell, fitting);
    /* An actor on the outermost tile reaches nearly a whole tile past its centre. */
    Rect window = {.width = min_int(((maze->width + 1) * pitch - 1) / cell.x, columns),
                   .height = min_int((maze->height * pitch + cell.y - 1) / cell.y, rows)};
    if (maze->width * pitch > columns * cell.x) /* the maze's cut edge would touch the panel */
        window.width--;
    return (Viewport){.window = window,
                      .projection = {.pitch = pitch, .unit = unit, .cell = cell},
                      .scrolls = pitch > fitting,
                      .larger_at =
                          size_for_larger(canvas, maze, pitch,
                                          (Point){canvas->width - columns, canvas->height - rows})};
}

/* Every scroll redraws the screen, so it moves only when the focus leaves the middle. Images cost
 * so much more to redraw that they jump to put the focus back in the centre. */
static int follow(int corner, int focus, int shown, int total, bool jumps)
{
    int margin = shown / (jumps ? 4 : 3);
    int nearest = clamp_int(corner, focus + margin + 1 - shown, focus - margin);
    if (jumps && nearest != corner)
        nearest = focus - shown / 2;
    return clamp_int(nearest, 0, max_int(total - shown, 0));
}

/* Where the first of `total` tiles has its centre in a window of `dots`. */
static int aim_images(int *corner, int focus, int dots, int total, int pitch)
{
    *corner = follow(*corner, focus, dots / pitch, total, true);
    return max_int(dots - total * pitch, 0) / 2 + pitch / 2 - *corner * pitch;
}

/* Puts the first tile's centre in the middle of a block, so that walls and figures fall on whole
 * ones. */
static int aim_blocks(int dots, int total, int pitch)
{
    return (dots - (total - 1) * pitch - 1) / 2 / BLOCK_PIXELS * BLOCK_PIXELS + BLOCK_PIXELS / 2;
}

void viewport_aim(Viewport *viewport, Rect area, const Grid *maze, Camera *camera, Point focus)
{
    Rect window = rect_centred(area, viewport->window.width, viewport->window.height);
    Point cell = viewport->projection.cell;
    Point dots = {window.width * cell.x, window.height * cell.y};
    int pitch = viewport->projection.pitch;
    Point *corner = &camera->corner;
    Point origin;
    if (projection_is_for_images(viewport->projection)) {
        origin = (Point){aim_images(&corner->x, focus.x, dots.x, maze->width, pitch),
                         aim_images(&corner->y, focus.y, dots.y, maze->height, pitch)};
    } else if (pitch > TEXT_PITCH) {
        origin = (Point){aim_blocks(dots.x, maze->width, pitch),
                         aim_blocks(dots.y, maze->height, pitch)};
    } else {
        *corner = (Point){follow(corner->x, focus.x, (window.width - 1) / 2, maze->width, false),
                          follow(corner->y, focus.y, window.height, maze->height, false)};
        origin = (Point){cell.x + cell.x / 2 - corner->x * pitch, cell.y / 2 - corner->y * pitch};
    }
    viewport->window = window;
    viewport->projection.origin =
        (Point){window.x * cell.x + origin.x, window.y * cell.y + origin.y};
}
