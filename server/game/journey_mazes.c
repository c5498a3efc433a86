#include "server/game/journey_mazes.h"

Maze journey_maze(int stage)
{
    return maze_builtin((stage - 1) % maze_builtin_count());
}
