#include "server/game/modes/stage.h"

#include <string.h>

#include "server/game/modes/progression.h"
#include "server/game/rules/prizes.h"

enum {
    LEAST_TEAM = 2,
    GOAL_PERCENT = 8, /* that the Hunters gain on the way to the goal */
    GOAL_POWER_TICKS = 8 * TICKS_PER_SECOND,
    CALM_TICKS = 5 * TICKS_PER_SECOND,     /* before the first ghost stirs */
    GATE_TICKS = TICKS_PER_SECOND,         /* too short to run from a plate to a gate */
    REGROWTH_TICKS = 8 * TICKS_PER_SECOND, /* so that the Hunters get their turn */
    LIGHT_TICKS = 6 * TICKS_PER_SECOND,
};

static int goal_done(const Game *game)
{
    return min_int(game->teamwork.moves[journey_stage(game->level)->goal], game->stage.goal_count);
}

int stage_goal_left(const Game *game)
{
    return game->stage.goal_count - goal_done(game);
}

StageGoal stage_wanted_move(const Game *game)
{
    return game_mode(game)->has_stages && stage_goal_left(game) > 0
               ? journey_stage(game->level)->goal
               : GOAL_NONE;
}

bool stage_wants_crown(const Game *game)
{
    return stage_wanted_move(game) == GOAL_CROWNS || game->fight.boss == BOSS_KING;
}

bool stage_is_dark(const Game *game)
{
    return game_mode(game)->has_stages && journey_stage(game->level)->dark &&
           game->stage.light_ticks == 0 && !game->stage.stars;
}

static bool lives_on_links(const Game *game)
{
    return stage_wanted_move(game) == GOAL_STUNS || stage_wants_crown(game) ||
           game->fight.boss == BOSS_WORM;
}

static bool lives_on_cookies(const Game *game)
{
    return stage_wanted_move(game) == GOAL_PINCERS || stage_wanted_move(game) == GOAL_RELAYS ||
           game->fight.boss == BOSS_TWINS;
}

static LevelRules stage_rules(const Game *game)
{
    const JourneyStage *stage = journey_stage(game->level);
    int team_size = game_team_size(game);
    LevelRules rules = level_rules(1, game->difficulty, team_size);
    const StageGhosts *ghosts = &stage->ghosts[max_int(team_size - LEAST_TEAM, 0)];
    rules.extra_ghosts =
        game_boss(game)->parts + ghosts->count - game->board->maze.ghost_start_count;
    rules.ghost_percent[PACE_HUNTER] +=
        ghosts->extra_percent + GOAL_PERCENT * goal_done(game) / max_int(game->stage.goal_count, 1);
    rules.sight_tiles += stage->sight_tiles + max_int(team_size - LEAST_TEAM, 0) -
                         level_rules(1, DIFFICULTY_NORMAL, team_size).sight_tiles;
    rules.dots_per_item = stage->dots_per_item;
    rules.hunted_ticks -= rules.hunted_ticks * stage->cookie_cut_percent / 100;
    rules.first_release_ticks = CALM_TICKS;
    rules.gate_ticks = GATE_TICKS;
    for (StageGoal move = GOAL_STUNS; move < GOAL_COUNT; move++)
        rules.untaught |= (unsigned)!journey_has_taught(move, game->level) << move;
    if (game->fight.boss)
        boss_fit_rules(game, &rules);
    if (lives_on_links(game))
        rules.link_ticks /= 3; /* otherwise the team would spend the stage waiting */
    return rules;
}

/* Each stage is a fresh try, so it starts with full lives. */
static void stage_begin(Game *game)
{
    game->lives = max_int(game->lives, game->first_lives);
    const JourneyStage *stage = journey_stage(game->level);
    game->stage = (StageRecord){.par_ticks = stage->par_seconds * TICKS_PER_SECOND};
    /* A larger team makes more moves at a time, but there is only one crown. */
    int hands = stage->goal == GOAL_CROWNS ? LEAST_TEAM : max_int(game_team_size(game), LEAST_TEAM);
    game->stage.goal_count = stage->goal_count * hands / LEAST_TEAM;
    game->fight =
        (Fight){stage->boss, bosses[stage->boss].health, .mark = NOBODY, .helper = NOBODY};
}

static void regrow(Game *game, Tile food)
{
    const Grid *fresh = board_grid(game->board);
    for (int i = 0; i < grid_area(fresh); i++) {
        if (fresh->tiles[i] != (char)food || game->grid.tiles[i] == (char)food)
            continue;
        game->grid.tiles[i] = (char)food;
        game->food_left++;
    }
    game->layout_changes++;
}

/* Those that lie behind a gate for everybody do not count. */
static bool has_cookie_in_reach(const Game *game)
{
    const uint16_t *zones = game->board->zones;
    const char *tiles = game->grid.tiles, *end = tiles + grid_area(&game->grid);
    for (const char *at = tiles; (at = memchr(at, TILE_COOKIE, end - at)); at++)
        for (int id = 0; id < MAX_PLAYERS; id++)
            if (!zones || (player_is_standing(&game->players[id]) &&
                           zones[at - tiles] == game_player_zone(game, id)))
                return true;
    return false;
}

/* Cookies grow back while the stage can't be cleared without them. From then on only dots and
 * hits pay, or the stage could be played for points without end. */
static void regrow_cookies(Game *game)
{
    if (game->power_ticks > 0 || has_cookie_in_reach(game) ||
        grid_count(&game->grid, TILE_COOKIE) == grid_count(board_grid(game->board), TILE_COOKIE))
        return;
    regrow(game, TILE_COOKIE);
    game->stage.overtime = true;
}

/* In a fight, there is light only while the boss is dazzled. */
static void tend_light(Game *game)
{
    game->stage.light_ticks -= game->stage.light_ticks > 0;
    if (game_boss_is_exposed(game))
        game->stage.light_ticks = TICKS_PER_SECOND;
    else if (!game->fight.boss && game_is_plate_held(game))
        game->stage.light_ticks = LIGHT_TICKS;
}

static bool is_cleared(const Game *game)
{
    if (game->fight.boss)
        return game->fight.health == 0;
    /* Cookies that grew back need not be eaten again. */
    return stage_goal_left(game) == 0 &&
           (game->food_left == 0 ||
            (game->stage.overtime && !memchr(game->grid.tiles, TILE_DOT, grid_area(&game->grid))));
}

static void stage_judge(const Step *step)
{
    Game *game = step->game;
    StageRecord *record = &game->stage;
    record->par_ticks -= record->par_ticks > 0;
    if (journey_stage(game->level)->dark)
        tend_light(game);
    if (game_age_ticks(game) % REGROWTH_TICKS == 0 && lives_on_cookies(game))
        regrow_cookies(game);
    if (!is_cleared(game))
        return;
    record->stars = STAR_CLEARED | (record->lost_life ? 0 : STAR_NO_LIFE_LOST) |
                    (record->par_ticks > 0 ? STAR_UNDER_PAR : 0);
    game_stop_play(game, game->level == JOURNEY_STAGES ? GAME_OVER : GAME_CLEARED);
}

/* Fresh food brings cookies and power-ups, and work for those who have no part in the next hit. */
static void begin_phase(Game *game)
{
    game->rules = stage_rules(game);
    regrow(game, TILE_DOT);
    regrow(game, TILE_COOKIE);
}

/* Each move toward the goal speeds the ghosts up, and the one that meets it turns them all Hunted.
 */
static void stage_follow_up(const Step *step)
{
    Game *game = step->game;
    if (game->phase != GAME_PLAYING)
        return;
    int phase = game_boss_phase(game);
    if (stage_wants_crown(game))
        crown_tick(step);
    if (game->fight.boss)
        boss_tick(step);
    if (game_boss_phase(game) > phase)
        begin_phase(game);
    if (goal_done(game) == game->stage.goal_seen)
        return;
    game->stage.goal_seen = goal_done(game);
    game->rules = stage_rules(game);
    if (stage_goal_left(game) == 0)
        prizes_start_power(step, max_int(game->power_ticks, GOAL_POWER_TICKS));
}

const Progression stage_hooks = {stage_rules, stage_begin, stage_judge, stage_follow_up};
