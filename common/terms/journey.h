/* The journey's stages, as far as both the map on a client and the rules know them. */
#pragma once

enum {
    JOURNEY_WORLDS = 3,
    STAGES_PER_WORLD = 4,
    JOURNEY_STAGES = JOURNEY_WORLDS * STAGES_PER_WORLD
};

/* A stage's stars are a set of these. */
enum { STAR_CLEARED = 1, STAR_NO_LIFE_LOST = 2, STAR_UNDER_PAR = 4, ALL_STARS = 7 };

/* What a stage asks for beside its dots. */
typedef enum { GOAL_NONE, GOAL_STUNS, GOAL_PINCERS, GOAL_RELAYS } StageGoal;

typedef struct {
    int count;
    int extra_percent; /* of speed, as Hunters */
} StageGhosts;

typedef struct {
    const char *name;
    const char *lesson; /* one sentence, shown before it begins */
    int par_seconds;
    int pace;              /* the level of `classic` whose speeds it has */
    StageGhosts ghosts[3]; /* for a team of two, three and four */
    int dots_per_item;     /* 0 for no power-ups */
    StageGoal goal;
    int goal_count;
} JourneyStage;

extern const char *const journey_worlds[JOURNEY_WORLDS];
/* The move that a goal counts, in the singular. */
extern const char *const goal_names[GOAL_RELAYS + 1];

/* Stages are numbered from 1. */
const JourneyStage *journey_stage(int number);
