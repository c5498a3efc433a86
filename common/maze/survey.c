#include "common/maze/survey.h"

#include <stdlib.h>

#include "common/base/alloc.h"
#include "common/base/numbers.h"
#include "common/search/trace.h"
#include "common/terms/limits.h"

Grid maze_reachable(const Grid *grid, Point from, bool gates_open)
{
    SearchGraph *graph =
        search_graph_new(grid, (SearchRules){.wraps = true, .gates_open = gates_open});
    Search *search = search_new(grid->width, grid->height);
    search_run(search, graph, ALGORITHM_DFS, &(SearchQuery){.from = from, .to = SEARCH_NO_GOAL});
    Grid reached = grid_copy(grid);
    for (Point at = {0, 0}; at.y < grid->height; at.y++)
        for (at.x = 0; at.x < grid->width; at.x++)
            if (grid_at(grid, at) != TILE_WALL && search_mark(search, at) == MARK_UNSEEN)
                grid_set(&reached, at, TILE_WALL);
    search_free(search);
    search_graph_free(graph);
    return reached;
}

static void find_unreachable(const Maze *maze, MazeSurvey *survey)
{
    const Grid *grid = &maze->grid;
    Grid reached = maze->player_start_count > 0 ? maze_reachable(grid, maze->player_starts[0], true)
                                                : grid_new(grid->width, grid->height, TILE_WALL);
    survey->unreachable =
        alloc_zeroed(survey->dots + survey->cookies + maze->player_start_count, sizeof(Point));
    Grid wanted = grid_copy(grid);
    for (int i = 0; i < maze->player_start_count; i++)
        grid_set(&wanted, maze->player_starts[i], TILE_DOT);
    for (int i = 0; i < grid_area(grid); i++)
        if (reached.tiles[i] == TILE_WALL && tile_is_food((Tile)wanted.tiles[i]))
            survey->unreachable[survey->unreachable_count++] = grid_point(grid, i);
    grid_free(&wanted);
    grid_free(&reached);
}

/* Any plate opens every gate. So if one of two players can get to a plate and stay there, the
 * other can eat all that is within reach through open gates. */
static void survey_gates(const Maze *maze, MazeSurvey *survey)
{
    for (int i = 0; i < min_int(maze->player_start_count, 2) && !survey->plate_in_reach; i++) {
        Grid reached = maze_reachable(&maze->grid, maze->player_starts[i], false);
        if (i == 0)
            survey->food_behind_gates = survey->dots - grid_count(&reached, TILE_DOT) +
                                        survey->cookies - grid_count(&reached, TILE_COOKIE);
        survey->plate_in_reach = grid_count(&reached, TILE_PLATE) > 0;
        grid_free(&reached);
    }
}

/* Makes the checks that need no search. */
static bool could_be_playable(const Maze *maze, Problem *problem)
{
    const Grid *grid = &maze->grid;
    if (maze->player_start_count == 0)
        return problem_set(problem, "the maze has no player start (P, or 9 in a maze of numbers; "
                                    "--legend start=X names another)");
    if (grid->width > MAX_PLAY_SIDE_TILES || grid->height > MAX_PLAY_SIDE_TILES)
        return problem_set(problem, "the maze is %dx%d tiles, and the limit for play is %dx%d",
                           grid->width, grid->height, MAX_PLAY_SIDE_TILES, MAX_PLAY_SIDE_TILES);
    if (maze->ghost_start_count > MAX_GHOSTS)
        return problem_set(problem, "the maze has %d ghost starts, and the limit is %d",
                           maze->ghost_start_count, MAX_GHOSTS);
    return true;
}

static bool can_open_gates(const Maze *maze, const MazeSurvey *survey, Problem *problem)
{
    if (survey->gates == 0 || survey->plate_in_reach)
        return true;
    if (survey->plates == 0)
        return problem_set(problem, "the maze has a gate (=), but no plate (^) to open it");
    return problem_set(problem, "with the gates shut, no plate can be reached from the %s",
                       maze->player_start_count > 1 ? "first two player starts" : "player start");
}

static bool judge(const Maze *maze, const MazeSurvey *survey, Problem *problem)
{
    if (!could_be_playable(maze, problem))
        return false;
    if (survey->dots + survey->cookies == 0)
        return problem_set(problem, "the maze has no dot or cookie to eat");
    if (survey->unreachable_count == 0)
        return can_open_gates(maze, survey, problem);

    Point first = survey->unreachable[0], start = maze->player_starts[0];
    Tile tile = grid_at(&maze->grid, first);
    const char *what = tile == TILE_DOT ? "dot" : tile == TILE_COOKIE ? "cookie" : "player start";
    if (survey->unreachable_count == 1)
        return problem_set(problem, "the %s at %d,%d is unreachable from the player start at %d,%d",
                           what, first.x, first.y, start.x, start.y);
    return problem_set(problem,
                       "the %s at %d,%d and %d more are unreachable from the player start at %d,%d",
                       what, first.x, first.y, survey->unreachable_count - 1, start.x, start.y);
}

MazeSurvey maze_survey(const Maze *maze)
{
    const Grid *grid = &maze->grid;
    MazeSurvey survey = {.dots = grid_count(grid, TILE_DOT),
                         .cookies = grid_count(grid, TILE_COOKIE),
                         .player_starts = maze->player_start_count,
                         .ghost_starts = maze->ghost_start_count,
                         .gates = grid_count(grid, TILE_GATE),
                         .plates = grid_count(grid, TILE_PLATE)};
    find_unreachable(maze, &survey);
    if (survey.gates > 0)
        survey_gates(maze, &survey);
    survey.playable = judge(maze, &survey, &survey.fault);
    return survey;
}

void maze_survey_free(MazeSurvey *survey)
{
    free(survey->unreachable);
    *survey = (MazeSurvey){0};
}

bool maze_is_playable(const Maze *maze, Problem *problem)
{
    if (!could_be_playable(maze, problem))
        return false;
    MazeSurvey survey = maze_survey(maze);
    free(survey.unreachable);
    return survey.playable || problem_set(problem, "%s", survey.fault.text);
}
