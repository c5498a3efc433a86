#include "common/terms/journey.h"

#include <assert.h>

#include "common/base/array.h"

#define GOAL_NAME(id, name) name,
#define STAGE(drawing, name, par_seconds, lesson, ...) {name, par_seconds, lesson, __VA_ARGS__},

const char *const goal_names[] = {"", GOALS(GOAL_NAME)};
const char *const journey_worlds[] = {JOURNEY_WORLD_NAMES};
static_assert(COUNT_OF(journey_worlds) == JOURNEY_WORLDS, "Each world needs a name.");

const JourneyStage *journey_stage(int number)
{
    static const JourneyStage stages[] = {STAGES(STAGE)};
    assert(number >= 1 && number <= JOURNEY_STAGES);
    return &stages[number - 1];
}

bool journey_has_taught(StageGoal move, int stage)
{
    while (stage > 0 && journey_stage(stage)->goal != move)
        stage--;
    return stage > 0;
}
