/* Plays a search on the terminal, a step at a time. */
#pragma once

#include "client/mazetool/solver/playback.h"

/* Returns when the user leaves, with the terminal as it was found and the lesson as they left it.
 * Gives an exit status, as window_close does, and prints its own errors. */
int animate_lesson(Lesson *lesson, bool ascii);
