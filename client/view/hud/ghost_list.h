/* The panel's rows about the ghosts: their states, and under the overlay how each came to it. */
#pragma once

#include "client/view/arena/scene.h"

/* How many it would like, for the ghosts that have characters of their own. */
int ghost_list_rows(const Scene *scene);
/* As many ghosts as fit, and an empty row. */
void ghost_list_write(Pen *pen, const Scene *scene);
