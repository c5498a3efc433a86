/* Draws the Settings screen. */
#pragma once

#include "client/model/settings_page.h"
#include "client/view/canvas.h"

void settings_list_draw(Canvas *canvas, const SettingsPage *page);
