/* Figures of 5 to 9 pixels a side. */
#include <stdlib.h>

#include "client/term/art.h"
#include "client/term/terrain.h"
#include "common/base/array.h"

enum { SMALLEST_RADIUS = 2, SPRITE_SIZES = 3, MAX_SPRITE_SIDE = 9 };

typedef const char *const Bitmap[MAX_SPRITE_SIDE];

/* '#' is body, and '1' and '2' are body in every other stride. 'e' is the white of an eye; 'l',
 * 'r', 'u' and 'p' are too, but hold the pupil when it looks left, right, up, or anywhere but
 * up. 'b' is like 'u', until a frown covers it. */
// clang-format off
static Bitmap ghost_bitmaps[SPRITE_SIZES] = {
    {" ### ",
     "#u#u#",
     "#p#p#",
     "#####",
     "12121"},
    {"  ###  ",
     " ##### ",
     "#ub#bu#",
     "#lr#lr#",
     "#######",
     "#######",
     "#12#21#"},
    {"   ###   ",
     " ####### ",
     " #ub#bu# ",
     "##ee#ee##",
     "##lr#lr##",
     "#########",
     "#########",
     "#########",
     "#12#1#21#"},
};

/* 'f' is the face, and 'o' is body that is left hollow where there is no colour. */
static Bitmap hunted_bitmaps[SPRITE_SIZES] = {
    {" ### ",
     "#fof#",
     "#ooo#",
     "#fff#",
     "12121"},
    {"  ###  ",
     " #ooo# ",
     "#ofofo#",
     "#ooooo#",
     "#ofofo#",
     "#fofof#",
     "#12#21#"},
    {"   ###   ",
     " ##ooo## ",
     " #ooooo# ",
     "#oofofoo#",
     "#ooooooo#",
     "#ofofofo#",
     "#fofofof#",
     "#ooooooo#",
     "#12#1#21#"},
};

/* '#' is fruit, 's' is stalk and 'e' is a glint. */
static Bitmap fruit_bitmaps[SPRITE_SIZES] = {
    {"   ss",
     "  ss ",
     " s s ",
     "## ##",
     "## ##"},
    {"    sss",
     "   ss  ",
     "  s s  ",
     " ## s  ",
     "#e# ## ",
     " # #e##",
     "    ## "},
    {"      sss",
     "    sss  ",
     "   s  s  ",
     " ##   s  ",
     "#e## s   ",
     "#### ##  ",
     " ## #e## ",
     "    #### ",
     "     ##  "},
};
// clang-format on

enum { CLEAR = -1, CODE_COUNT = 128 };

/* `inks` gives each character's ink, or CLEAR. */
static void stamp(CellGrid *grid, Point at, int radius, Bitmap *bitmaps, const int inks[CODE_COUNT])
{
    for (int y = -radius; y <= radius; y++) {
        for (int x = -radius; x <= radius; x++) {
            char code = bitmaps[radius - SMALLEST_RADIUS][y + radius][x + radius];
            if (code != ' ' && inks[(int)code] != CLEAR)
                cells_pixel(grid, (Point){at.x + x, at.y + y}, inks[(int)code]);
        }
    }
}

static void assign(int inks[CODE_COUNT], const char *codes, int ink)
{
    for (; *codes; codes++)
        inks[(int)*codes] = ink;
}

/* Puts a character in the cell that holds the pixel `at`. */
static void badge(CellGrid *grid, Point at, int32_t glyph, Style style)
{
    if (at.y >= 0)
        cells_put(grid, (Point){at.x, at.y / 2}, glyph, style);
}

static void draw_hunted(CellGrid *grid, Point at, int radius, const GhostPose *pose)
{
    int inks[CODE_COUNT];
    assign(inks, "#12o", pose->flash ? INK_BRIGHT : INK_HUNTED);
    assign(inks, "f", pose->flash ? INK_DARK : INK_DOT);
    if (!grid->display.colour && !pose->flash)
        assign(inks, "o", INK_DARK);
    assign(inks, pose->stride ? "1" : "2", CLEAR);
    stamp(grid, at, radius, hunted_bitmaps, inks);
}

static void draw_ghost(CellGrid *grid, Place place, const GhostPose *pose)
{
    Point at = place_pixel(place);
    int radius = projection_figure_radius(place.projection);
    static const char *const pupils[DIRECTION_COUNT] = {"ub", "rp", "lrp", "lp"};
    if (pose->state == POSE_HUNTED) {
        draw_hunted(grid, at, radius, pose);
        return;
    }
    bool eyes_only = pose->state == POSE_RETURNING;
    bool fierce = pose->state == POSE_CHASE;
    bool colour = grid->display.colour;
    int body = eyes_only ? CLEAR : INK_GHOST + pose->character;
    int inks[CODE_COUNT];
    assign(inks, "#12", body);
    assign(inks, "eulrpb", colour || eyes_only ? INK_BRIGHT : INK_DARK);
    assign(inks, pupils[pose->dir], colour ? INK_PUPIL : INK_DARK);
    if (fierce)
        assign(inks, "b", body);
    if (pose->state == POSE_IN_BOX) { /* asleep */
        assign(inks, "eub", body);
        assign(inks, "lrp", INK_DARK);
    }
    assign(inks, pose->stride ? "1" : "2", CLEAR);
    stamp(grid, at, radius, ghost_bitmaps, inks);
    if (!eyes_only) {
        badge(grid, (Point){at.x, at.y + radius - 1}, art_ghost_face(pose),
              (Style){fierce ? INK_BRIGHT : INK_DARK, (uint8_t)body, fierce});
    }
}

static void draw_fruit(CellGrid *grid, Place place)
{
    Point at = place_pixel(place);
    int radius = projection_figure_radius(place.projection);
    int inks[CODE_COUNT] = {['#'] = INK_ALERT, ['s'] = INK_GOOD, ['e'] = INK_BRIGHT};
    stamp(grid, at, radius, fruit_bitmaps, inks);
}

static int player_ink_at(int x, int y, int radius, const PlayerPose *pose)
{
    if (!cells_in_disc(x, y, radius))
        return CLEAR;
    bool rim = !cells_in_disc(x, y, radius - 1);
    if (pose->state == POSE_AWAY)
        return rim ? pose->ink : CLEAR;
    if (pose->state == POSE_DOWN)
        return (abs(x) == abs(y)) == pose->blink ? pose->ink : INK_DARK;
    int ahead = x * direction_dx(pose->dir) + y * direction_dy(pose->dir);
    int aside = abs(x * direction_dy(pose->dir) + y * direction_dx(pose->dir));
    static const int gapes[] = {2, 1, 0, 1}; /* in thirds of a pixel aside for each pixel ahead */
    int gape = gapes[pose_bite_frame(pose, COUNT_OF(gapes))];
    if (gape > 0 && 3 * aside <= ahead * gape)
        return CLEAR;
    return pose->state == POSE_SAFE && pose->blink && !rim ? INK_DARK : pose->ink;
}

static void draw_player(CellGrid *grid, Place place, const PlayerPose *pose)
{
    Point at = place_pixel(place);
    int radius = projection_figure_radius(place.projection);
    for (int y = -radius; y <= radius; y++) {
        for (int x = -radius; x <= radius; x++) {
            int ink = player_ink_at(x, y, radius, pose);
            if (ink != CLEAR)
                cells_pixel(grid, (Point){at.x + x, at.y + y}, ink);
        }
    }
    int back = (radius + 1) / 2;
    Point nape = {at.x - back * direction_dx(pose->dir), at.y - back * direction_dy(pose->dir)};
    Style style = {INK_DARK, (uint8_t)pose->ink, true};
    if (pose->state == POSE_AWAY)
        badge(grid, at, 'z', style);
    else if (pose->number > 0 && pose->state != POSE_DOWN)
        badge(grid, nape, '0' + pose->number, style);
}

static void draw_dot(CellGrid *grid, Place place)
{
    cells_pixel(grid, place_pixel(place), INK_DOT);
}

static void draw_cookie(CellGrid *grid, Place place)
{
    cells_disc(grid, place_pixel(place), 2, INK_DOT);
}

/* The line leaves out the tile's centre, so that a dot there stays in sight. */
static void draw_path_step(CellGrid *grid, Place place, Direction dir, int ink)
{
    cells_ray(grid, place_pixel(place), dir, place.projection.scale - 1, ink);
}

const Art sprite_art = {
    .maze = terrain_draw_in_pixels,
    .player = draw_player,
    .ghost = draw_ghost,
    .fruit = draw_fruit,
    .dot = draw_dot,
    .cookie = draw_cookie,
    .path_step = draw_path_step,
};
