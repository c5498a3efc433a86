/* The figures at the top of the panel: those that the mode has. */
#pragma once

#include "client/view/arena/scene.h"

/* A row for each. Their number does not change while a level is played. A pen with few rows
 * gets those that matter most. */
void gauges_write(Pen *pen, const Scene *scene);
