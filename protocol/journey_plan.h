/* What a client knows of the journey. The welcome brings it, so a new stage needs no new client. */
#pragma once

#include "protocol/json.h"
#include "protocol/protocol.h"

enum {
    MAX_STAGES = 64,
    MAX_WORLDS = MAX_STAGES / STAGES_PER_WORLD,
    OLD_STAGES = 12, /* in release 2.0.0 */
    LESSON_SIZE = 100 + 1,
    GOAL_SIZE = 15 + 1,
};

typedef struct {
    char name[MAZE_NAME_SIZE];
    char lesson[LESSON_SIZE];
    char goal[GOAL_SIZE]; /* one of the moves that it asks for, or empty */
    int par_seconds;
    int old_number; /* of the stage of release 2.0.0 that it descends from, or 0 */
} StagePlan;

typedef struct {
    int stage_count;
    StagePlan stages[MAX_STAGES];
    char worlds[MAX_WORLDS][MAZE_NAME_SIZE];
    bool is_old; /* it is the journey of release 2.0.0; never sent */
} JourneyPlan;

/* The journey of this release. */
void journey_plan_fill(JourneyPlan *plan);
/* That of release 2.0.0, whose servers and recordings do not describe theirs. */
const JourneyPlan *journey_plan_old(void);
/* An optional field, which is absent if there are no stages. */
void journey_plan_format(Json *json, JourneyPlan *plan);

/* Stages are numbered from 1. */
static inline const StagePlan *journey_plan_stage(const JourneyPlan *plan, int stage)
{
    return stage >= 1 && stage <= plan->stage_count ? &plan->stages[stage - 1] : NULL;
}

static inline int journey_plan_count_worlds(const JourneyPlan *plan)
{
    return (plan->stage_count + STAGES_PER_WORLD - 1) / STAGES_PER_WORLD;
}

static inline const char *journey_plan_world(const JourneyPlan *plan, int stage)
{
    return plan->worlds[(stage - 1) / STAGES_PER_WORLD];
}

static inline bool journey_plan_ends_world(const JourneyPlan *plan, int stage)
{
    return stage % STAGES_PER_WORLD == 0 || stage == plan->stage_count;
}
