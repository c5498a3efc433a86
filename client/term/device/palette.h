/* The shade of each ink. With colour the game paints its own black background, so that it looks
 * the same on a light theme as on a dark one. */
#pragma once

#include "client/view/draw/style.h"

/* Chooses between the arcade's shades and those that colour-blind players can tell apart. */
void palette_choose(bool colour_blind);
/* In xterm's table of 256 colours, or else among the basic eight. */
int palette_number(int ink, bool of_256);
/* As 0xRRGGBB, for images. */
int palette_rgb(int ink);
