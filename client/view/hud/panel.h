/* The column beside the maze: score, team, settings or ghosts or chat, and keys. */
#pragma once

#include "client/view/arena/scene.h"

enum { PANEL_COLUMNS = 21, WIDE_PANEL_COLUMNS = 28, PANEL_ROWS = 23 };

enum { MAX_PANEL_KEY_ROWS = 3 };

/* The hints at the panel's foot. Where room is short, the first ones are left out. */
typedef struct {
    int count;
    Hint rows[MAX_PANEL_KEY_ROWS];
} PanelKeys;

/* What goes before `part` of a remark, so that no spectator can pass for a player. */
const char *panel_speaker_mark(const Remark *remark, const char *part);

/* `corner` goes beside the room's name. */
void panel_draw(Canvas *canvas, Rect area, const Scene *scene, const char *corner,
                const PanelKeys *keys);
