/* The rows that ask a player to get ready, in the lobby and at the results. */
#pragma once

#include "client/view/arena/scene.h"

int readiness_rows(const Scene *scene);
/* Leaves the pen in its last row, which is empty unless the game is about to start. */
void readiness_write(Pen *pen, const Scene *scene, Hint prompt);
