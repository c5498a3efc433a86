#include "server/game/soundness.h"

#include "server/game/ghost.h"

static bool can_stand_on(Tile tile, bool passes_doors)
{
    return tile != TILE_WALL && (passes_doors || tile != TILE_DOOR);
}

/* On a centre, or on the line between two and heading along it. */
static bool is_on_a_track(const Body *body, const Grid *grid, bool passes_doors)
{
    bool vertical = direction_dy(body->dir) != 0;
    if (!body_at_centre(body) && (vertical ? body->x : body->y) % UNITS_PER_TILE != 0)
        return false;
    Body behind = *body;
    behind.dir = direction_opposite(body->dir);
    return can_stand_on(grid_at(grid, body_next_tile(body, grid)), passes_doors) &&
           can_stand_on(grid_at(grid, body_next_tile(&behind, grid)), passes_doors);
}

static bool only_food_is_gone(const Grid *now, const Grid *fresh)
{
    if (now->width != fresh->width || now->height != fresh->height)
        return false;
    for (int i = 0; i < grid_area(now); i++)
        if (now->tiles[i] != fresh->tiles[i] &&
            !(now->tiles[i] == TILE_FLOOR && tile_is_food((Tile)fresh->tiles[i])))
            return false;
    return true;
}

bool game_is_sound(const Game *game, Problem *problem)
{
    if (!only_food_is_gone(&game->grid, board_grid(game->board)))
        return problem_set(problem, "The maze does not match its layout.");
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
        if (!is_on_a_track(&ghost->body, &game->grid, ghost_contact(ghost) == CONTACT_NONE))
            return problem_set(problem, "Ghost %d is in a wall.", id);
    }
    return true;
}
