#include "client/view/pages/pages.h"

#include <string.h>

#include "common/base/array.h"
#include "common/base/numbers.h"

enum {
    LETTER_PITCH = 9,
    PARADE_SCALE = 4,
    PARADE_COLUMNS = 72,
    PARADE_PITCH = 9,
    PARADE_STEP_MS = 45,
    PARADE_LASTS_MS = 60000,
    TEAM_SIZE = 2,
    /* From the first player to the last ghost, with a gap between the two groups. */
    TRAIN_COLUMNS = (TEAM_SIZE + FIRST_GHOSTS) * PARADE_PITCH,
    COOKIE_COLUMN = PARADE_COLUMNS - 4,
    LEG_STEPS = COOKIE_COLUMN + PARADE_PITCH,
};

// clang-format off
static const char *const letters[2 * LOGO_ROWS] = {
    "######     ####     #####  ##    ##   ####   ######## ########  ###### ",
    "#######   ######   ####### ###  ###  ######  ######## ######## ########",
    "###  ### ###  ### #######  ######## ###  ###   ####   ###      ###     ",
    "###  ### ###  ### #####    ######## ###  ###   ####   ######   ####### ",
    "#######  ######## #####    ## ## ## ########   ####   ######    #######",
    "######   ######## #######  ##    ## ########   ####   ###           ###",
    "###      ###  ###  ####### ##    ## ###  ###   ####   ######## ########",
    "###      ###  ###   #####  ##    ## ###  ###   ####   ########  ###### ",
};
// clang-format on

static int letter_ink(int index)
{
    static const int after_pac[] = {INK_GHOST, INK_GHOST + 1, INK_GHOST + 2, INK_GHOST + 3,
                                    INK_PLAYER + 1};
    return index < 3 ? INK_PLAYER : after_pac[index - 3];
}

void logo_draw(Canvas *canvas, int y)
{
    int columns = (int)strlen(letters[0]);
    if (canvas->width < columns) {
        Pen pen = pen_in(canvas, (Rect){0, y + LOGO_ROWS / 2, canvas->width, 1});
        pen_centre(&pen, style_bold(INK_PLAYER), "P A C M A T E S");
        return;
    }
    int left = (canvas->width - columns) / 2;
    for (int row = 0; row < COUNT_OF(letters); row++)
        for (int x = 0; x < columns; x++)
            if (letters[row][x] == '#')
                canvas_half_block(canvas, (Point){left + x, 2 * y + row},
                                  letter_ink(x / LETTER_PITCH));
}

static Place place_in_parade(const Canvas *canvas, int x, int y)
{
    return place_at_half_block((Point){x, y}, min_int(PARADE_SCALE, canvas->max_scale));
}

/* Runner 0 is in front on the way to the cookie. */
static void draw_runner(Canvas *canvas, Place place, int runner, int step, bool turned)
{
    static const int bites[] = {0, BITE_STEPS / 5, BITE_STEPS / 2, BITE_STEPS * 4 / 5};
    Direction dir = turned ? DIR_LEFT : DIR_RIGHT;
    if (runner < TEAM_SIZE)
        canvas_player(canvas, place,
                      (PlayerPose){.dir = dir,
                                   .bite = bites[(step + runner) % COUNT_OF(bites)],
                                   .ink = INK_PLAYER + runner});
    else
        canvas_ghost(canvas, place,
                     (GhostPose){.state = turned ? GHOST_HUNTED : GHOST_WANDER,
                                 .dir = dir,
                                 .character = runner - TEAM_SIZE,
                                 .stride = step / 3 % 2});
}

/* The ghosts chase two players up to a cookie, and are chased all the way back. */
void logo_draw_parade(Canvas *canvas, int y, int64_t since_ms)
{
    int step = TRAIN_COLUMNS + PARADE_PITCH + 4;
    if (canvas_before(canvas, since_ms + PARADE_LASTS_MS)) {
        int64_t steps = canvas->now_ms / PARADE_STEP_MS;
        canvas_before(canvas, (steps + 1) * PARADE_STEP_MS);
        step = (int)(steps % (2 * LEG_STEPS));
    }
    bool turned = step > LEG_STEPS;
    int lead = (turned ? 2 * LEG_STEPS - step : step) - PARADE_PITCH;

    Rect lane = rect_centred((Rect){0, y, canvas->width, PARADE_ROWS}, PARADE_COLUMNS, PARADE_ROWS);
    lane.height++; /* in cells, a figure stands half a row lower */
    Rect clip = canvas_clip(canvas, lane);
    int middle = 2 * y + PARADE_ROWS;
    for (int x = COOKIE_COLUMN; x > lead && !turned; x -= PARADE_SCALE)
        canvas_prop(canvas, place_in_parade(canvas, lane.x + x, middle),
                    pose_of_food(x == COOKIE_COLUMN ? TILE_COOKIE : TILE_DOT, true));
    for (int runner = 0; runner < TEAM_SIZE + FIRST_GHOSTS; runner++) {
        int behind = (runner + (runner >= TEAM_SIZE)) * PARADE_PITCH;
        draw_runner(canvas, place_in_parade(canvas, lane.x + lead - behind, middle), runner, step,
                    turned);
    }
    canvas->clip = clip;
}
