/* The ways to play. All that sets one apart from another is in its row. */
#pragma once

#include <stdbool.h>

#include "common/terms/journey.h"
#include "common/terms/limits.h"
#include "common/terms/rows.h"

enum { RUSH_TICKS = 4 * 60 * TICKS_PER_SECOND };

/* Scores are comparable only within one edition of a mode's rules, so a release that changes the
 * rules raises it by two. Edition 0 is that of release 2.0.0, and classic has no other. The number
 * between is for games that an upgrade carried from one edition into the next. */
enum { TEAMWORK_EDITION = 2, MIXED_EDITION = TEAMWORK_EDITION - 1 };

/* The columns are: id, word, the hooks that lead from one maze to the next (see
 * server/game/modes/progression.c), summary, least team, and then what the mode needs. */
// clang-format off
#define MODES(ROW) \
    ROW(MODE_CLASSIC, classic, levels, "Level after level, as in the arcade", 1, \
        .takes_maze = true) \
    ROW(MODE_JOURNEY, journey, stage, JOURNEY_SUMMARY, 2, \
        .teamwork = true, .has_stages = true) \
    ROW(MODE_RUSH, rush, rush, "Four minutes on a maze that keeps changing", 1, \
        .teamwork = true, .refills = true, .has_multiplier = true, .clock_ticks = RUSH_TICKS) \
    ROW(MODE_DAILY, daily, rush, "Today's rush, the same for everybody", 1, \
        .teamwork = true, .refills = true, .has_multiplier = true, .clock_ticks = RUSH_TICKS, \
        .daily = true) \
    ROW(MODE_TEAMWORK, teamwork, levels, "Classic with gates, links and power-ups", 2, \
        .teamwork = true, .takes_maze = true)
// clang-format on

typedef enum { MODES(ROW_ID) MODE_COUNT } ModeId;

typedef struct {
    const char *name;
    const char *summary;
    int least_team;  /* bots fill the team up to this size */
    int clock_ticks; /* 0 if the game ends with its lives; otherwise lives are endless */
    bool teamwork;   /* it has gates, links, power-ups, and points for moves that take two */
    bool takes_maze; /* it is played on the mazes that the room has chosen, and not on its own */
    bool has_stages; /* its levels are the stages of the journey */
    bool refills;    /* it keeps one maze, and goes up a level when a cleared half is refilled */
    bool has_multiplier;
    bool daily; /* the UTC date decides its maze, seed and twist, and the difficulty is normal */
} Mode;

extern const char *const mode_words[MODE_COUNT];
extern const Mode modes[MODE_COUNT];

static inline int mode_edition(ModeId mode)
{
    return modes[mode].teamwork ? TEAMWORK_EDITION : 0;
}

/* Returns MODE_COUNT if there is no mode of that name. */
ModeId mode_named(const char *name);
