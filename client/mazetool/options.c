#include "client/mazetool/options.h"

#include <getopt.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

#include "common/base/array.h"
#include "common/base/numbers.h"
#include "common/maze/maze.h"

const char tool_usage[] =
    "Usage: pacmates-maze check MAZE [--json]\n"
    "       pacmates-maze solve MAZE [OPTION]...\n"
    "       pacmates-maze generate [--size WxH] [--seed N]\n"
    "       pacmates-maze show MAZE\n"
    "       pacmates-maze list\n"
    "\n"
    "  check      prove that a maze can be finished, or draw what is out of reach\n"
    "  solve      find a path, and draw what the search did\n"
    "  generate   print a new maze: 29x23, or any size from 15x11 to 250x250\n"
    "  show       print a maze in the character form, ready to edit\n"
    "  list       name the built-in mazes\n"
    "\n"
    "MAZE is a file, - for standard input, or the name of a built-in maze.\n"
    "\n"
    "Options of solve:\n"
    "  --algo dfs|dijkstra|astar   the search; without it, compare the three\n"
    "  --moves 4|8      8 adds diagonals, which cost 14 to a straight step's 10\n"
    "  --wrap           go through tunnels\n"
    "  --open-doors     go through the box door, as a ghost can\n"
    "  --from X,Y       default: the player start, or else the top left (0,0)\n"
    "  --to X,Y         default: the farthest dot, or else the bottom right\n"
    "  --queries FILE   a line of JSON for each row (sx sy gx gy, or a .scen file)\n"
    "  --json           print the result as JSON\n"
    "  --animate        play the search step by step\n"
    "  --tree           draw Dijkstra's whole shortest-path tree\n"
    "\n"
    "  -h, --help       show this text\n"
    "  --version        show the version\n"
    "\n"
    "Exit status: 0 playable or found, 1 not, 2 a wrong call or an unreadable file.\n";

static const char *const COMMAND_NAMES[] = {"check", "solve", "generate", "show", "list", "help"};

typedef enum {
    OPTION_HELP = 'h',
    OPTION_VERSION = UCHAR_MAX + 1,
    OPTION_JSON,
    OPTION_SIZE,
    OPTION_SEED,
    OPTION_ALGO,
    OPTION_MOVES,
    OPTION_WRAP,
    OPTION_OPEN_DOORS,
    OPTION_FROM,
    OPTION_TO,
    OPTION_QUERIES,
    OPTION_ANIMATE,
    OPTION_TREE,
} OptionId;

static const struct option OPTIONS[] = {
    {"help", no_argument, NULL, OPTION_HELP},
    {"version", no_argument, NULL, OPTION_VERSION},
    {"json", no_argument, NULL, OPTION_JSON},
    {"size", required_argument, NULL, OPTION_SIZE},
    {"seed", required_argument, NULL, OPTION_SEED},
    {"algo", required_argument, NULL, OPTION_ALGO},
    {"moves", required_argument, NULL, OPTION_MOVES},
    {"wrap", no_argument, NULL, OPTION_WRAP},
    {"open-doors", no_argument, NULL, OPTION_OPEN_DOORS},
    {"from", required_argument, NULL, OPTION_FROM},
    {"to", required_argument, NULL, OPTION_TO},
    {"queries", required_argument, NULL, OPTION_QUERIES},
    {"animate", no_argument, NULL, OPTION_ANIMATE},
    {"tree", no_argument, NULL, OPTION_TREE},
    {0},
};

static bool belongs_to(OptionId option, ToolCommand command)
{
    if (option == OPTION_SIZE || option == OPTION_SEED)
        return command == COMMAND_GENERATE;
    return command == COMMAND_SOLVE || (option == OPTION_JSON && command == COMMAND_CHECK);
}

static int find_name(const char *const *names, int count, const char *name)
{
    for (int i = 0; i < count; i++)
        if (strcasecmp(names[i], name) == 0)
            return i;
    return -1;
}

static bool parse_pair(const char *text, const char *separators, int *first, int *second)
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

static const char *parse_point(const char *text, Point *point)
{
    return parse_pair(text, ",", &point->x, &point->y) ? NULL : "a column and a row, such as 3,0";
}

/* Returns NULL, or else what the value should have been. */
static const char *apply(ToolOptions *options, OptionId option, const char *value)
{
    int64_t number = 0;
    switch (option) {
    case OPTION_SIZE:
        return parse_pair(value, "xX", &options->width, &options->height)
                   ? NULL
                   : "a width and a height, such as 29x23";
    case OPTION_SEED:
        options->has_seed = parse_integer(value, 0, INT64_MAX, &number);
        options->seed = (uint64_t)number;
        return options->has_seed ? NULL : "a whole number from 0 to 9223372036854775807";
    case OPTION_ALGO:
        number = find_name(algorithm_names, ALGORITHM_COUNT, value);
        options->has_algorithm = number >= 0;
        options->algorithm = options->has_algorithm ? (Algorithm)number : options->algorithm;
        return options->has_algorithm ? NULL : "dfs, dijkstra or astar";
    case OPTION_MOVES:
        options->rules.diagonals = strcmp(value, "8") == 0;
        return options->rules.diagonals || strcmp(value, "4") == 0 ? NULL : "4 or 8";
    case OPTION_FROM:
        options->has_from = true;
        return parse_point(value, &options->from);
    case OPTION_TO:
        options->has_to = true;
        return parse_point(value, &options->to);
    case OPTION_QUERIES:
        options->queries = value;
        return NULL;
    default:
        options->json |= option == OPTION_JSON;
        options->animate |= option == OPTION_ANIMATE;
        options->tree |= option == OPTION_TREE;
        options->rules.wraps |= option == OPTION_WRAP;
        options->rules.doors_open |= option == OPTION_OPEN_DOORS;
        return NULL;
    }
}

static bool read_operands(int count, char **operands, ToolOptions *options, Problem *problem)
{
    if (count == 0)
        return problem_set(problem, "name a command: check, solve, generate, show or list");
    int command = find_name(COMMAND_NAMES, COUNT_OF(COMMAND_NAMES), operands[0]);
    if (command < 0)
        return problem_set(
            problem, "'%.80s' is not a command: check, solve, generate, show or list", operands[0]);
    options->command = (ToolCommand)command;
    bool takes_maze =
        command == COMMAND_CHECK || command == COMMAND_SOLVE || command == COMMAND_SHOW;
    if (takes_maze && count < 2)
        return problem_set(problem, "%s needs a maze: a file, or the name of a built-in one",
                           COMMAND_NAMES[command]);
    if (count > 1 + takes_maze && command != COMMAND_HELP)
        return problem_set(problem, "'%.80s' is one argument too many", operands[1 + takes_maze]);
    options->maze = takes_maze ? operands[1] : NULL;
    return true;
}

static bool check_combination(const ToolOptions *options, Problem *problem)
{
    if (options->queries && (options->has_from || options->has_to || options->animate))
        return problem_set(problem, "--queries does not go with --from, --to or --animate");
    if (options->queries && strcmp(options->queries, "-") == 0 && strcmp(options->maze, "-") == 0)
        return problem_set(problem, "the maze and the queries cannot both be standard input");
    if (options->animate && options->json)
        return problem_set(problem, "--animate does not go with --json");
    if (options->tree && (options->queries || options->has_to || options->animate || options->json))
        return problem_set(problem, "--tree does not go with --to, --queries, --json or --animate");
    if (options->tree && options->has_algorithm && options->algorithm != ALGORITHM_DIJKSTRA)
        return problem_set(problem, "only dijkstra gives a --tree");
    return true;
}

static bool fail_on_option(int option, const char *argument, Problem *problem)
{
    if (option == ':')
        return problem_set(problem, "%.80s needs a value", argument);
    if (optopt > 0 && optopt <= UCHAR_MAX)
        return problem_set(problem, "unknown option -%c", optopt);
    return problem_set(problem, "unknown option %.80s", argument);
}

bool tool_options_parse(int argc, char **argv, ToolOptions *options, Problem *problem)
{
    *options = (ToolOptions){
        .algorithm = ALGORITHM_ASTAR, .width = MAZE_DEFAULT_WIDTH, .height = MAZE_DEFAULT_HEIGHT};
    bool given[COUNT_OF(OPTIONS)] = {0};
    for (int option, index = 0; (option = getopt_long(argc, argv, ":h", OPTIONS, &index)) != -1;) {
        if (option == OPTION_HELP || option == OPTION_VERSION) {
            options->command = option == OPTION_HELP ? COMMAND_HELP : COMMAND_VERSION;
            return true;
        }
        if (option == '?' || option == ':')
            return fail_on_option(option, argv[optind - 1], problem);
        const char *expected = apply(options, (OptionId)option, optarg);
        if (expected)
            return problem_set(problem, "--%s takes %s, not '%.80s'", OPTIONS[index].name, expected,
                               optarg);
        given[index] = true;
    }
    if (!read_operands(argc - optind, argv + optind, options, problem))
        return false;
    for (int i = 0; i < COUNT_OF(OPTIONS); i++)
        if (given[i] && !belongs_to((OptionId)OPTIONS[i].val, options->command))
            return problem_set(problem, "%s has no option --%s", COMMAND_NAMES[options->command],
                               OPTIONS[i].name);
    return check_combination(options, problem);
}
