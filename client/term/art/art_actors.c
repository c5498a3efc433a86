/* Players and ghosts. */
#include "client/term/art/shapes.h"
#include "common/base/array.h"

#define MOUTH_CORNER (-0.16)
#define GHOST_RADIUS 0.71

static bool on_digit(Spot at, int number)
{
    enum { POINTS = 9 };
    static const struct {
        int count;
        Spot points[POINTS];
    } digits[] = {
        {3, {{-.1, -.11}, {.03, -.21}, {.03, .21}}},
        {7,
         {{-.12, -.13},
          {-.06, -.21},
          {.06, -.21},
          {.12, -.13},
          {.1, -.03},
          {-.12, .21},
          {.13, .21}}},
        {9,
         {{-.11, -.21},
          {.11, -.21},
          {-.02, -.04},
          {.07, -.02},
          {.13, .06},
          {.12, .15},
          {.05, .21},
          {-.05, .21},
          {-.12, .17}}},
        {4, {{.07, .22}, {.07, -.21}, {-.15, .1}, {.15, .1}}},
    };
    int index = (number - 1) % COUNT_OF(digits);
    return fabs(at.x) < 0.25 && fabs(at.y) < 0.3 &&
           on_path(at, digits[index].points, digits[index].count, 0.1);
}

bool art_player_covers(SpriteKey sprite, Spot at)
{
    static const double slopes[WIDEST_GAPE + 1] = {0.1, 0.3, 0.55, 0.8};
    Spot turned = facing(at, sprite.dir);
    bool bites = sprite.state == POSE_ALIVE || sprite.state == POSE_SAFE;
    return in_disc(at, 0, 0, FIGURE_RADIUS) &&
           !(bites && fabs(turned.y) < (turned.x - MOUTH_CORNER) * slopes[sprite.frame]);
}

/* A player who is down blinks between a full face and a hollow one. */
static Paint paint_down(SpriteKey sprite, Spot at)
{
    bool face = on_cross((Spot){fabs(at.x), at.y}, 0.27, -0.15, 0.12, 0.11) ||
                (at.y > 0.2 && at.y < 0.42 && fabs(distance_to(at, 0, 0.62) - 0.35) < 0.055);
    bool rim = !in_disc(at, 0, 0, FIGURE_RADIUS - 0.12);
    return paint((sprite.blink ? !face : face || rim) ? sprite.ink : INK_DARK);
}

static Paint paint_away(SpriteKey sprite, Spot at)
{
    static const Spot letter[] = {{-.22, -.24}, {.22, -.24}, {-.22, .24}, {.22, .24}};
    bool dash = !in_disc(at, 0, 0, FIGURE_RADIUS - 0.12) &&
                zigzag(atan2(at.y, at.x) * 4 / HALF_TURN) < 0.65;
    return dash || on_path(at, letter, COUNT_OF(letter), 0.12) ? paint(sprite.ink) : NO_PAINT;
}

/* A player who can't be caught is in a bubble. */
static Paint paint_bubble(SpriteKey sprite, Spot at)
{
    double out = distance_to(at, 0, 0) - 0.9;
    if (sprite.state != POSE_SAFE || out > 0.04)
        return NO_PAINT;
    return out > -0.04 ? paint(sprite.blink ? INK_BRIGHT : INK_KEY) : glow(INK_KEY, 120, -out, 0.5);
}

Paint art_player(SpriteKey sprite, Spot at)
{
    if (!art_player_covers(sprite, at))
        return paint_bubble(sprite, at);
    if (sprite.state == POSE_DOWN)
        return paint_down(sprite, at);
    if (sprite.state == POSE_AWAY)
        return paint_away(sprite, at);
    Spot nape = {at.x + (sprite.dir == DIR_RIGHT ? 0.44 : -0.44),
                 at.y + 0.1 * direction_dy(sprite.dir)};
    bool mark = in_disc(facing(at, sprite.dir), 0, -0.44, 0.1) ||
                (sprite.number > 0 && on_digit(nape, sprite.number));
    return paint(mark ? INK_DARK : sprite.ink);
}

/* A dome over a skirt, whose waves change places at each stride. */
static bool ghost_covers(SpriteKey sprite, Spot at)
{
    if (at.y < 0)
        return in_oval(at, 0, 0, GHOST_RADIUS, FIGURE_RADIUS);
    double wave = fabs(sin(HALF_TURN * (1.5 * at.x / GHOST_RADIUS + 0.5 * sprite.frame)));
    return fabs(at.x) < GHOST_RADIUS && at.y < 0.5 + 0.25 * wave;
}

/* The eyes lean the way that it goes, and in a chase they frown. */
static Paint paint_eyes(SpriteKey sprite, Spot at)
{
    Spot look = {direction_dx(sprite.dir), direction_dy(sprite.dir)};
    Spot face = {at.x - 0.1 * look.x, at.y + 0.12 - 0.1 * look.y};
    Spot eye = {face.x - (face.x < 0 ? -0.27 : 0.27), face.y};
    bool brow = ghost_looks[sprite.state].eyes == EYES_FROWNING &&
                face.y < -0.02 - 0.55 * fabs(face.x) + 0.06 * look.y;
    if (brow || !in_oval(eye, 0, 0, 0.22, 0.28))
        return NO_PAINT;
    return paint(in_disc(eye, 0.09 * look.x, 0.02 + 0.12 * look.y, 0.13) ? INK_PUPIL : INK_BRIGHT);
}

static Paint paint_face(SpriteKey sprite, Spot at)
{
    Spot half = {fabs(at.x), at.y};
    const GhostLook *look = &ghost_looks[sprite.state];
    switch (look->eyes) {
    case EYES_AFRAID: {
        bool mouth = half.x < 0.5 && fabs(at.y - 0.18 - 0.14 * zigzag(at.x * 3)) < 0.065;
        bool eye = in_disc(half, 0.24, -0.2, 0.12);
        return mouth || eye ? paint(look->face_ink) : NO_PAINT;
    }
    case EYES_DROWSY:
        if (at.y < -0.12 || !in_oval(half, 0.27, -0.12, 0.22, 0.26))
            return NO_PAINT;
        return paint(in_disc(half, 0.27, -0.1, 0.12) ? INK_PUPIL : INK_BRIGHT);
    case EYES_CROSSED:
        return on_cross(half, 0.27, -0.16, 0.12, 0.11) || in_oval(at, 0, 0.27, 0.15, 0.1)
                   ? paint(INK_DARK)
                   : NO_PAINT;
    default:
        return paint_eyes(sprite, at);
    }
}

Paint art_ghost(SpriteKey sprite, Spot at)
{
    if (!ghost_covers(sprite, at))
        return NO_PAINT;
    Paint face = paint_face(sprite, at);
    return face.opacity || sprite.ink == NO_BODY ? face : paint(sprite.ink);
}
