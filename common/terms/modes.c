#include "common/terms/modes.h"

#include <string.h>

#include "common/terms/limits.h"

enum { RUSH_TICKS = 4 * 60 * TICKS_PER_SECOND };

const Mode modes[MODE_COUNT] = {
    [MODE_CLASSIC] = {"classic", "Level after level, as in the arcade", PROGRESSION_LEVELS,
                      .least_team = 1},
    [MODE_JOURNEY] = {"journey", "Twelve stages that take two, and an ending", PROGRESSION_STAGES,
                      .teamwork = true, .least_team = 2},
    [MODE_RUSH] = {"rush", "Four minutes on a maze that keeps changing", PROGRESSION_HALVES,
                   .teamwork = true, .least_team = 1, .clock_ticks = RUSH_TICKS},
    [MODE_DAILY] = {"daily", "Today's rush, the same for everybody", PROGRESSION_HALVES,
                    .teamwork = true, .least_team = 1, .clock_ticks = RUSH_TICKS, .daily = true},
    [MODE_TEAMWORK] = {"teamwork", "Classic with gates, links and power-ups", PROGRESSION_LEVELS,
                       .teamwork = true, .least_team = 2},
};

ModeId mode_named(const char *name)
{
    ModeId id = MODE_CLASSIC;
    while (id < MODE_COUNT && strcmp(modes[id].name, name) != 0)
        id++;
    return id;
}
