/* The journey's stages, as far as both the map on a client and the rules know them. */
#pragma once

#include <stdbool.h>

#include "common/terms/rows.h"

/* What a stage asks for beside its dots. The last column names one such move. */
// clang-format off
#define GOALS(ROW) \
    ROW(GOAL_STUNS,   "stun") \
    ROW(GOAL_PINCERS, "pincer") \
    ROW(GOAL_RELAYS,  "relay")
// clang-format on

typedef enum { GOAL_NONE, GOALS(ROW_ID) GOAL_COUNT } StageGoal;

#define JOURNEY_SUMMARY "Twelve stages that take two, and an ending"
#define JOURNEY_IN_BRIEF "twelve stages that take two"

/* A world has STAGES_PER_WORLD stages, though the last may have fewer. */
#define JOURNEY_WORLD_NAMES "The Gatehouse", "The Power Plant", "The Haunted Keep"

/* The columns are: the stage's drawing in server/game/modes/journey_mazes.c, and then the fields of
 * a JourneyStage. Stars and saved games know a stage by its number, so a new stage goes last. */
// clang-format off
#define STAGES(ROW) \
    ROW(SIDE_BY_SIDE, "Side by Side", 30, 1, \
        "Split up to clear the dots, and touch a fallen friend to revive them.", \
        .ghosts = {{2, 0}, {3, 0}, {3, 0}}) \
    ROW(AFTER_YOU, "After You", 35, 1, \
        "The gate is open while one of you stands on a plate.", \
        .ghosts = {{2, 0}, {3, 0}, {4, 0}}) \
    ROW(SWAP_OVER, "Swap Over", 55, 1, \
        "Once you are through, find a plate and let your friend in.", \
        .ghosts = {{3, -8}, {4, 0}, {5, 3}}) \
    ROW(THE_VAULT, "The Vault", 75, 2, \
        "One holds the far plate while the other robs the guarded vault.", \
        .ghosts = {{3, 0}, {5, 0}, {6, 0}}) \
    ROW(LIVE_WIRE, "Live Wire", 45, 1, \
        "A ghost that comes between two of you in one corridor is stunned.", \
        .ghosts = {{3, -3}, {3, 0}, {4, 0}}, .goal = GOAL_STUNS, .goal_count = 2) \
    ROW(SPARE_PARTS, "Spare Parts", 40, 2, \
        "Whoever takes a power-up, the whole team gets it.", \
        .ghosts = {{5, 0}, {7, 4}, {8, 6}}, .dots_per_item = 20) \
    ROW(BLACKOUT, "Blackout", 45, 2, \
        "There are no cookies here: keep to one street, and stay linked.", \
        .ghosts = {{4, 2}, {6, 2}, {7, 4}}, .dots_per_item = 70) \
    ROW(THE_DYNAMO, "The Dynamo", 75, 3, \
        "Stun six ghosts to fire the dynamo, but each stun speeds them up.", \
        .ghosts = {{5, 0}, {8, 8}, {8, 12}}, .dots_per_item = 70, \
        .goal = GOAL_STUNS, .goal_count = 6) \
    ROW(CORNERED, "Cornered", 35, 2, \
        "Close in on a Hunted ghost from both sides: that is a pincer.", \
        .ghosts = {{5, 0}, {7, 4}, {8, 6}}, .dots_per_item = 70, \
        .goal = GOAL_PINCERS, .goal_count = 3) \
    ROW(PASS_IT_ON, "Pass It On", 60, 3, \
        "Take turns to eat ghosts: each relay makes the cookie last longer.", \
        .ghosts = {{6, 3}, {8, 10}, {8, 16}}, .dots_per_item = 70, \
        .goal = GOAL_RELAYS, .goal_count = 6) \
    ROW(PORTCULLIS, "Portcullis", 55, 4, \
        "Gates hold the ghosts in too, so take a cookie before you open up.", \
        .ghosts = {{6, -2}, {8, 12}, {8, 18}}, .dots_per_item = 70) \
    ROW(THE_THRONE_ROOM, "The Throne Room", 85, 5, \
        "Seize the crown behind the gates, and break the guard in five pincers.", \
        .ghosts = {{4, -2}, {7, 5}, {8, 12}}, .dots_per_item = 70, \
        .goal = GOAL_PINCERS, .goal_count = 5)
// clang-format on

#define STAGE_INDEX(drawing, ...) INDEX_OF_##drawing,
enum { STAGES(STAGE_INDEX) JOURNEY_STAGES };

enum {
    STAGES_PER_WORLD = 4,
    JOURNEY_WORLDS = (JOURNEY_STAGES + STAGES_PER_WORLD - 1) / STAGES_PER_WORLD,
};

/* A stage's stars are a set of these. */
enum { STAR_CLEARED = 1, STAR_NO_LIFE_LOST = 2, STAR_UNDER_PAR = 4, ALL_STARS = 7 };

typedef struct {
    int count;
    int extra_percent; /* of speed, as Hunters */
} StageGhosts;

typedef struct {
    const char *name;
    int par_seconds;
    int pace;              /* the level of `classic` whose speeds it has */
    const char *lesson;    /* one sentence, shown before it begins */
    StageGhosts ghosts[3]; /* for a team of two, three and four */
    int dots_per_item;     /* 0 for no power-ups */
    StageGoal goal;
    int goal_count;
} JourneyStage;

extern const char *const journey_worlds[];
extern const char *const goal_names[GOAL_COUNT];

/* Stages are numbered from 1. */
const JourneyStage *journey_stage(int number);

static inline bool journey_ends_world(int stage)
{
    return stage % STAGES_PER_WORLD == 0 || stage == JOURNEY_STAGES;
}
