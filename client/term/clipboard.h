/* Sets the clipboard of whoever sits at the terminal. */
#pragma once

#include "common/base/buffer.h"

/* Appends what asks the terminal to do it. Inside tmux this runs tmux too, and waits for it. */
void clipboard_copy(const char *text, Buffer *out);
