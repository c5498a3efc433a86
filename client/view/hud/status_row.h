/* The row under the maze: what is being typed or asked, the latest news, or else a hint. */
#pragma once

#include "client/model/play/controls.h"
#include "client/view/arena/scene.h"

void status_row_write(Pen *pen, const Scene *scene, const Controls *controls);
/* Only the news. A remark that is longer than the row is shown a row at a time. False once it is
 * over. */
bool status_row_write_headline(Pen *pen, const Scene *scene);
