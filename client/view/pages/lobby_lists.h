/* The lists from which the leader chooses a mode, a stage or a maze. */
#pragma once

#include "client/model/play/lobby.h"
#include "client/view/draw/canvas.h"

/* These two are boxes over the room. */
void lobby_lists_draw_modes(Canvas *canvas, const Lobby *lobby, const Welcome *welcome);
void lobby_lists_draw_stages(Canvas *canvas, const Lobby *lobby);
/* This one takes the room's place, with its preview where the room's maze would be. */
void lobby_lists_draw_mazes(Canvas *canvas, Rect area, const MazeList *list,
                            const Welcome *welcome);
