/* The host's invites, one of each kind. They take whole rows and have no frame, so that selecting
 * one with the mouse takes the command and nothing else. */
#pragma once

#include "client/model/address/invites.h"
#include "client/view/draw/canvas.h"

/* `marked` is the index of the invite that a key copies. */
int invite_band_rows(const Invites *invites, int marked, int canvas_columns);
/* It clears the whole rows of `area`, and leaves its columns only for an invite that needs more. */
void invite_band_draw(Canvas *canvas, Rect area, const Invites *invites, int marked);
