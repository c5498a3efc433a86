/* How far somebody has come on the journey, and the text in which that is kept. */
#pragma once

#include <stdbool.h>

#include "client/input/keymap.h"
#include "common/base/buffer.h"
#include "common/terms/journey.h"

enum { STARS_PER_STAGE = 3 };

/* Zeroed, it is a newcomer's. */
typedef struct {
    int stars[JOURNEY_STAGES]; /* each is the set of all that were ever won there */
} Progress;

/* False if `more` brought nothing new. */
bool progress_merge(Progress *progress, const Progress *more);
int progress_count_stars(const Progress *progress);

/* Stages are numbered from 1. The last that a journey may start at: the one after the furthest
 * that was cleared. */
int progress_reached(const Progress *progress);
/* The first that is not cleared, or 1 when all are. */
int progress_next_stage(const Progress *progress);
/* Where a direction leads on the map, which has a row for each world. */
int progress_step_on_map(const Progress *progress, int stage, Action action);

/* The text has a line for each star. Later versions may add other lines, but never change what
 * these mean. So reading skips what it does not know, and writing only adds what is missing. */
Progress progress_read(const Buffer *text);
void progress_add_to_text(const Progress *progress, Buffer *text);
