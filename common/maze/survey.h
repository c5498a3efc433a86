/* A survey says what a maze holds, and how much of it a player can get to. */
#pragma once

#include "common/base/problem.h"
#include "common/maze/maze.h"

typedef struct {
    bool playable;
    Problem fault; /* It says why the maze is not playable. */
    int dots, cookies, player_starts, ghost_starts;
    /* The survey owns these, in reading order. They are the dots, cookies and player starts that
     * the stack DFS does not reach from the first player start, through tunnels and gates but not
     * through doors. */
    Point *unreachable;
    int unreachable_count;

    int gates, plates;
    /* These two are for a maze with gates, while they are shut. */
    bool plate_in_reach; /* One of the first two starts leads to a plate. */
    /* It counts from the first start. If there is any, the maze takes two. */
    int food_behind_gates;
} MazeSurvey;

/* Returns a copy of the grid in which every tile that a player can't walk to from `from` is a
 * wall. */
Grid maze_reachable(const Grid *grid, Point from, bool gates_open);

MazeSurvey maze_survey(const Maze *maze);
void maze_survey_free(MazeSurvey *survey);
