#include "server/game/modes/twists.h"

#include "server/game/ghosts/ghost.h"
#include "server/game/rules/prizes.h"

static void freeze_hunters(const Step *step)
{
    ghosts_notify(step, GHOST_IS_STUNNED);
}

static void ripen_fruit(const Step *step)
{
    step->game->fruit_ticks = FRUIT_TICKS;
}

static void scare_ghosts(const Step *step)
{
    prizes_start_power(step, max_int(step->game->power_ticks, step->game->rules.hunted_ticks));
}

const Twist twists[] = {
    [NO_TWIST] = {.name = "", ""},
    {"Lucky Dip", "Power-ups appear all the time, but the Hunters are faster.", .dots_per_item = 10,
     .extra_hunter_percent = 8},
    {"Swarm", "There are more ghosts, slow and short-sighted. Don't get boxed in.",
     .extra_ghosts = 4, .extra_sight_tiles = -4, .extra_hunter_percent = -25},
    {"Statues", "The Hunters outrun you, but every 10 seconds they freeze for 4.",
     .extra_hunter_percent = 20, .beat_seconds = 10, .on_beat = freeze_hunters},
    {"Orchard", "Every 15 seconds a fruit worth 2000 ripens by the ghosts' box.",
     .fruit_points = 2000, .beat_seconds = 15, .on_beat = ripen_fruit},
    {"Turbo", "Everybody is fast from the start, and so are the Hunters. Turn early.",
     .extra_percent = 35, .extra_hunter_percent = -5},
    {"Tightrope", "The multiplier climbs every 5 seconds, but each catch costs time.",
     .catch_seconds = 12, .beat_seconds = 5, .climbs = true},
    {"Full Moon", "Every 20 seconds the ghosts turn Hunted by themselves. Be near them.",
     .extra_hunter_percent = 4, .beat_seconds = 20, .on_beat = scare_ghosts},
};

int twist_of_day(int day)
{
    return (day + 3) % LAST_TWIST + 1; /* Day 0 was a Thursday. */
}
