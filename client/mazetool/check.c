/* Carries out the command `check`. */
#include <stdio.h>
#include <stdlib.h>

#include "client/mazetool/kit/diagram.h"
#include "client/mazetool/kit/options.h"
#include "common/maze/survey.h"
#include "common/system/program.h"

static void print_count(int count, const char *thing, const char *after)
{
    printf("%d %s%s%s", count, thing, count == 1 ? "" : "s", after);
}

static void print_unreachable(const Maze *maze, const MazeSurvey *survey)
{
    Grid diagram = maze_to_drawing(maze);
    for (int i = 0; i < survey->unreachable_count; i++)
        grid_set(&diagram, survey->unreachable[i], (Tile)SYMBOL_UNREACHABLE);
    diagram_print(
        &diagram,
        phrase_format("%c unreachable (%d)", SYMBOL_UNREACHABLE, survey->unreachable_count).text);
    grid_free(&diagram);
}

static void print_report(const Maze *maze, const MazeSurvey *survey)
{
    if (survey->unreachable_count > 0 && maze->player_start_count > 0)
        print_unreachable(maze, survey);
    printf("%dx%d tiles, ", maze->grid.width, maze->grid.height);
    print_count(survey->dots, "dot", ", ");
    print_count(survey->cookies, "cookie", ", ");
    if (survey->gates + survey->plates > 0) {
        print_count(survey->gates, "gate", ", ");
        print_count(survey->plates, "plate", ", ");
    }
    print_count(maze->player_start_count, "player start", ", ");
    print_count(maze->ghost_start_count, "ghost start", "\n");
    if (survey->playable)
        puts("Playable: every dot, cookie and player start can be reached.");
    if (survey->playable && survey->food_behind_gates > 0)
        printf("It takes two: one holds a plate for the other, with %d to eat behind the gates.\n",
               survey->food_behind_gates);
}

static void print_json(const Maze *maze, const MazeSurvey *survey)
{
    printf("{\"width\":%d,\"height\":%d,\"dots\":%d,\"cookies\":%d,\"unreachable\":%d,",
           maze->grid.width, maze->grid.height, survey->dots, survey->cookies,
           survey->unreachable_count);
    if (survey->gates + survey->plates > 0)
        printf("\"gates\":%d,\"plates\":%d,\"takes_two\":%s,", survey->gates, survey->plates,
               survey->playable && survey->food_behind_gates > 0 ? "true" : "false");
    printf("\"playable\":%s}\n", survey->playable ? "true" : "false");
}

int tool_check(const ToolOptions *options, const Maze *maze)
{
    MazeSurvey survey = maze_survey(maze);
    (options->json ? print_json : print_report)(maze, &survey);
    bool playable = survey.playable;
    if (!playable)
        program_complain("%.400s is not playable: %s", options->maze, survey.fault.text);
    maze_survey_free(&survey);
    return playable ? EXIT_SUCCESS : EXIT_FAILURE;
}
