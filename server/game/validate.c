/* Checks a game that was read from a save, so that the rules never run on an impossible state. */
#include "server/game/game.h"

#include "server/game/ghosts/ghost.h"
#include "server/game/modes/stage.h"

static bool can_stand_on(Tile tile, bool passes_doors)
{
    return passes_doors ? tile != TILE_WALL : tile_is_walkable(tile);
}

/* On a centre, or on the line between two and heading along it. */
static bool is_on_a_track(const Body *body, const Grid *grid, bool passes_doors)
{
    bool vertical = direction_dy(body->dir) != 0;
    if (!body_at_centre(body) && (vertical ? body->x : body->y) % UNITS_PER_TILE != 0)
        return false;
    return can_stand_on(grid_at(grid, body_next_tile(body, grid)), passes_doors) &&
           can_stand_on(grid_at(grid, body_last_tile(body, grid)), passes_doors);
}

static bool can_come_from(const Game *game, Tile now, Tile fresh)
{
    if (!game_mode(game)->teamwork && (fresh == TILE_GATE || fresh == TILE_PLATE))
        return now == TILE_FLOOR;
    if (fresh == TILE_GATE)
        return now == (game->gates_open ? TILE_OPEN_GATE : TILE_GATE);
    return now == fresh || (now == TILE_FLOOR && tile_is_food(fresh));
}

static bool matches_board(const Game *game)
{
    const Grid *now = &game->grid;
    const Grid *fresh = board_grid(game->board);
    if (now->width != fresh->width || now->height != fresh->height)
        return false;
    for (int i = 0; i < grid_area(now); i++)
        if (!can_come_from(game, (Tile)now->tiles[i], (Tile)fresh->tiles[i]))
            return false;
    return grid_contains(now, game->teamwork.item_tile);
}

static bool fight_is_sound(const Game *game)
{
    const Fight *fight = &game->fight;
    const Boss *boss = game_boss(game);
    bool sound = fight->health <= boss->health && game->ghost_count >= boss->parts &&
                 (!fight->boss || fight->boss == journey_stage(game->level)->boss);
    for (int id = 0; id < game->ghost_count; id++)
        sound &= ghost_state_is_boss(game->ghosts[id].state) == (id < boss->parts);
    for (int i = 0; i < fight->blasts.count; i++)
        sound &= grid_contains(&game->grid, fight->blasts.items[i].tile);
    /* Without its clock, a boss would stay as it is for ever. */
    return sound && (fight->health == 0 || fight->ticks > 0);
}

/* A client refuses a crown or a throne that is off the maze. */
static bool crown_fits(const Game *game)
{
    return !stage_wants_crown(game) ||
           (grid_contains(&game->grid, journey_stage(game->level)->crown) &&
            grid_contains(&game->grid, journey_stage(game->level)->throne));
}

bool game_is_valid(const Game *game, Problem *problem)
{
    if (!matches_board(game))
        return problem_set(problem, "The maze does not match its layout.");
    if (game_mode(game)->has_stages && game->level + (game->phase == GAME_CLEARED) > JOURNEY_STAGES)
        return problem_set(problem, "The journey has no such stage.");
    if (!fight_is_sound(game) || !crown_fits(game))
        return problem_set(problem, "The stage has no such boss or crown.");
    if (game_mode(game)->refills &&
        (game->phase == GAME_CLEARED || game->grid.width != MAZE_DEFAULT_WIDTH ||
         game->grid.height != MAZE_DEFAULT_HEIGHT))
        return problem_set(problem, "This is no rush.");
    if (game->phase == GAME_COUNTDOWN && game->phase_ticks == 0)
        return problem_set(problem, "The countdown has no time left.");
    for (int id = 0; id < MAX_PLAYERS; id++) {
        const Player *player = &game->players[id];
        if (player->state != PLAYER_ABSENT && !is_on_a_track(&player->body, &game->grid, false))
            return problem_set(problem, "Player %d is in a wall.", id);
        if (player->stats.score > game->score)
            return problem_set(problem, "Player %d has more points than the team.", id);
    }
    for (int id = 0; id < game->ghost_count; id++) {
        const Ghost *ghost = &game->ghosts[id];
        if (!is_on_a_track(&ghost->body, &game->grid, ghost_state_facts[ghost->state].passes_doors))
            return problem_set(problem, "Ghost %d is in a wall.", id);
    }
    return true;
}
