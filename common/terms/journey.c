#include "common/terms/journey.h"

#include <assert.h>

const char *const journey_worlds[] = {"The Gatehouse", "The Power Plant", "The Haunted Keep"};
const char *const goal_names[] = {"", "stun", "pincer", "relay"};

// clang-format off
static const JourneyStage stages[JOURNEY_STAGES] = {
    {"Side by Side", "Split up to clear the dots, and touch a fallen friend to revive them.",
     .par_seconds = 30, .pace = 1, .ghosts = {{2, 0}, {3, 0}, {3, 0}}},
    {"After You", "The gate is open while one of you stands on a plate.",
     .par_seconds = 35, .pace = 1, .ghosts = {{2, 0}, {3, 0}, {4, 0}}},
    {"Swap Over", "Once you are through, find a plate and let your friend in.",
     .par_seconds = 55, .pace = 1, .ghosts = {{3, -8}, {4, 0}, {5, 3}}},
    {"The Vault", "One holds the far plate while the other robs the guarded vault.",
     .par_seconds = 75, .pace = 2, .ghosts = {{3, 0}, {5, 0}, {6, 0}}},

    {"Live Wire", "A ghost that comes between two of you in one corridor is stunned.",
     .par_seconds = 45, .pace = 1, .ghosts = {{3, -3}, {3, 0}, {4, 0}},
     .goal = GOAL_STUNS, .goal_count = 2},
    {"Spare Parts", "Whoever takes a power-up, the whole team gets it.",
     .par_seconds = 40, .pace = 2, .ghosts = {{5, 0}, {7, 4}, {8, 6}}, .dots_per_item = 20},
    {"Blackout", "There are no cookies here: keep to one street, and stay linked.",
     .par_seconds = 45, .pace = 2, .ghosts = {{4, 2}, {6, 2}, {7, 4}}, .dots_per_item = 70},
    {"The Dynamo", "Stun six ghosts to fire the dynamo, but each stun speeds them up.",
     .par_seconds = 75, .pace = 3, .ghosts = {{5, 0}, {8, 8}, {8, 12}}, .dots_per_item = 70,
     .goal = GOAL_STUNS, .goal_count = 6},

    {"Cornered", "Close in on a Hunted ghost from both sides: that is a pincer.",
     .par_seconds = 35, .pace = 2, .ghosts = {{5, 0}, {7, 4}, {8, 6}}, .dots_per_item = 70,
     .goal = GOAL_PINCERS, .goal_count = 3},
    {"Pass It On", "Take turns to eat ghosts: each relay makes the cookie last longer.",
     .par_seconds = 60, .pace = 3, .ghosts = {{6, 3}, {8, 10}, {8, 16}}, .dots_per_item = 70,
     .goal = GOAL_RELAYS, .goal_count = 6},
    {"Portcullis", "Gates hold the ghosts in too, so take a cookie before you open up.",
     .par_seconds = 55, .pace = 4, .ghosts = {{6, -2}, {8, 12}, {8, 18}}, .dots_per_item = 70},
    {"The Throne Room", "Seize the crown behind the gates, and break the guard in five pincers.",
     .par_seconds = 85, .pace = 5, .ghosts = {{4, -2}, {7, 5}, {8, 12}}, .dots_per_item = 70,
     .goal = GOAL_PINCERS, .goal_count = 5},
};
// clang-format on

const JourneyStage *journey_stage(int number)
{
    assert(number >= 1 && number <= JOURNEY_STAGES);
    return &stages[number - 1];
}
