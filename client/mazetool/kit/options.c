#include "client/mazetool/kit/options.h"

#include <stdio.h>
#include <string.h>

#include "common/base/array.h"
#include "common/base/numbers.h"
#include "common/maze/files/open.h"
#include "common/terms/version.h"

static const CommandSpec command_specs[] = {
    [TOOL_EDIT] = {"edit", "[FILE]", "draw a maze, play it, and let bots try it"},
    [TOOL_CHECK] = {"check", "MAZE", "prove that it can be finished, or draw what is out of reach"},
    [TOOL_SOLVE] = {"solve", "MAZE", "find a path, and compare, draw or animate the searches"},
    [TOOL_GENERATE] = {"generate", NULL, "print a new maze"},
    [TOOL_SHOW] = {"show", "MAZE", "print it in the character form, ready to edit"},
    [TOOL_LIST] = {"list", NULL, "name the built-in mazes"},
    [TOOL_HELP] = {"help", "[COMMAND]", NULL},
};

enum {
    FOR_SOLVE = COMMAND_BIT(TOOL_SOLVE),
    FOR_RESULTS = FOR_SOLVE | COMMAND_BIT(TOOL_CHECK),
    FOR_MAZES = FOR_RESULTS | COMMAND_BIT(TOOL_SHOW) | COMMAND_BIT(TOOL_EDIT),
    FOR_GENERATE = COMMAND_BIT(TOOL_GENERATE),
};

static ToolOptions parsed = {
    .algorithm = ALGORITHM_ASTAR, .width = MAZE_DEFAULT_WIDTH, .height = MAZE_DEFAULT_HEIGHT};
/* These are read further by read_values. */
static const char *algorithm, *moves, *from, *to, *size;
static bool shuts_gates;

static const OptionSpec option_specs[] = {
    {"--legend", "SPEC", "what a file's symbols mean: wall=X,floor=_,start=S,goal=E",
     .commands = FOR_MAZES, .heading = "", .text = &parsed.legend},
    {"--json", NULL, "print the result of check or solve as JSON", .commands = FOR_RESULTS,
     .given = &parsed.json},
    {"--ascii", NULL, "draw the editor or an animation with ASCII only",
     .commands = FOR_SOLVE | COMMAND_BIT(TOOL_EDIT), .given = &parsed.ascii},
    {"--algo", "NAME", "dfs, dijkstra or astar; without it, compare the three",
     .commands = FOR_SOLVE, .heading = "Options of solve:", .text = &algorithm,
     .given = &parsed.has_algorithm},
    {"--moves", "4|8", "8 adds diagonals, which cost 14 to a straight step's 10",
     .commands = FOR_SOLVE, .text = &moves, .given = &parsed.has_moves},
    {"--wrap", NULL, "go through tunnels", .commands = FOR_SOLVE, .given = &parsed.rules.wraps},
    {"--open-doors", NULL, "go through the box door, as a ghost can", .commands = FOR_SOLVE,
     .given = &parsed.rules.doors_open},
    {"--shut-gates", NULL, "go round gates, as if nobody held a plate", .commands = FOR_SOLVE,
     .given = &shuts_gates},
    {"--from", "X,Y", "start here, not at the player start or the top left (0,0)",
     .commands = FOR_SOLVE, .text = &from, .given = &parsed.has_from},
    {"--to", "X,Y", "end here, not at the goal, the farthest dot or bottom right",
     .commands = FOR_SOLVE, .text = &to, .given = &parsed.has_to},
    {"--queries", "FILE", "solve each row of a table (sx sy gx gy) or of a .scen file",
     .commands = FOR_SOLVE, .text = &parsed.queries},
    {"--dead-ends", NULL, "with --queries, let astar search dead ends, as it does alone",
     .commands = FOR_SOLVE, .given = &parsed.dead_ends},
    {"--animate", NULL, "play the search step by step", .commands = FOR_SOLVE,
     .given = &parsed.animate},
    {"--race", NULL, "play the three searches side by side", .commands = FOR_SOLVE,
     .given = &parsed.race},
    {"--tree", NULL, "draw Dijkstra's whole shortest-path tree", .commands = FOR_SOLVE,
     .given = &parsed.tree},
    {"--trace", NULL, "print each expansion: the tile, g, h, f and the frontier",
     .commands = FOR_SOLVE, .given = &parsed.trace},
    {"--size", "WxH", "from 15x11 to 250x250; the default is 29x23", .commands = FOR_GENERATE,
     .heading = "Options of generate:", .text = &size},
    {"--seed", "N", "the same size and seed give the same maze", .commands = FOR_GENERATE,
     .high = INT64_MAX, .seed = &parsed.seed, .given = &parsed.has_seed},
};

static const CommandLineSpec spec = {
    .opening = "Usage: pacmates-maze COMMAND [OPTION]...\n"
               "Edits, checks, solves and generates mazes for pacmates.\n",
    .closing = "MAZE is a file, - for standard input, or names a built-in maze or your own.\n"
               "A legend can also name a dot, cookie, door, ghost, gate or plate; roles repeat.\n"
               "Exit status: 0 playable or found, 1 not, 2 a wrong call or an unreadable file.\n",
    .version = "pacmates-maze " PACMATES_VERSION,
    .commands = command_specs,
    .command_count = COUNT_OF(command_specs),
    .needs_command = true,
    .options = option_specs,
    .option_count = COUNT_OF(option_specs),
};

static bool refuse_value(const char *option, const char *text, const char *wanted, Problem *problem)
{
    return problem_set(problem, "%s takes %s, not \"%.80s\".", option, wanted, text);
}

static bool read_values(ToolOptions *options, Problem *problem)
{
    static const char place[] = "a column and a row, such as 3,0";
    options->animate |= options->race;
    options->rules.gates_open = !shuts_gates;
    options->rules.diagonals = moves && strcmp(moves, "8") == 0;
    if (moves && !options->rules.diagonals && strcmp(moves, "4") != 0)
        return refuse_value("--moves", moves, "4 or 8", problem);
    if (from && !parse_pair(from, ",", &options->from.x, &options->from.y))
        return refuse_value("--from", from, place, problem);
    if (to && !parse_pair(to, ",", &options->to.x, &options->to.y))
        return refuse_value("--to", to, place, problem);
    if (size && !parse_pair(size, "xX", &options->width, &options->height))
        return refuse_value("--size", size, "a width and a height, such as 29x23", problem);
    return options_choose("--algo", algorithm, algorithm_names, ALGORITHM_COUNT,
                          (int *)&options->algorithm, problem) ||
           refuse_value("--algo", algorithm, "dfs, dijkstra or astar", problem);
}

static bool fit_together(const ToolOptions *options, Problem *problem)
{
    if (options->race &&
        (options->queries || options->json || options->tree || options->has_algorithm))
        return problem_set(problem, "--race does not go with --algo, --queries, --json or --tree.");
    if (options->dead_ends && !options->queries)
        return problem_set(problem,
                           "--dead-ends goes with --queries; one search always enters them.");
    if (options->queries && (options->has_from || options->has_to || options->animate))
        return problem_set(problem, "--queries does not go with --from, --to or --animate.");
    if (options->queries && strcmp(options->queries, "-") == 0 && strcmp(options->maze, "-") == 0)
        return problem_set(problem, "The maze and the queries can't both be standard input.");
    if (options->animate && options->json)
        return problem_set(problem, "--animate does not go with --json.");
    if (options->tree && (options->queries || options->has_to || options->animate || options->json))
        return problem_set(problem,
                           "--tree does not go with --to, --queries, --json or --animate.");
    if (options->tree && options->has_algorithm && options->algorithm != ALGORITHM_DIJKSTRA)
        return problem_set(problem, "Only dijkstra gives a --tree.");
    if (options->trace && (options->queries || options->json || options->animate || options->tree))
        return problem_set(
            problem, "--trace does not go with --queries, --json, --animate, --race or --tree.");
    return true;
}

OptionsOutcome tool_options_parse(int argc, char **argv, ToolOptions *options, Problem *problem)
{
    CommandLine line;
    OptionsOutcome outcome = options_parse(&spec, argc, argv, &line, problem);
    if (outcome != OPTIONS_RUN)
        return outcome;
    if (line.command == TOOL_HELP) {
        options_print_help(&spec, stdout);
        return OPTIONS_DONE;
    }
    *options = parsed;
    options->command = (ToolCommand)line.command;
    static Path own_maze;
    options->maze = maze_locate(line.operand, &own_maze);
    bool good = read_values(options, problem) && fit_together(options, problem);
    return good ? OPTIONS_RUN : OPTIONS_WRONG;
}
