/* The chase state's way-finding, by A*. */
#pragma once

#include "server/game/ghosts/ghost.h"

Direction chase_steer(const Step *step, const Ghost *ghost, Point tile);
void chase_route(const Step *step, const Ghost *ghost, Route *route);
