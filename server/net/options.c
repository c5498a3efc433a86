#include "server/net/options.h"

#include <getopt.h>
#include <inttypes.h>
#include <stdio.h>

#include "common/version.h"

enum { DEFAULT_LIVES = 3, DEFAULT_CLIENTS = 1000, DEFAULT_PER_IP = 32, MAX_LIMIT = 1000000 };

static const char help[] =
    "Usage: pacmates-server [OPTION]...\n"
    "Serves rooms of cooperative Pac-Man. Players connect with `pacmates join`.\n"
    "\n"
    "  --listen ADDR     an address or host name, or `any` (127.0.0.1)\n"
    "  --port N          0 picks a free one (7226)\n"
    "  --data DIR        scores, saved rooms and the key ($XDG_DATA_HOME/pacmates)\n"
    "  --key-file FILE   demand the key in FILE, which is made if it is missing\n"
    "  --public          demand no key, even beyond loopback\n"
    "\n"
    "  --maze NAME|FILE  play only this: a built-in maze, `tour`, `random` or a file\n"
    "  --seed N          the same seed and keys give the same game\n"
    "  --lives N         a team's spare lives, 1 to 99 (3)\n"
    "\n"
    "  --max-clients N   connections in all (1000)\n"
    "  --max-rooms N     rooms in all (1000, or --max-clients if that is more)\n"
    "  --max-per-ip N    connections from one address; 0 lifts all limits by address (32)\n"
    "\n"
    "  --attached        run for a parent program: print the key, and stop when input ends\n"
    "  --private         with --attached: use a one-time key, and save no rooms\n"
    "  --help, --version\n"
    "\n"
    "The link is not encrypted. See pacmates-server(6).\n";

/* Beyond every character, so that a short option is never taken for one of these. */
enum {
    LISTEN = 256,
    PORT,
    DATA,
    KEY_FILE,
    PUBLIC,
    MAZE,
    SEED,
    LIVES,
    MAX_CLIENTS,
    MAX_ROOMS,
    MAX_PER_IP,
    ATTACHED,
    PRIVATE,
    HELP,
    VERSION,
};

static const struct option flags[] = {
    {"listen", required_argument, NULL, LISTEN},
    {"port", required_argument, NULL, PORT},
    {"data", required_argument, NULL, DATA},
    {"key-file", required_argument, NULL, KEY_FILE},
    {"public", no_argument, NULL, PUBLIC},
    {"maze", required_argument, NULL, MAZE},
    {"seed", required_argument, NULL, SEED},
    {"lives", required_argument, NULL, LIVES},
    {"max-clients", required_argument, NULL, MAX_CLIENTS},
    {"max-rooms", required_argument, NULL, MAX_ROOMS},
    {"max-per-ip", required_argument, NULL, MAX_PER_IP},
    {"attached", no_argument, NULL, ATTACHED},
    {"private", no_argument, NULL, PRIVATE},
    {"help", no_argument, NULL, HELP},
    {"version", no_argument, NULL, VERSION},
    {0},
};

static bool take_number(const char *flag, int64_t low, int64_t high, int64_t *value,
                        Problem *problem)
{
    return parse_integer(optarg, low, high, value) ||
           problem_set(problem, "--%s takes a number from %" PRId64 " to %" PRId64 ", not \"%s\".",
                       flag, low, high, optarg);
}

static bool take_int(const char *flag, int low, int high, int *value, Problem *problem)
{
    int64_t number = 0;
    bool taken = take_number(flag, low, high, &number, problem);
    *value = (int)number;
    return taken;
}

static bool take_text(const char *flag, const char **value, Problem *problem)
{
    *value = optarg;
    return *optarg || problem_set(problem, "--%s can't be empty.", flag);
}

static bool take_option(const struct option *flag, Options *options, Problem *problem)
{
    int64_t seed = 0;
    switch (flag->val) {
    case LISTEN:
        return take_text(flag->name, &options->listen, problem);
    case PORT:
        return take_int(flag->name, 0, UINT16_MAX, &options->port, problem);
    case DATA:
        return take_text(flag->name, &options->data, problem);
    case KEY_FILE:
        return take_text(flag->name, &options->key_file, problem);
    case MAZE:
        return take_text(flag->name, &options->hub.maze, problem);
    case SEED:
        options->hub.seeded = take_number(flag->name, 0, INT64_MAX, &seed, problem);
        options->hub.seed = (uint64_t)seed;
        return options->hub.seeded;
    case LIVES:
        return take_int(flag->name, 1, 99, &options->hub.lives, problem);
    case MAX_CLIENTS:
        return take_int(flag->name, 1, MAX_LIMIT, &options->hub.max_clients, problem);
    case MAX_ROOMS:
        return take_int(flag->name, 1, MAX_LIMIT, &options->hub.max_rooms, problem);
    case MAX_PER_IP:
        return take_int(flag->name, 0, MAX_LIMIT, &options->hub.max_per_address, problem);
    default:
        options->is_public |= flag->val == PUBLIC;
        options->is_private |= flag->val == PRIVATE;
        options->attached |= flag->val == ATTACHED;
        return true;
    }
}

static bool fit_together(const Options *options, Problem *problem)
{
    if (options->is_public + options->is_private + (options->key_file != NULL) > 1)
        return problem_set(problem, "Give only one of --public, --private and --key-file.");
    if (options->is_private && !options->attached)
        return problem_set(problem, "--private needs --attached, or nobody would learn the key.");
    return true;
}

static void describe_bad_flag(int code, const char *word, Problem *problem)
{
    if (code == ':')
        problem_set(problem, "%s needs a value.", word);
    else if (optopt > 0 && optopt < LISTEN)
        problem_set(problem, "-%c is not an option; see --help.", optopt);
    else
        problem_set(problem, "%s is not an option; see --help.", word);
}

OptionsOutcome options_parse(int argc, char **argv, Options *options, Problem *problem)
{
    *options = (Options){
        .listen = "127.0.0.1",
        .port = DEFAULT_PORT,
        .hub = {.lives = DEFAULT_LIVES,
                .max_clients = DEFAULT_CLIENTS,
                .max_per_address = DEFAULT_PER_IP},
    };
    int index = 0;
    for (int code; (code = getopt_long(argc, argv, ":h", flags, &index)) != -1;) {
        if (code == HELP || code == 'h' || code == VERSION) {
            fputs(code == VERSION ? "pacmates-server " PACMATES_VERSION "\n" : help, stdout);
            return OPTIONS_DONE;
        }
        if (code < LISTEN)
            describe_bad_flag(code, argv[optind - 1], problem);
        if (code < LISTEN || !take_option(&flags[index], options, problem))
            return OPTIONS_WRONG;
    }
    if (optind < argc) {
        problem_set(problem, "\"%s\" is not an option; see --help.", argv[optind]);
        return OPTIONS_WRONG;
    }
    return fit_together(options, problem) ? OPTIONS_RUN : OPTIONS_WRONG;
}
