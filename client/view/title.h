/* The screens of the menu, under the game's logo. */
#pragma once

#include "client/model/menu.h"
#include "client/view/canvas.h"

void title_draw(Canvas *canvas, const Menu *menu);
