#include "client/mazetool/kit/options.h"

#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

#include "common/base/array.h"
#include "common/base/numbers.h"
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

enum {
    LEGEND,
    JSON,
    ASCII,
    ALGO,
    MOVES,
    WRAP,
    OPEN_DOORS,
    SHUT_GATES,
    FROM,
    TO,
    QUERIES,
    DEAD_ENDS,
    ANIMATE,
    RACE,
    TREE,
    TRACE,
    SIZE,
    SEED
};

static const OptionSpec option_specs[] = {
    [LEGEND] = {"--legend", "SPEC", "what a file's symbols mean: wall=X,floor=_,start=S,goal=E",
                .commands = FOR_MAZES, .heading = ""},
    [JSON] = {"--json", NULL, "print the result of check or solve as JSON",
              .commands = FOR_RESULTS},
    [ASCII] = {"--ascii", NULL, "draw the editor or an animation with ASCII only",
               .commands = FOR_SOLVE | COMMAND_BIT(TOOL_EDIT)},
    [ALGO] = {"--algo", "NAME", "dfs, dijkstra or astar; without it, compare the three",
              .commands = FOR_SOLVE, .heading = "Options of solve:"},
    [MOVES] = {"--moves", "4|8", "8 adds diagonals, which cost 14 to a straight step's 10",
               .commands = FOR_SOLVE},
    [WRAP] = {"--wrap", NULL, "go through tunnels", .commands = FOR_SOLVE},
    [OPEN_DOORS] = {"--open-doors", NULL, "go through the box door, as a ghost can",
                    .commands = FOR_SOLVE},
    [SHUT_GATES] = {"--shut-gates", NULL, "go round gates, as if nobody held a plate",
                    .commands = FOR_SOLVE},
    [FROM] = {"--from", "X,Y", "start here, not at the player start or the top left (0,0)",
              .commands = FOR_SOLVE},
    [TO] = {"--to", "X,Y", "end here, not at the goal, the farthest dot or bottom right",
            .commands = FOR_SOLVE},
    [QUERIES] = {"--queries", "FILE", "solve each row of a table (sx sy gx gy) or of a .scen file",
                 .commands = FOR_SOLVE},
    [DEAD_ENDS] = {"--dead-ends", NULL,
                   "with --queries, let astar search dead ends, as it does alone",
                   .commands = FOR_SOLVE},
    [ANIMATE] = {"--animate", NULL, "play the search step by step", .commands = FOR_SOLVE},
    [RACE] = {"--race", NULL, "play the three searches side by side", .commands = FOR_SOLVE},
    [TREE] = {"--tree", NULL, "draw Dijkstra's whole shortest-path tree", .commands = FOR_SOLVE},
    [TRACE] = {"--trace", NULL, "print each expansion: the tile, g, h, f and the frontier",
               .commands = FOR_SOLVE},
    [SIZE] = {"--size", "WxH", "from 15x11 to 250x250; the default is 29x23",
              .commands = FOR_GENERATE, .heading = "Options of generate:"},
    [SEED] = {"--seed", "N", "the same size and seed give the same maze", .commands = FOR_GENERATE,
              .high = INT64_MAX},
};

static const CommandLineSpec spec = {
    .opening = "Usage: pacmates-maze COMMAND [OPTION]...\n"
               "Edits, checks, solves and generates mazes for pacmates.\n",
    .closing = "MAZE is a file, - for standard input, or the name of a built-in maze.\n"
               "A legend can also name a dot, cookie, door, ghost, gate or plate; roles repeat.\n"
               "Exit status: 0 playable or found, 1 not, 2 a wrong call or an unreadable file.\n",
    .version = "pacmates-maze " PACMATES_VERSION,
    .commands = command_specs,
    .command_count = COUNT_OF(command_specs),
    .needs_command = true,
    .options = option_specs,
    .option_count = COUNT_OF(option_specs),
};

bool tool_parse_pair(const char *text, const char *separators, int *first, int *second)
{
    char head[16];
    int length = (int)strcspn(text, separators);
    if (!text[length] || snprintf(head, sizeof head, "%.*s", length, text) >= (int)sizeof head)
        return false;
    const char *tail = text + length + 1;
    int64_t a, b;
    if (!parse_integer(head, INT_MIN, INT_MAX, &a) ||
        !parse_integer(tail + strspn(tail, " "), INT_MIN, INT_MAX, &b))
        return false;
    *first = (int)a;
    *second = (int)b;
    return true;
}

static bool parse_algorithm(const char *text, Algorithm *algorithm)
{
    for (int i = 0; i < ALGORITHM_COUNT; i++) {
        if (strcasecmp(text, algorithm_names[i]) == 0) {
            *algorithm = (Algorithm)i;
            return true;
        }
    }
    return false;
}

static bool refuse_value(const CommandLine *line, int option, const char *wanted, Problem *problem)
{
    return problem_set(problem, "%s takes %s, not \"%.80s\".", option_specs[option].name, wanted,
                       line->texts[option]);
}

/* Reads the values that are more than a number or a name of a file. */
static bool read_values(const CommandLine *line, ToolOptions *options, Problem *problem)
{
    static const char place[] = "a column and a row, such as 3,0";
    const char *const *texts = line->texts;
    if (texts[ALGO] && !parse_algorithm(texts[ALGO], &options->algorithm))
        return refuse_value(line, ALGO, "dfs, dijkstra or astar", problem);
    if (texts[MOVES] && !options->rules.diagonals && strcmp(texts[MOVES], "4") != 0)
        return refuse_value(line, MOVES, "4 or 8", problem);
    if (texts[FROM] && !tool_parse_pair(texts[FROM], ",", &options->from.x, &options->from.y))
        return refuse_value(line, FROM, place, problem);
    if (texts[TO] && !tool_parse_pair(texts[TO], ",", &options->to.x, &options->to.y))
        return refuse_value(line, TO, place, problem);
    if (texts[SIZE] && !tool_parse_pair(texts[SIZE], "xX", &options->width, &options->height))
        return refuse_value(line, SIZE, "a width and a height, such as 29x23", problem);
    return true;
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
    *options = (ToolOptions){
        .command = (ToolCommand)line.command,
        .maze = line.operand,
        .legend = line.texts[LEGEND],
        .queries = line.texts[QUERIES],
        .json = line.texts[JSON],
        .ascii = line.texts[ASCII],
        .animate = line.texts[ANIMATE] || line.texts[RACE],
        .race = line.texts[RACE],
        .dead_ends = line.texts[DEAD_ENDS],
        .tree = line.texts[TREE],
        .trace = line.texts[TRACE],
        .has_algorithm = line.texts[ALGO],
        .has_moves = line.texts[MOVES],
        .has_from = line.texts[FROM],
        .has_to = line.texts[TO],
        .has_seed = line.texts[SEED],
        .algorithm = ALGORITHM_ASTAR,
        .rules = {.diagonals = line.texts[MOVES] && strcmp(line.texts[MOVES], "8") == 0,
                  .wraps = line.texts[WRAP],
                  .doors_open = line.texts[OPEN_DOORS],
                  .gates_open = !line.texts[SHUT_GATES]},
        .width = MAZE_DEFAULT_WIDTH,
        .height = MAZE_DEFAULT_HEIGHT,
        .seed = (uint64_t)line.numbers[SEED],
    };
    bool good = read_values(&line, options, problem) && fit_together(options, problem);
    return good ? OPTIONS_RUN : OPTIONS_WRONG;
}
