/* The column beside the maze: score, team, settings or ghosts or chat, and keys. */
#pragma once

#include "client/view/scene.h"

enum { PANEL_COLUMNS = 21, WIDE_PANEL_COLUMNS = 28, PANEL_ROWS = 23 };

/* `keys` is a list for pen_keys that ends in NULL; the last lines stay when room is short.
 * `corner` goes beside the room's name. */
void panel_draw(Canvas *canvas, Rect area, const Scene *scene, const char *corner,
                const char *const *keys);
