#include "client/model/play/exposure.h"

#include "common/base/numbers.h"

/* test_exposure holds these to the rules. */
enum { PINNED_TICKS = 5 * TICKS_PER_SECOND / 2, PERCENT_PER_PHASE = 15 };
static const int difficulty_percents[DIFFICULTY_COUNT] = {150, 100, 75};

GhostStateId exposure_state(const WireState *state)
{
    int found = GHOST_STALKING;
    for (int i = 0; i < state->ghost_count && found != GHOST_PINNED; i++)
        if (state->ghosts[i].state == GHOST_EXPOSED || state->ghosts[i].state == GHOST_PINNED)
            found = state->ghosts[i].state;
    return (GhostStateId)found;
}

static int exposed_ticks(const WireBoss *boss, Difficulty difficulty)
{
    int phase = (boss->full_health - boss->health) * BOSS_PHASES / max_int(boss->full_health, 1);
    return bosses[boss->kind].exposed_tenths * TICKS_PER_SECOND / 10 *
           difficulty_percents[difficulty] / 100 * (100 - phase * PERCENT_PER_PHASE) / 100;
}

void exposure_follow(Exposure *exposure, const Snapshot *snapshot)
{
    GhostStateId now = exposure_state(&snapshot->state);
    int passed = snapshot->state.tick - exposure->tick;
    if (now != exposure->was) {
        bool saw_start = exposure->tick > 0 && passed < TICKS_PER_SECOND;
        exposure->left_ticks = exposure->span_ticks =
            !saw_start || now == GHOST_STALKING ? 0
            : now == GHOST_PINNED
                ? PINNED_TICKS
                : exposed_ticks(&snapshot->state.team.boss, snapshot->settings.difficulty);
    } else if (exposure->phase == PHASE_PLAYING) {
        exposure->left_ticks = max_int(exposure->left_ticks - max_int(passed, 0), 0);
    }
    exposure->tick = snapshot->state.tick;
    exposure->phase = snapshot->phase;
    exposure->was = now;
}
