#include <stdlib.h>

#include "client/view/figure.h"
#include "common/util.h"

enum { SMALLEST_RADIUS = 2, SPRITE_SIZES = 3, MAX_SPRITE_SIDE = 9 };

typedef const char *const Bitmap[MAX_SPRITE_SIDE];

/* '#' is body, and '1' and '2' are body in every other stride. 'e' is the white of an eye; 'l',
 * 'r', 'u' and 'p' are too, but hold the pupil when it looks left, right, up, or anywhere but
 * up. 'b' is white that a frown covers. 'm' is a mouth that opens in a chase, and with 'z' a
 * zigzag when hunted. */
// clang-format off
static Bitmap ghost_bitmaps[SPRITE_SIZES] = {
    {" ### ",
     "#u#u#",
     "#p#p#",
     "#zmz#",
     "12#21"},
    {"  ###  ",
     " ##### ",
     "#ub#bu#",
     "#lr#lr#",
     "#######",
     "#zmmmz#",
     "#12#21#"},
    {"   ###   ",
     " ####### ",
     " #ub#bu# ",
     "##ee#ee##",
     "##lr#lr##",
     "#########",
     "#z#mmm#z#",
     "##z###z##",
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

enum { CLEAR = -1 };

int sprite_radius(int scale)
{
    return scale >= 6 ? 4 : scale >= 4 ? 3 : SMALLEST_RADIUS;
}

/* `inks` gives each character's ink, or CLEAR. */
static void stamp(Canvas *canvas, Point at, int scale, Bitmap *bitmaps, const int inks[128])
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

static void assign(int inks[128], const char *codes, int ink)
{
    for (; *codes; codes++)
        inks[(int)*codes] = ink;
}

/* A cell of text on a sprite, `dx` and `dy` pixels from its middle. */
static void badge(Canvas *canvas, Point at, int dx, int dy, int32_t glyph, int paper)
{
    if (at.y + dy >= 0)
        canvas_put(canvas, (Point){at.x + dx, (at.y + dy) / 2}, glyph, style_on(INK_DARK, paper));
}

static void colour_hunted(int inks[128], const GhostPose *pose, bool colour)
{
    int face = pose->flash ? INK_ALERT : INK_DOT;
    if (colour) {
        assign(inks, "#12ueb", pose->flash ? INK_BRIGHT : INK_HUNTED);
        assign(inks, "lrpmz", face);
    } else { /* hollow but for its face, and solid when it flashes */
        assign(inks, "#", pose->flash ? INK_BRIGHT : CLEAR);
        assign(inks, "12lrpmz", INK_BRIGHT);
        assign(inks, "ueb", CLEAR);
    }
}

void sprite_ghost(Canvas *canvas, Point at, int scale, const GhostPose *pose)
{
    static const char *const pupils[DIRECTION_COUNT] = {"u", "rp", "lrp", "lp"};
    bool eyes_only = pose->state == WIRE_RETURNING;
    bool colour = canvas->look.colour;
    int body = eyes_only ? CLEAR : INK_GHOST + pose->character;
    int inks[128];
    assign(inks, "#12mz", body);
    assign(inks, "eulrpb", colour || eyes_only ? INK_BRIGHT : INK_DARK);
    assign(inks, pupils[pose->dir], colour ? INK_PUPIL : INK_DARK);
    if (pose->state == WIRE_CHASE) {
        assign(inks, "b", body);
        assign(inks, "m", INK_DARK);
    } else if (pose->state == WIRE_HUNTED) {
        colour_hunted(inks, pose, colour);
    }
    assign(inks, pose->stride ? "1" : "2", CLEAR);
    stamp(canvas, at, scale, ghost_bitmaps, inks);
    if (!eyes_only && pose->state != WIRE_HUNTED) {
        const GhostLikeness *likeness = &ghost_likenesses[pose->character];
        badge(canvas, at, 0, 1 - sprite_radius(scale),
              pose->state == WIRE_CHASE ? likeness->fierce_face : likeness->calm_face, body);
    }
}

void sprite_fruit(Canvas *canvas, Point at, int scale)
{
    int inks[128] = {['#'] = INK_ALERT, ['s'] = INK_GOOD, ['e'] = INK_BRIGHT};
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
    if (pose->mouth != MOUTH_SHUT && aside * (pose->mouth == MOUTH_OPEN ? 1 : 3) <= ahead)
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
    int back = -(radius + 1) / 2;
    if (pose->state == WIRE_AWAY)
        badge(canvas, at, 0, 0, 'z', pose->ink);
    else if (pose->number > 0 && pose->state != WIRE_DOWN)
        badge(canvas, at, back * direction_dx(pose->dir), back * direction_dy(pose->dir),
              '0' + pose->number, pose->ink);
}
