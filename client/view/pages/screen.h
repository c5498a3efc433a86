/* The whole screen of a live game or a replay, drawn on a begun canvas of any size. */
#pragma once

#include "client/model/play/controls.h"
#include "client/model/play/replay.h"
#include "client/view/arena/viewport.h"

void screen_draw_game(Canvas *canvas, Camera *camera, const Client *client,
                      const Controls *controls);
void screen_draw_replay(Canvas *canvas, Camera *camera, const Replay *replay);
