/* The screens of the menu, under the game's logo. */
#pragma once

#include "client/model/menus/menu.h"
#include "client/view/draw/canvas.h"

void title_draw(Canvas *canvas, const Menu *menu);
