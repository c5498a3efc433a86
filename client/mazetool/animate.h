/* Plays a search on the terminal, a step at a time. */
#pragma once

#include "client/mazetool/playback.h"

/* Returns when the user leaves, with the terminal as it was found and the lesson as they left it.
 * Ctrl-C or a signal ends the program instead, also with the terminal as it was found. */
bool animate_lesson(Lesson *lesson, bool ascii, Problem *problem);
