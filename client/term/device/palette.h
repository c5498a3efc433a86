/* The shade of each ink. With colour the game paints its own black background, so that it looks
 * the same on a light theme as on a dark one. */
#pragma once

#include "client/view/draw/style.h"

/* Chooses between the arcade's shades and those that colour-blind players can tell apart. */
void palette_choose(bool colour_blind);
/* In xterm's table of 256. */
int palette_index(int ink);
/* As 0xRRGGBB, for images. */
int palette_rgb(int ink);

/* Once ncurses has started, on a terminal that has colours. */
void palette_start(void);
/* Whether the terminal has that table. */
bool palette_is_indexed(void);
/* The ncurses colour pair. */
int palette_pair(Style style);
bool palette_bold_would_fade(Style style);
