#include "server/game/modes/rush.h"

#include "common/maze/maze.h"
#include "server/game/modes/progression.h"
#include "server/game/modes/twists.h"

enum { PERCENT_PER_STEP = 3, HUNTED_TICKS_PER_STEP = 8 };

/* Players, speed, ghosts and power-ups all cost traffic, so a larger team gets less of the rest. An
 * extra ghost takes the place of some speed. `make bench-traffic` shows the result. */
enum { PERCENT_PER_GHOST = 5 };
typedef struct {
    int extra_percent, extra_ghosts, least_dots_per_item;
} Limits;
static const Limits limits_by_team[] = {{56, 4, 0}, {30, 3, 20}, {12, 2, 50}}; /* from a pair up */

static LevelRules rush_rules(const Game *game)
{
    int team_size = game_team_size(game);
    LevelRules rules = level_rules(1, game->difficulty, team_size);
    int steps = game->multiplier - 1;
    const Twist *twist = &twists[game->twist];
    const Limits *limits = &limits_by_team[max_int(team_size - 2, 0)];
    int ghosts = min_int(twist->extra_ghosts, limits->extra_ghosts);
    int faster = min_int(steps * PERCENT_PER_STEP + twist->extra_percent,
                         limits->extra_percent - ghosts * PERCENT_PER_GHOST);
    rules.player_percent += faster;
    rules.powered_percent += faster;
    rules.ghost_percent[PACE_HUNTER] += faster + twist->extra_hunter_percent;
    rules.hunted_ticks -= steps * HUNTED_TICKS_PER_STEP;
    rules.extra_ghosts += ghosts;
    rules.sight_tiles += twist->extra_sight_tiles;
    if (twist->dots_per_item)
        rules.dots_per_item = max_int(twist->dots_per_item, limits->least_dots_per_item);
    if (twist->fruit_points)
        rules.fruit_points = twist->fruit_points;
    return rules;
}

static void rush_begin(Game *game)
{
    game->rush = (Rush){.clock_ticks = game_mode(game)->clock_ticks};
}

static void set_multiplier(Game *game, int multiplier)
{
    game->multiplier = clamp_int(multiplier, 1, MAX_MULTIPLIER);
    game->rules = rush_rules(game);
}

static bool is_in_half(const Grid *grid, int x, MazeHalf half)
{
    return half == HALF_LEFT ? 2 * x + 1 < grid->width : 2 * x + 1 > grid->width;
}

static bool is_half_bare(const Grid *grid, MazeHalf half)
{
    for (Point at = {0, 0}; at.y < grid->height; at.y++)
        for (at.x = 0; at.x < grid->width; at.x++)
            if (is_in_half(grid, at.x, half) && tile_is_food(grid_at(grid, at)))
                return false;
    return true;
}

static void rush_judge(const Step *step)
{
    Game *game = step->game;
    if (game->rush.clock_ticks <= 1) {
        game->rush.clock_ticks = 0;
        game_stop_play(game, GAME_OVER);
        return;
    }
    game->rush.clock_ticks--;
    for (int i = 0; i < step->events->count; i++) {
        const GameEvent *meal = &step->events->items[i];
        MazeHalf half = is_in_half(&game->grid, meal->tile.x, HALF_LEFT) ? HALF_LEFT : HALF_RIGHT;
        if ((meal->kind == EVENT_DOT || meal->kind == EVENT_COOKIE) &&
            is_half_bare(&game->grid, half))
            game->rush.bare[half] = true;
    }
}

/* A catch takes the multiplier, a rescue wins most of it back, and a move that pays adds to it. */
static void rush_follow_up(const Step *step)
{
    Game *game = step->game;
    Rush *rush = &game->rush;
    const Twist *twist = &twists[game->twist];
    if (twist->beat_seconds && rush->clock_ticks % (twist->beat_seconds * TICKS_PER_SECOND) == 0) {
        set_multiplier(game, game->multiplier + twist->climbs);
        if (twist->on_beat)
            twist->on_beat(step);
    }
    for (int i = 0; i < step->events->count; i++) {
        const GameEvent *event = &step->events->items[i];
        if (event->kind == EVENT_CAUGHT) {
            rush->lost_multiplier = max_int(rush->lost_multiplier, game->multiplier);
            set_multiplier(game, 1);
            int lost_ticks = twist->catch_seconds * TICKS_PER_SECOND / game_team_size(game);
            rush->clock_ticks = max_int(rush->clock_ticks - lost_ticks, 1);
        } else if (event->kind == EVENT_REVIVE) {
            set_multiplier(game, max_int(game->multiplier, rush->lost_multiplier - 1));
            rush->lost_multiplier = 0;
        } else if (event->kind == EVENT_LIFE_LOST) {
            rush->lost_multiplier = 0;
        } else if ((event->kind == EVENT_LINK || event->kind == EVENT_PINCER) &&
                   event->points > 0) {
            set_multiplier(game, game->multiplier + 1);
        }
    }
}

static MazeHalf due_half(const Game *game)
{
    return game->rush.bare[HALF_LEFT] ? HALF_LEFT : HALF_RIGHT;
}

static int add_tiles_under(const Body *body, const Grid *grid, Point *tiles)
{
    tiles[0] = body_next_tile(body, grid);
    tiles[1] = body_last_tile(body, grid);
    return 2;
}

Maze rush_next_shape(const Game *game, uint64_t seed)
{
    Point kept[2 * (MAX_PLAYERS + MAX_GHOSTS) + 1] = {game->teamwork.item_tile};
    int count = game->teamwork.item_ticks > 0;
    for (int id = 0; id < MAX_PLAYERS; id++)
        if (game->players[id].state != PLAYER_ABSENT)
            count += add_tiles_under(&game->players[id].body, &game->grid, kept + count);
    for (int id = 0; id < game->ghost_count; id++)
        count += add_tiles_under(&game->ghosts[id].body, &game->grid, kept + count);
    return maze_reshape(&game->board->maze, seed, game->level, due_half(game), kept, count);
}

void rush_refill(const Step *step, const Grid *before)
{
    Game *game = step->game;
    Grid *grid = &game->grid;
    MazeHalf half = due_half(game);
    for (int i = 0; i < grid_area(grid); i++)
        if (!is_in_half(grid, i % grid->width, half) && tile_is_food(grid->tiles[i]) &&
            !tile_is_food(before->tiles[i]))
            grid->tiles[i] = TILE_FLOOR;
    for (int id = 0; id < MAX_PLAYERS; id++)
        game->players[id].steering.run = (Run){0}; /* its junctions may be gone */
    game->rush.bare[half] = false;
    game->level++;
    game->fruit_ticks = FRUIT_TICKS;
    set_multiplier(game, game->multiplier + 1);
    step_add_event(
        step, EVENT_REFILL, NOBODY,
        (Point){half == HALF_LEFT ? grid->width / 4 : 3 * grid->width / 4, grid->height / 2}, 0);
}

const Progression rush_hooks = {rush_rules, rush_begin, rush_judge, rush_follow_up};
