/* Draws the Settings screen. */
#pragma once

#include "client/model/menus/settings_page.h"
#include "client/view/draw/canvas.h"

void settings_list_draw(Canvas *canvas, const SettingsPage *page);
