#include "server/game/modes/progression.h"

#include "server/game/modes/rush.h"
#include "server/game/modes/stage.h"

static LevelRules levels_rules(const Game *game)
{
    return level_rules(game->level, game->difficulty, game_team_size(game));
}

static void levels_judge(const Step *step)
{
    if (step->game->food_left == 0)
        game_stop_play(step->game, GAME_CLEARED);
}

static const Progression levels_hooks = {levels_rules, NULL, levels_judge, NULL};
static const Progression stage_hooks = {stage_rules, stage_begin, stage_judge, stage_follow_up};
static const Progression rush_hooks = {rush_rules, rush_begin, rush_judge, rush_follow_up};

#define HOOKS(id, word, hooks, ...) &hooks##_hooks,

const Progression *progression_of(const Game *game)
{
    static const Progression *const by_mode[] = {MODES(HOOKS)};
    return by_mode[game->mode];
}
