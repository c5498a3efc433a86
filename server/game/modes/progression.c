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

static const Progression progressions[PROGRESSION_COUNT] = {
    [PROGRESSION_LEVELS] = {levels_rules, NULL, levels_judge, NULL},
    [PROGRESSION_STAGES] = {stage_rules, stage_begin, stage_judge, stage_follow_up},
    [PROGRESSION_HALVES] = {rush_rules, rush_begin, rush_judge, rush_follow_up},
};

const Progression *progression_of(const Game *game)
{
    return &progressions[game_mode(game)->progression];
}
