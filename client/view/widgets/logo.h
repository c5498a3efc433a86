/* The game's name in large letters, and a chase that runs under it. */
#pragma once

#include "client/view/draw/canvas.h"

enum { LOGO_ROWS = 4, PARADE_ROWS = 4 };

void logo_draw(Canvas *canvas, int y);
/* It runs for a while from `since_ms`, and then stands still, to cost nothing. */
void logo_draw_parade(Canvas *canvas, int y, int64_t since_ms);
