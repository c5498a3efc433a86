#include "protocol/journey_plan.h"

#include <assert.h>

#include "common/base/text.h"

enum { MAX_PAR_SECONDS = 3600 };

static_assert((int)JOURNEY_STAGES <= MAX_STAGES, "Released clients take no more stages.");

void journey_plan_fill(JourneyPlan *plan)
{
    plan->stage_count = JOURNEY_STAGES;
    for (int i = 0; i < JOURNEY_WORLDS; i++)
        TEXT_COPY(plan->worlds[i], journey_worlds[i]);
    for (int i = 0; i < JOURNEY_STAGES; i++) {
        const JourneyStage *stage = journey_stage(i + 1);
        StagePlan *entry = &plan->stages[i];
        *entry = (StagePlan){.par_seconds = stage->par_seconds, .old_number = stage->old_number};
        TEXT_COPY(entry->name, stage->name);
        TEXT_COPY(entry->lesson, stage->lesson);
        TEXT_COPY(entry->goal, goal_names[stage->goal]);
    }
}

const JourneyPlan *journey_plan_old(void)
{
    // clang-format off
    static const JourneyPlan plan = {OLD_STAGES, {
        {"Side by Side", "Split up to clear the dots, and touch a fallen friend to revive them.", "", 30, 1},
        {"After You", "The gate is open while one of you stands on a plate.", "", 35, 2},
        {"Swap Over", "Once you are through, find a plate and let your friend in.", "", 55, 3},
        {"The Vault", "One holds the far plate while the other robs the guarded vault.", "", 75, 4},
        {"Live Wire", "A ghost that comes between two of you in one corridor is stunned.", "stun", 45, 5},
        {"Spare Parts", "Whoever takes a power-up, the whole team gets it.", "", 40, 6},
        {"Blackout", "There are no cookies here: keep to one street, and stay linked.", "", 45, 7},
        {"The Dynamo", "Stun six ghosts to fire the dynamo, but each stun speeds them up.", "stun", 75, 8},
        {"Cornered", "Close in on a Hunted ghost from both sides: that is a pincer.", "pincer", 35, 9},
        {"Pass It On", "Take turns to eat ghosts: each relay makes the cookie last longer.", "relay", 60, 10},
        {"Portcullis", "Gates hold the ghosts in too, so take a cookie before you open up.", "", 55, 11},
        {"The Throne Room", "Seize the crown behind the gates, and break the guard in five pincers.", "pincer", 85, 12},
    }, {"The Gatehouse", "The Power Plant", "The Haunted Keep"}, true};
    // clang-format on
    return &plan;
}

void journey_plan_format(Json *json, JourneyPlan *plan)
{
    if (!json_has(json, "stages", plan->stage_count > 0 && !plan->is_old))
        return;
    Json list = json_array(json, "stages", &plan->stage_count, MAX_STAGES);
    for (int i = 0; i < plan->stage_count; i++) {
        StagePlan *stage = &plan->stages[i];
        Json fields = json_object(&list, "stages");
        if (i % STAGES_PER_WORLD == 0)
            json_text(&fields, "world", plan->worlds[i / STAGES_PER_WORLD], MAZE_NAME_SIZE);
        json_text(&fields, "name", stage->name, MAZE_NAME_SIZE);
        json_text(&fields, "lesson", stage->lesson, LESSON_SIZE);
        json_optional_text(&fields, "goal", stage->goal, GOAL_SIZE);
        json_int(&fields, "par", &stage->par_seconds, 0, MAX_PAR_SECONDS);
        json_optional_int(&fields, "was", &stage->old_number, OLD_STAGES);
    }
}
