#include "server/game/ghosts/senses.h"

#include "common/base/numbers.h"

enum { FIRST_LOOK_TILES = 10 };

const uint16_t *senses_field(const Step *step, int player_id, int radius_tiles)
{
    Game *game = step->game;
    Point source = game_player_tile(game, player_id);
    DistanceField *field = game_navigation(game)->fields
                               ? &game_navigation(game)->fields[grid_index(&game->grid, source)]
                               : &game->fields[player_id];
    radius_tiles = max_int(radius_tiles, 1);
    if (field->radius_tiles < radius_tiles || !point_equal(field->source, source)) {
        dijkstra_field(step->search, game_navigation(game)->graph, &source, 1, radius_tiles,
                       field->steps);
        field->source = source;
        field->radius_tiles = radius_tiles;
    }
    return field->steps;
}

int senses_steps(const Step *step, int player_id, Point from, int radius_tiles)
{
    const Grid *grid = &step->game->grid;
    Point to = game_player_tile(step->game, player_id);
    if (wrapped_gap(from.x, to.x, grid->width) + wrapped_gap(from.y, to.y, grid->height) >
        radius_tiles)
        return STEPS_FAR;
    int steps = senses_field(step, player_id, radius_tiles)[grid_index(grid, from)];
    return steps <= radius_tiles ? steps : STEPS_FAR;
}

int senses_nearest_prey(const Step *step, const Ghost *ghost, int radius_tiles)
{
    const Game *game = step->game;
    Point tile = body_tile(&ghost->body, &game->grid);
    int first = max_int(ghost->prey, 0);
    int nearest = NOBODY;
    /* Each player found narrows the search for the others. */
    for (int i = 0; i < MAX_PLAYERS && radius_tiles >= 0; i++) {
        int id = (first + i) % MAX_PLAYERS;
        int steps = player_is_prey(&game->players[id]) ? senses_steps(step, id, tile, radius_tiles)
                                                       : STEPS_FAR;
        if (steps != STEPS_FAR) {
            nearest = id;
            radius_tiles = steps - 1;
        }
    }
    return nearest;
}

/* Most often a player is near, so it looks a short way first: a small field is much cheaper. */
int senses_steps_to_threat(const Step *step, Point from, int radius_tiles)
{
    int nearest = STEPS_FAR;
    for (int radius = -1; radius < radius_tiles && nearest == STEPS_FAR;) {
        radius = min_int(max_int(2 * radius, FIRST_LOOK_TILES), radius_tiles);
        for (int id = 0; id < MAX_PLAYERS; id++)
            if (player_is_standing(&step->game->players[id]))
                nearest = min_int(nearest, senses_steps(step, id, from, min_int(radius, nearest)));
    }
    return nearest;
}
