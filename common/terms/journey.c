#include "common/terms/journey.h"

#include <assert.h>

const char *const journey_worlds[] = {"The Gatehouse", "The Power Plant", "The Haunted Keep"};

static const JourneyStage stages[JOURNEY_STAGES] = {
    {"Side by Side", "Split up to clear the dots, and touch a fallen friend to revive them.", 60, 1,
     GOAL_NONE, 0},
    {"After You", "A gate is open while somebody stands on a plate.", 60, 1, GOAL_NONE, 0},
    {"Swap Over", "Plates on both sides let you take turns.", 70, 1, GOAL_NONE, 0},
    {"The Vault", "One of you holds the far plate while the other empties the vault.", 80, 2,
     GOAL_NONE, 0},
    {"Live Wire", "A ghost that comes between two of you in one corridor is stunned.", 60, 2,
     GOAL_STUNS, 1},
    {"Spare Parts", "Whoever takes a power-up, the whole team gets it.", 70, 2, GOAL_NONE, 0},
    {"Blackout", "There are no cookies here: the link is all you have.", 70, 2, GOAL_NONE, 0},
    {"The Dynamo", "Stun five ghosts with the link to start the dynamo.", 90, 3, GOAL_STUNS, 5},
    {"Cornered", "Close in on a blue ghost from both sides for double points.", 70, 3, GOAL_PINCERS,
     1},
    {"Pass It On", "Take turns eating ghosts, and the cookie lasts longer.", 70, 3, GOAL_NONE, 0},
    {"Portcullis", "Ghosts can't pass a shut gate either.", 90, 4, GOAL_NONE, 0},
    {"The Throne Room", "Catch four ghosts in pincers to free the keep.", 110, 5, GOAL_PINCERS, 4},
};

const JourneyStage *journey_stage(int number)
{
    assert(number >= 1 && number <= JOURNEY_STAGES);
    return &stages[number - 1];
}
