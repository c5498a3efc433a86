/* The journey's worlds, with the stars that were won. */
#pragma once

#include "client/model/profile/progress.h"
#include "client/view/widgets/pen.h"
#include "protocol/state.h"

enum { JOURNEY_MAP_COLUMNS = 76, JOURNEY_MAP_ROWS = 24 };

/* With fewer rows it leaves out its gaps, and then scrolls. `marked` is a stage's number. */
void journey_map_write(Pen *pen, const Progress *progress, const JourneyPlan *plan, int marked);
/* Writes a row with the stars that a stage has just given, and one for each star that was barred.
 */
void journey_map_write_result(Pen *pen, const Snapshot *snapshot);
