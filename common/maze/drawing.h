/* A drawing is a Grid that still has the starts and the goal on it. The readers, the generator and
 * the built-in mazes all make one first. */
#pragma once

#include "common/maze/maze.h"

/* Beside what a maze's rows hold, a drawing may have the digits 1 to 8, which are numbered starts.
 */
typedef enum { DIGITS_ARE_GHOSTS, DIGITS_ARE_PLAYERS } DigitMeaning;

/* Takes the drawing over, and lifts the starts and the goal off it. It has one goal at most. */
Maze maze_from_drawing(Grid drawing, DigitMeaning digits);
