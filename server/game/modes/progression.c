#include "server/game/modes/progression.h"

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

#define HOOKS(id, word, hooks, ...) &hooks##_hooks,

const Progression *progression_of(const Game *game)
{
    static const Progression *const by_mode[] = {MODES(HOOKS)};
    return by_mode[game->mode];
}
