/* These two pages come before the editor. They ask which file, and what a new one starts from. */
#pragma once

#include "client/mazetool/editor/document.h"
#include "client/mazetool/kit/window.h"

/* Offers the user's own mazes and any file with unsaved work, or takes a new name among the first.
 * Returns false if the user backs out. */
bool pick_file(Window *window, Document *document);
/* Returns a blank, generated or built-in maze, or a grid with no tiles if the user backs out. */
Grid pick_origin(Window *window, int width, int height);

/* The path for a typed name: in `folder`, which ends in a slash, unless it is absolute, and with
 * .txt after it unless it has an ending. */
Path pick_path(const char *folder, const char *typed);
