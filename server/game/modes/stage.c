#include "server/game/modes/stage.h"

#include <assert.h>

#include "common/base/array.h"
#include "server/game/modes/progression.h"
#include "server/game/rules/prizes.h"

enum { PERCENT_PER_MOVE = 2, GOAL_POWER_TICKS = 8 * TICKS_PER_SECOND, LEAST_TEAM = 2 };

static int goal_done(const Game *game)
{
    const JourneyStage *stage = journey_stage(game->level);
    const int done[] = {[GOAL_STUNS] = game->teamwork.stuns,
                        [GOAL_PINCERS] = game->teamwork.pincers,
                        [GOAL_RELAYS] = game->teamwork.relays};
    static_assert(COUNT_OF(done) == GOAL_COUNT, "Each goal needs its count.");
    return min_int(done[stage->goal], stage->goal_count);
}

int stage_goal_left(const Game *game)
{
    return journey_stage(game->level)->goal_count - goal_done(game);
}

StageGoal stage_wanted_move(const Game *game)
{
    return game_mode(game)->has_stages && stage_goal_left(game) > 0
               ? journey_stage(game->level)->goal
               : GOAL_NONE;
}

static LevelRules stage_rules(const Game *game)
{
    const JourneyStage *stage = journey_stage(game->level);
    int team_size = game_team_size(game);
    LevelRules rules = level_rules(stage->pace, game->difficulty, team_size);
    const StageGhosts *ghosts = &stage->ghosts[max_int(team_size - LEAST_TEAM, 0)];
    rules.extra_ghosts = ghosts->count - game->board->maze.ghost_start_count;
    rules.ghost_percent[PACE_HUNTER] += ghosts->extra_percent + goal_done(game) * PERCENT_PER_MOVE;
    /* Every stage leaves time for a pincer or a chain, whatever its pace. */
    rules.hunted_ticks = level_rules(1, game->difficulty, team_size).hunted_ticks;
    rules.dots_per_item = stage->dots_per_item;
    if (stage_wanted_move(game) == GOAL_STUNS)
        rules.link_ticks /= 3; /* otherwise the team would spend the stage waiting */
    return rules;
}

/* Each stage is a fresh try, so it starts with full lives. */
static void stage_begin(Game *game)
{
    game->lives = max_int(game->lives, game->first_lives);
    game->stage =
        (StageRecord){.par_ticks = journey_stage(game->level)->par_seconds * TICKS_PER_SECOND};
}

/* Pincers and relays take a cookie, so cookies grow back while those are wanted. From then on only
 * dots pay, or the stage could be played for points without end. */
static void regrow_cookies(Game *game)
{
    if (game->power_ticks > 0 || grid_count(&game->grid, TILE_COOKIE) > 0)
        return;
    const Grid *fresh = board_grid(game->board);
    for (int i = 0; i < grid_area(fresh); i++) {
        if (fresh->tiles[i] != TILE_COOKIE)
            continue;
        game->grid.tiles[i] = TILE_COOKIE;
        game->food_left++;
    }
    game->stage.overtime = true;
    game->layout_changes++;
}

static void stage_judge(const Step *step)
{
    Game *game = step->game;
    StageRecord *record = &game->stage;
    record->par_ticks -= record->par_ticks > 0;
    if (stage_goal_left(game) > 0) {
        if (journey_stage(game->level)->goal != GOAL_STUNS &&
            game_age_ticks(game) % TICKS_PER_SECOND == 0)
            regrow_cookies(game);
        return;
    }
    /* Cookies that grew back need not be eaten again. */
    if (game->food_left > (record->overtime ? grid_count(&game->grid, TILE_COOKIE) : 0))
        return;
    record->stars = STAR_CLEARED | (record->lost_life ? 0 : STAR_NO_LIFE_LOST) |
                    (record->par_ticks > 0 ? STAR_UNDER_PAR : 0);
    game_stop_play(game, game->level == JOURNEY_STAGES ? GAME_OVER : GAME_CLEARED);
}

/* Each move toward the goal speeds the ghosts up, and the one that meets it turns them all Hunted.
 */
static void stage_follow_up(const Step *step)
{
    Game *game = step->game;
    if (game->phase != GAME_PLAYING || goal_done(game) == game->stage.goal_seen)
        return;
    game->stage.goal_seen = goal_done(game);
    game->rules = stage_rules(game);
    if (stage_goal_left(game) == 0)
        prizes_start_power(step, max_int(game->power_ticks, GOAL_POWER_TICKS));
}

const Progression stage_hooks = {stage_rules, stage_begin, stage_judge, stage_follow_up};
