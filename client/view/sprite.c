#include <stdlib.h>

#include "client/view/figure.h"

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

int sprite_radius(int scale)
{
    return scale >= 6 ? 4 : scale >= 4 ? 3 : SMALLEST_RADIUS;
}

/* `inks` gives each character's ink, or CLEAR. */
static void stamp(Canvas *canvas, Point at, int scale, Bitmap *bitmaps, const int inks[CODE_COUNT])
{
    int radius = sprite_radius(scale);
    for (int y = -radius; y <= radius; y++) {
        for (int x = -radius; x <= radius; x++) {
            char code = bitmaps[radius - SMALLEST_RADIUS][y + radius][x + radius];
            if (code != ' ' && inks[(int)code] != CLEAR)
                canvas_pixel(canvas, (Point){at.x + x, at.y + y}, inks[(int)code]);
        }
    }
}

static void assign(int inks[CODE_COUNT], const char *codes, int ink)
{
    for (; *codes; codes++)
        inks[(int)*codes] = ink;
}

/* Text in the cell that holds the pixel `at`. */
static void badge(Canvas *canvas, Point at, int32_t glyph, Style style)
{
    if (at.y >= 0)
        canvas_put(canvas, (Point){at.x, at.y / 2}, glyph, style);
}

static void draw_hunted(Canvas *canvas, Point at, int scale, const GhostPose *pose)
{
    int inks[CODE_COUNT];
    assign(inks, "#12o", pose->flash ? INK_BRIGHT : INK_HUNTED);
    assign(inks, "f", pose->flash ? INK_DARK : INK_DOT);
    if (!canvas->look.colour && !pose->flash)
        assign(inks, "o", INK_DARK);
    assign(inks, pose->stride ? "1" : "2", CLEAR);
    stamp(canvas, at, scale, hunted_bitmaps, inks);
}

void sprite_ghost(Canvas *canvas, Point at, int scale, const GhostPose *pose)
{
    static const char *const pupils[DIRECTION_COUNT] = {"ub", "rp", "lrp", "lp"};
    if (pose->state == WIRE_HUNTED) {
        draw_hunted(canvas, at, scale, pose);
        return;
    }
    bool eyes_only = pose->state == WIRE_RETURNING;
    bool fierce = pose->state == WIRE_CHASE;
    bool colour = canvas->look.colour;
    int body = eyes_only ? CLEAR : INK_GHOST + pose->character;
    int inks[CODE_COUNT];
    assign(inks, "#12", body);
    assign(inks, "eulrpb", colour || eyes_only ? INK_BRIGHT : INK_DARK);
    assign(inks, pupils[pose->dir], colour ? INK_PUPIL : INK_DARK);
    if (fierce)
        assign(inks, "b", body);
    if (pose->state == WIRE_IN_BOX) { /* asleep */
        assign(inks, "eub", body);
        assign(inks, "lrp", INK_DARK);
    }
    assign(inks, pose->stride ? "1" : "2", CLEAR);
    stamp(canvas, at, scale, ghost_bitmaps, inks);
    if (!eyes_only) {
        const GhostLikeness *likeness = &ghost_likenesses[pose->character];
        badge(canvas, (Point){at.x, at.y + sprite_radius(scale) - 1},
              fierce ? likeness->fierce_face : likeness->calm_face,
              (Style){fierce ? INK_BRIGHT : INK_DARK, (uint8_t)body, fierce});
    }
}

void sprite_fruit(Canvas *canvas, Point at, int scale)
{
    int inks[CODE_COUNT] = {['#'] = INK_ALERT, ['s'] = INK_GOOD, ['e'] = INK_BRIGHT};
    stamp(canvas, at, scale, fruit_bitmaps, inks);
}

static bool in_disc(int x, int y, int radius)
{
    return x * x + y * y < radius * radius + radius;
}

void sprite_disc(Canvas *canvas, Point at, int radius, int ink)
{
    for (int y = -radius; y <= radius; y++)
        for (int x = -radius; x <= radius; x++)
            if (in_disc(x, y, radius))
                canvas_pixel(canvas, (Point){at.x + x, at.y + y}, ink);
}

static int player_ink_at(int x, int y, int radius, const PlayerPose *pose)
{
    if (!in_disc(x, y, radius))
        return CLEAR;
    bool rim = !in_disc(x, y, radius - 1);
    if (pose->state == WIRE_AWAY)
        return rim ? pose->ink : CLEAR;
    if (pose->state == WIRE_DOWN)
        return (abs(x) == abs(y)) == pose->blink ? pose->ink : INK_DARK;
    int ahead = x * direction_dx(pose->dir) + y * direction_dy(pose->dir);
    int aside = abs(x * direction_dy(pose->dir) + y * direction_dx(pose->dir));
    if (pose->mouth != MOUTH_SHUT && 3 * aside <= ahead * (pose->mouth == MOUTH_OPEN ? 2 : 1))
        return CLEAR;
    return pose->state == WIRE_SAFE && pose->blink && !rim ? INK_DARK : pose->ink;
}

void sprite_player(Canvas *canvas, Point at, int scale, const PlayerPose *pose)
{
    int radius = sprite_radius(scale);
    for (int y = -radius; y <= radius; y++) {
        for (int x = -radius; x <= radius; x++) {
            int ink = player_ink_at(x, y, radius, pose);
            if (ink != CLEAR)
                canvas_pixel(canvas, (Point){at.x + x, at.y + y}, ink);
        }
    }
    int back = (radius + 1) / 2;
    Point nape = {at.x - back * direction_dx(pose->dir), at.y - back * direction_dy(pose->dir)};
    Style style = {INK_DARK, (uint8_t)pose->ink, true};
    if (pose->state == WIRE_AWAY)
        badge(canvas, at, 'z', style);
    else if (pose->number > 0 && pose->state != WIRE_DOWN)
        badge(canvas, nape, '0' + pose->number, style);
}
