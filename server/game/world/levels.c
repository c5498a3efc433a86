/* Speeds, times and points on normal are those of the 1980 arcade game, as Jamey Pittman's
 * "The Pac-Man Dossier" gives them. The rest is tuned with `make bench-bots`. */
#include "server/game/world/levels.h"

#include "common/base/array.h"
#include "common/base/numbers.h"
#include "common/terms/limits.h"

enum { LAST_DISTINCT_LEVEL = 21, RAMP_LEVELS = 8, BOX_PERCENT = 50, EYES_PERCENT = 150 };
enum {
    FIRST_RELEASE_TICKS = 3 * TICKS_PER_SECOND / 2,
    LINK_RECHARGE_TICKS = 6 * TICKS_PER_SECOND,
    GATE_TICKS = 3 * TICKS_PER_SECOND,
};

static const struct {
    int from_level;
    int player, powered, ghost, hunted, tunnel;
} speeds[] = {
    {1, 80, 90, 75, 50, 40},
    {2, 90, 95, 85, 55, 45},
    {5, 100, 100, 95, 60, 50},
    {LAST_DISTINCT_LEVEL, 90, 90, 95, 60, 50},
};

static const int hunted_seconds[] = {6, 5, 4, 3, 2, 5, 2, 2, 1, 5, 2, 1, 1, 3, 1, 1, 0, 1, 0};
static const int fruit_points[] = {100,  300,  500,  500,  700,  700, 1000,
                                   1000, 2000, 2000, 3000, 3000, 5000};

static const struct {
    int extra_ghost_percent, extra_sight_tiles, hunted_time_percent, extra_revived_ticks;
} difficulties[DIFFICULTY_COUNT] = {
    [DIFFICULTY_EASY] = {-10, -2, 150, 20},
    [DIFFICULTY_NORMAL] = {0, 0, 100, 0},
    [DIFFICULTY_HARD] = {3, 2, 75, -5},
};

/* The last entry of a table stands for all later levels. */
#define FOR_LEVEL(table, level) ((table)[min_int(level, COUNT_OF(table)) - 1])

LevelRules level_rules(int level, Difficulty difficulty, int team_size)
{
    level = min_int(level, LAST_DISTINCT_LEVEL);
    int row = COUNT_OF(speeds) - 1;
    while (speeds[row].from_level > level)
        row--;
    int teammates = max_int(team_size - 1, 0);
    int ramp_levels = min_int(level - 1, RAMP_LEVELS);
    /* Teammates revive each other, so only faster Hunters keep the later levels a danger. */
    int team_percent = teammates * ramp_levels * 4 / 5;
    return (LevelRules){
        .player_percent = speeds[row].player,
        .powered_percent = speeds[row].powered,
        .ghost_percent =
            {
                [PACE_BOX] = BOX_PERCENT,
                [PACE_HUNTER] =
                    speeds[row].ghost + difficulties[difficulty].extra_ghost_percent + team_percent,
                [PACE_HUNTED] = speeds[row].hunted,
                [PACE_EYES] = EYES_PERCENT,
            },
        .tunnel_percent = speeds[row].tunnel,
        .hunted_ticks = FOR_LEVEL(hunted_seconds, level) * TICKS_PER_SECOND *
                        difficulties[difficulty].hunted_time_percent / 100,
        .fruit_points = FOR_LEVEL(fruit_points, level),
        .sight_tiles = 8 + ramp_levels + 2 * teammates + difficulties[difficulty].extra_sight_tiles,
        /* A sixth ghost would make a full room send each player over 10 kB/s. */
        .extra_ghosts = team_size >= 3 && level >= 3 ? 1 : 0,
        .revived_ticks =
            max_int(60 - 10 * (level - 1), 10) + difficulties[difficulty].extra_revived_ticks,
        .first_release_ticks = FIRST_RELEASE_TICKS,
        .release_gap_ticks = max_int(80 / max_int(team_size, 1) - 5 * (level - 1), 10),
        .link_ticks = LINK_RECHARGE_TICKS,
        .dots_per_item = DOTS_PER_ITEM,
        .gate_ticks = GATE_TICKS,
    };
}
