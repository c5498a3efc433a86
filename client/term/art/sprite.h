/* The art for one sprite key, sampled into an image. */
#pragma once

#include "client/term/art/sprite_key.h"

typedef struct {
    uint8_t red, green, blue, alpha; /* the colour is not multiplied by the alpha */
} Pixel;

typedef struct {
    Rect box; /* from the pixel at the thing's middle, and trimmed to what is painted */
    int id;   /* by which the terminal knows it, or 0 */
    Pixel pixels[];
} Sprite;

/* These are flags for a sprite key's `variant`. */
enum {
    SPRITE_FEW_COLOURS = 1, /* it has no glow, and one step between two colours at an edge */
    SPRITE_DIMMED = 2,
};

/* The caller frees it. */
Sprite *sprite_paint(SpriteKey key);

/* `at` is measured like the box, and must lie in it. */
static inline Pixel sprite_pixel(const Sprite *sprite, Point at)
{
    return sprite->pixels[(at.y - sprite->box.y) * sprite->box.width + at.x - sprite->box.x];
}
