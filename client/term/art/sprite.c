#include "client/term/art/sprite.h"

#include <math.h>
#include <string.h>

#include "client/term/art/art.h"
#include "client/term/device/palette.h"
#include "common/base/alloc.h"

enum { SAMPLES_ACROSS = 4, SAMPLES = SAMPLES_ACROSS * SAMPLES_ACROSS };

/* `x` and `y` are in pixels. With an odd pitch, a tile's middle is the middle of a pixel. */
static Paint sample(SpriteKey key, double x, double y)
{
    static Paint (*const arts[])(SpriteKey, Spot) = {[SPRITE_PLAYER] = art_player,
                                                     [SPRITE_GHOST] = art_ghost,
                                                     [SPRITE_PROP] = art_prop,
                                                     [SPRITE_WALL] = art_wall};
    double middle = key.pitch % 2 * 0.5;
    Paint paint = arts[key.kind](key, (Spot){(x - middle) / key.pitch, (y - middle) / key.pitch});
    bool left_out = key.variant & SPRITE_FEW_COLOURS && paint.opacity < OPAQUE;
    return left_out ? (Paint){0} : paint;
}

static bool paints_equal(Paint a, Paint b)
{
    return a.ink == b.ink && a.opacity == b.opacity && a.shade == b.shade;
}

static Pixel blend(const Paint *paints, int count, bool dimmed)
{
    int sums[3] = {0}, opacity = 0;
    for (int i = 0; i < count; i++) {
        if (paints[i].opacity == 0)
            continue;
        int rgb = palette_rgb(dimmed && paints[i].ink != INK_DARK ? INK_SHADOW : paints[i].ink);
        int weight = paints[i].opacity * (OPAQUE - paints[i].shade) / OPAQUE;
        for (int part = 0; part < 3; part++)
            sums[part] += (rgb >> (16 - 8 * part) & 0xff) * weight;
        opacity += paints[i].opacity;
    }
    if (opacity == 0)
        return (Pixel){0};
    return (Pixel){(uint8_t)(sums[0] / opacity), (uint8_t)(sums[1] / opacity),
                   (uint8_t)(sums[2] / opacity), (uint8_t)(opacity / count)};
}

/* Leaves the commonest paint first, and second either it again or a close runner-up. */
static void keep_two(Paint paints[SAMPLES])
{
    Paint kept[2] = {paints[0], paints[0]};
    int most[2] = {0, SAMPLES / 4};
    for (int place = 0; place < 2; place++) {
        for (int i = 0; i < SAMPLES; i++) {
            int count = 0;
            for (int other = 0; other < SAMPLES; other++)
                count += paints_equal(paints[i], paints[other]);
            if (count > most[place] && !(place == 1 && paints_equal(paints[i], kept[0]))) {
                most[place] = count;
                kept[place] = kept[1] = paints[i];
            }
        }
    }
    memcpy(paints, kept, sizeof kept);
}

/* Most pixels lie on no edge, which four samples are enough to see. */
static Pixel paint_pixel(SpriteKey key, int x, int y)
{
    bool dimmed = key.variant & SPRITE_DIMMED;
    Paint paints[SAMPLES];
    bool plain = true, glowing = true;
    for (int i = 0; i < 4; i++) {
        paints[i] = sample(key, x + (i & 1 ? 0.875 : 0.125), y + (i & 2 ? 0.875 : 0.125));
        plain &= paints_equal(paints[i], paints[0]);
        glowing &= paints[i].opacity < OPAQUE;
    }
    if (plain || glowing)
        return blend(paints, plain ? 1 : 4, dimmed);
    for (int row = 0; row < SAMPLES_ACROSS; row++)
        for (int column = 0; column < SAMPLES_ACROSS; column++)
            paints[row * SAMPLES_ACROSS + column] =
                sample(key, x + (column + 0.5) / SAMPLES_ACROSS, y + (row + 0.5) / SAMPLES_ACROSS);
    if (!(key.variant & SPRITE_FEW_COLOURS))
        return blend(paints, SAMPLES, dimmed);
    keep_two(paints);
    return blend(paints, 2, dimmed);
}

/* The side, in pixels, of a square that holds the whole sprite. */
static int side_of(SpriteKey key)
{
    if (key.kind == SPRITE_WALL)
        return key.pitch;
    bool bare_figure =
        key.kind == SPRITE_GHOST || (key.kind == SPRITE_PLAYER && key.state != POSE_SAFE);
    return 2 * (int)ceil(bare_figure ? FIGURE_RADIUS * key.pitch + 1 : ART_REACH * key.pitch);
}

Sprite *sprite_paint(SpriteKey key)
{
    int side = side_of(key);
    Sprite *sprite = alloc_zeroed(1, sizeof(Sprite) + sizeof(Pixel) * side * side);
    Rect box = {0};
    for (int i = 0; i < side * side; i++) {
        Point at = {i % side, i / side};
        sprite->pixels[i] = paint_pixel(key, at.x - side / 2, at.y - side / 2);
        if (sprite->pixels[i].alpha > 0)
            box = rect_around(box, (Rect){at.x, at.y, 1, 1});
    }
    /* The painted pixels move to the front, and the rest is given back. */
    for (int i = 0; i < box.width * box.height; i++)
        sprite->pixels[i] = sprite->pixels[(box.y + i / box.width) * side + box.x + i % box.width];
    sprite->box = (Rect){box.x - side / 2, box.y - side / 2, box.width, box.height};
    return alloc_resize(sprite, sizeof(Sprite) + sizeof(Pixel) * box.width * box.height);
}
