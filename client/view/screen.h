/* The whole screen of a live game or a replay, drawn on a begun canvas of any size. */
#pragma once

#include "client/model/controls.h"
#include "client/model/replay.h"
#include "client/view/viewport.h"

void screen_draw_game(Canvas *canvas, Camera *camera, const Client *client,
                      const Controls *controls);
void screen_draw_replay(Canvas *canvas, Camera *camera, const Replay *replay);
