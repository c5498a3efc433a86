#include "server/game/stage.h"

LevelRules stage_rules(const Game *game)
{
    return level_rules(journey_stage(game->level)->pace, game->difficulty, game_team_size(game));
}

/* Each stage is a try of its own. */
void stage_begin(Game *game)
{
    game->lives = max_int(game->lives, game->first_lives);
    game->stage =
        (StageRecord){.par_ticks = journey_stage(game->level)->par_seconds * TICKS_PER_SECOND};
}

int stage_goal_left(const Game *game)
{
    const JourneyStage *stage = journey_stage(game->level);
    int done = stage->goal == GOAL_STUNS ? game->teamwork.stuns : game->teamwork.pincers;
    return max_int(stage->goal_count - done, 0);
}

/* A pincer takes a cookie, so they grow back for as long as pincers are wanted. From then on the
 * stage pays nothing, or it could be played for points without end. */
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

void stage_judge(const Step *step)
{
    Game *game = step->game;
    StageRecord *record = &game->stage;
    record->par_ticks -= record->par_ticks > 0;
    if (stage_goal_left(game) > 0) {
        if (journey_stage(game->level)->goal == GOAL_PINCERS && game->tick % TICKS_PER_SECOND == 0)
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
