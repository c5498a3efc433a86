/* The ways to play. All that sets one apart from another is in this table. */
#pragma once

#include <stdbool.h>

typedef enum {
    MODE_CLASSIC,
    MODE_JOURNEY,
    MODE_RUSH,
    MODE_DAILY,
    MODE_TEAMWORK,
    MODE_COUNT
} ModeId;

/* How a game goes on from one maze to the next. */
typedef enum {
    PROGRESSION_LEVELS, /* without end, on the mazes that the room has chosen */
    PROGRESSION_STAGES, /* through the journey */
    PROGRESSION_HALVES, /* on one maze, whose cleared halves come back in new shapes */
    PROGRESSION_COUNT,
} ProgressionId;

typedef struct {
    const char *name;
    const char *summary;
    ProgressionId progression;
    int least_team;  /* bots make it up */
    int clock_ticks; /* 0 if the game ends with its lives; otherwise lives are endless */
    bool teamwork;   /* gates, links, power-ups, and points for moves that take two */
    bool daily;      /* the UTC date decides the maze and the seed, and the difficulty is normal */
} Mode;

extern const Mode modes[MODE_COUNT];

/* MODE_COUNT if there is none of that name. */
ModeId mode_named(const char *name);
