/* The shade of each ink. With colour the game paints its own black background, so that it looks
 * the same on a light theme as on a dark one. */
#pragma once

#include "client/view/style.h"

/* Once ncurses has started, on a terminal that has colours. */
void palette_start(void);
/* The ncurses colour pair. */
int palette_pair(Style style);
bool palette_bold_would_fade(Style style);
