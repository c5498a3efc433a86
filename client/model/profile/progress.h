/* How far somebody has come on the journey, and the text in which that is kept. Stages are numbered
 * from 1. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "client/input/keymap.h"
#include "common/base/buffer.h"
#include "protocol/journey_plan.h"

enum { STARS_PER_STAGE = 3, KEPT_TEAMS = 8 };

typedef struct {
    uint32_t team; /* stands for its people, its number of bots and the difficulty */
    int ticks;     /* 0 in a place that is free */
} BestTime;

/* Zeroed, it is a newcomer's. */
typedef struct {
    int stars[MAX_STAGES];                  /* each is the set of all that were ever won there */
    int old_stars[OLD_STAGES];              /* the same on the stages of release 2.0.0 */
    BestTime bests[MAX_STAGES][KEPT_TEAMS]; /* of the teams that improved last, the newest first */
} Progress;

/* `time` may be zeroed. */
void progress_note(Progress *progress, const JourneyPlan *plan, int stage, int stars,
                   BestTime time);
/* False if `more` brought nothing new. */
bool progress_merge(Progress *progress, const Progress *more);

/* A stage has the stars of the old one that it descends from, too. */
int progress_stars(const Progress *progress, const JourneyPlan *plan, int stage);
int progress_count_set(int stars);
int progress_count_stars(const Progress *progress, const JourneyPlan *plan);
/* 0 if that team has no time there. */
int progress_best_ticks(const Progress *progress, int stage, uint32_t team);

/* The stage after the furthest that was cleared, in this journey or in the old one. */
int progress_reached(const Progress *progress, const JourneyPlan *plan);
/* A journey may start at any stage up to that, and at any that has stars. */
bool progress_is_open(const Progress *progress, const JourneyPlan *plan, int stage);
/* The first that is not cleared, or 1 when all are. */
int progress_next_stage(const Progress *progress, const JourneyPlan *plan);
/* Where a direction leads on the map, which has a row for each world. */
int progress_step_on_map(const Progress *progress, const JourneyPlan *plan, int stage,
                         Action action);

/* The text has a line for each star and each best time. Later versions may add other lines, but
 * never change what these mean. So reading skips what it does not know, and writing only adds what
 * is missing. */
void progress_read(const Buffer *text, Progress *progress);
void progress_add_to_text(const Progress *progress, Buffer *text);
