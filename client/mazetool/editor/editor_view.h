/* The editor's picture: the maze, a panel beside it, and a row of advice below. */
#pragma once

#include "client/mazetool/editor/editor.h"

void editor_view_draw(Editor *editor, Canvas *canvas);
