/* Where a boss goes, and where it aims. Its states are in ghost_states.c, with the others. */
#include "server/game/ghosts/ghost.h"

#include <limits.h>

#include "server/game/ghosts/senses.h"

enum { WHOLE_MAZE_TILES = STEPS_FAR - 1 };

/* Its prey may have fallen or left since it was chosen. */
bool boss_has_prey(const Game *game, const Ghost *ghost)
{
    return ghost->prey != NOBODY && player_is_standing(&game->players[ghost->prey]);
}

/* The way that the parts before it took, of which the nearest knows best. */
static Direction follow_chain(const Game *game, const Ghost *ghost, Point tile,
                              const Direction *ways, int count)
{
    for (int id = ghost->id - 1; id >= 0; id--) {
        Point passed = body_last_tile(&game->ghosts[id].body, &game->grid);
        for (int i = 0; i < count; i++)
            if (point_equal(grid_neighbour(&game->grid, tile, ways[i]), passed))
                return ways[i];
    }
    return ways[0];
}

/* If gates are in the way, it prowls as near to its prey as it can get. */
static Direction close_on_prey(const Step *step, const Ghost *ghost, Point tile,
                               const Direction *ways, int count)
{
    const Game *game = step->game;
    const uint16_t *steps = senses_field(step, ghost->prey, WHOLE_MAZE_TILES);
    Point prey = game_player_tile(game, ghost->prey);
    Direction best = ways[0];
    int least = INT_MAX;
    for (int i = 0; i < count; i++) {
        Point next = grid_neighbour(&game->grid, tile, ways[i]);
        int cost = steps[grid_index(&game->grid, next)];
        if (cost == STEPS_FAR)
            cost += abs(next.x - prey.x) + abs(next.y - prey.y);
        if (cost < least) {
            best = ways[i];
            least = cost;
        }
    }
    return best;
}

/* A boss never turns round, so it can be led, and a chain never runs back over itself. */
Direction boss_steer(const Step *step, const Ghost *ghost, Point tile)
{
    const Game *game = step->game;
    Direction ways[DIRECTION_COUNT];
    int count = game_ways_on(game, tile, ghost->body.dir, ways);
    if (count > 1 && game_boss(game)->is_chain && ghost->id > 0)
        return follow_chain(game, ghost, tile, ways, count);
    if (count > 1 && boss_has_prey(game, ghost))
        return close_on_prey(step, ghost, tile, ways, count);
    return count ? ways[0] : DIR_NONE;
}

/* The parts of a chain have only their head's prey, and a second twin takes the next player. */
int boss_prey(const Game *game, const Ghost *ghost)
{
    if (ghost->id == 0 || game->fight.mark == NOBODY)
        return game->fight.mark;
    return game_boss(game)->is_chain ? NOBODY : game_next_standing(game, game->fight.mark);
}

void boss_aim(Game *game)
{
    const Boss *boss = game_boss(game);
    Blasts *blasts = &game->fight.blasts;
    int own_reach = boss->own_reach[game_boss_phase(game)];
    int player_reach = boss->player_reach[game_boss_phase(game)];
    *blasts = (Blasts){0};
    for (int id = 0; id < (boss->is_chain ? 1 : boss->parts) && own_reach > 0; id++)
        blasts->items[blasts->count++] = (Blast){game_ghost_tile(game, id), own_reach};
    for (int id = 0; id < MAX_PLAYERS && player_reach > 0; id++)
        if (player_is_standing(&game->players[id]))
            blasts->items[blasts->count++] = (Blast){game_player_tile(game, id), player_reach};
}
