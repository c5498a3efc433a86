/* The game's art, as functions from a point to its colour, so that it can be drawn at any size.
 * Lengths are in tiles, from the middle of the thing; y points down. */
#pragma once

#include "client/term/art/sprite_key.h"

enum { OPAQUE = 255 };

typedef struct {
    uint8_t ink;
    uint8_t opacity; /* less than OPAQUE only in a glow, which may be left out */
    uint8_t shade;   /* how much darker than the ink it is, of 255 */
} Paint;

typedef struct {
    double x, y;
} Spot;

/* This is a player's radius. Walls leave it a little room on each side. */
#define FIGURE_RADIUS 0.75
/* Nothing reaches further along either axis, and a wall keeps to its tile. */
#define ART_REACH 1.0

Paint art_player(SpriteKey sprite, Spot at);
Paint art_ghost(SpriteKey sprite, Spot at);
/* Whether the spot is within a player's outline. Figures in cells get their faces separately. */
bool art_player_covers(SpriteKey sprite, Spot at);
Paint art_prop(SpriteKey sprite, Spot at);
Paint art_wall(SpriteKey sprite, Spot at);
