/* The pace and the prizes of each level. */
#pragma once

#include "common/terms/difficulty.h"

enum {
    COOKIE_POINTS = 50,
    FIRST_GHOST_POINTS = 200, /* doubles with each ghost on one cookie */
    MAX_GHOST_DOUBLINGS = 3,
    MAX_EXTRA_GHOSTS = 4, /* beyond a maze's starts */
    DOTS_PER_ITEM = 70,
    EXTRA_LIFE_SCORE = 10000,
};

typedef enum {
    PACE_BOX,
    PACE_HUNTER,
    PACE_HUNTED,
    PACE_EYES,
    PACE_STILL,
    PACE_BOSS,
    PACE_EXPOSED,
    PACE_COUNT
} GhostPace;

typedef struct {
    int player_percent, powered_percent;
    int ghost_percent[PACE_COUNT];
    int tunnel_percent;
    int hunted_ticks;
    int fruit_points;
    int sight_tiles;
    int extra_ghosts;
    int revived_ticks; /* of being safe after a revive; it shrinks so that big teams can lose */
    int first_release_ticks;
    int release_gap_ticks; /* between ghosts leaving the box */
    int link_ticks;        /* that a link takes to recharge */
    int dots_per_item;     /* in a mode with teamwork; 0 for no power-ups */
    int gate_ticks;        /* that the gates stay open after a plate is left */
    int exposed_ticks;     /* of a boss */
    unsigned untaught;     /* a bit for each StageGoal whose move does not work yet */
} LevelRules;

LevelRules level_rules(int level, Difficulty difficulty, int team_size);
