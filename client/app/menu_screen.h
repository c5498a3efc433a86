/* Joins a Menu to the keyboard, the screen, the local network and a server's rooms. */
#pragma once

#include "client/app/core/app.h"
#include "client/model/menus/menu.h"

/* Shows the menu until a choice is made. False if there is no terminal to show it on. */
bool menu_screen_run(App *app, Menu *menu);
