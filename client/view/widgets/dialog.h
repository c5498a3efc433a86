/* Boxes that cover any screen: help, the question before quitting, and "too small". */
#pragma once

#include "client/input/keymap.h"
#include "client/view/draw/canvas.h"
#include "common/terms/modes.h"

enum { MIN_COLUMNS = 60, MIN_ROWS = 18 };

/* The rules of that mode, and the keys of that context. */
void dialog_draw_help(Canvas *canvas, KeyContext context, ModeId mode);
/* `warning` may be NULL. */
void dialog_draw_quit(Canvas *canvas, const char *question, const char *warning, bool offers_rooms);
/* If the canvas is too small for any screen, says so and returns true. */
bool dialog_draw_too_small(Canvas *canvas);
