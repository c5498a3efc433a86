#include "client/app/options.h"

#include <getopt.h>
#include <inttypes.h>
#include <pwd.h>
#include <string.h>
#include <unistd.h>

#include "common/base/array.h"
#include "common/base/numbers.h"
#include "common/base/text.h"

const char options_help[] =
    "Usage: pacmates [COMMAND] [OPTION]...\n"
    "Cooperative Pac-Man for the terminal. With no command, a menu opens.\n"
    "\n"
    "  solo              play on a private server, alone or with bots\n"
    "  host              start a server for friends, show the invite, and play\n"
    "  join ADDRESS      play on a server\n"
    "  watch ADDRESS     look on\n"
    "  replay FILE       play a recording\n"
    "  rooms ADDRESS     list a server's rooms\n"
    "  scores [ADDRESS]  list its high scores, or this machine's\n"
    "  status ADDRESS    show its load\n"
    "  guest ADDRESS     the game on one server and nothing else, for ssh\n"
    "\n"
    "ADDRESS is [KEY@]HOST[:PORT][/ROOM]; write IPv6 as [::1]:7226.\n"
    "\n"
    "  --name NAME       the name others see (your login name)\n"
    "  --ascii           draw with ASCII only\n"
    "  --record FILE     record the game to a new file\n"
    "  --room ROOM       the room to enter (lobby)\n"
    "  --unlisted        keep a room that you open out of the room list\n"
    "  --key-file FILE   read the server's key from a file\n"
    "  --json            print rooms, scores or status as JSON\n"
    "  --help, --version\n"
    "\n"
    "For solo and host:\n"
    "  --maze NAME|FILE  play every level on this maze\n"
    "  --seed N          make the ghosts' choices repeatable\n"
    "  --lives N         start with 1 to 99 lives\n"
    "  --data DIR        keep scores here (~/.local/share/pacmates)\n"
    "For host:\n"
    "  --listen ADDR     listen on one address only (all of them)\n"
    "  --port N          listen on this port (7226; 0 picks a free one)\n"
    "  --public          let people in without a key\n"
    "\n"
    "In the game, arrows, WASD or hjkl steer, and ? shows all keys and the rules.\n";

/* Sets of commands. */
#define ONLY(command) (1U << (command))
enum {
    HOSTING = ONLY(COMMAND_MENU) | ONLY(COMMAND_HOST),
    SERVING = HOSTING | ONLY(COMMAND_SOLO),
    PLAYING = SERVING | ONLY(COMMAND_JOIN) | ONLY(COMMAND_WATCH),
    ASKING = ONLY(COMMAND_ROOMS) | ONLY(COMMAND_SCORES) | ONLY(COMMAND_STATUS),
    DIALING = ASKING | ONLY(COMMAND_JOIN) | ONLY(COMMAND_WATCH) | ONLY(COMMAND_GUEST),
    DRAWING = PLAYING | ONLY(COMMAND_GUEST) | ONLY(COMMAND_REPLAY),
};

static const char *const command_names[] = {
    [COMMAND_MENU] = "menu",     [COMMAND_SOLO] = "solo",   [COMMAND_HOST] = "host",
    [COMMAND_JOIN] = "join",     [COMMAND_WATCH] = "watch", [COMMAND_GUEST] = "guest",
    [COMMAND_REPLAY] = "replay", [COMMAND_ROOMS] = "rooms", [COMMAND_SCORES] = "scores",
    [COMMAND_STATUS] = "status",
};

static const struct {
    const char *spelling;
    int argument;
    unsigned taken_by;
    unsigned passed_on_by; /* to the command's own server */
    int64_t low, high;     /* for a number */
} flag_rules[FLAG_COUNT] = {
    [FLAG_NAME] = {"--name", required_argument, DRAWING | ASKING, 0, 0, 0},
    [FLAG_ASCII] = {"--ascii", no_argument, DRAWING | ASKING, 0, 0, 0},
    [FLAG_RECORD] = {"--record", required_argument, PLAYING, 0, 0, 0},
    [FLAG_ROOM] = {"--room", required_argument, PLAYING, 0, 0, 0},
    [FLAG_UNLISTED] = {"--unlisted", no_argument, PLAYING, 0, 0, 0},
    [FLAG_JSON] = {"--json", no_argument, ASKING, 0, 0, 0},
    [FLAG_MAZE] = {"--maze", required_argument, SERVING, SERVING, 0, 0},
    [FLAG_SEED] = {"--seed", required_argument, SERVING, SERVING, 0, INT64_MAX},
    [FLAG_LIVES] = {"--lives", required_argument, SERVING, SERVING, 1, 99},
    [FLAG_DATA] = {"--data", required_argument, SERVING | ONLY(COMMAND_SCORES), SERVING | ASKING, 0,
                   0},
    [FLAG_LISTEN] = {"--listen", required_argument, HOSTING, HOSTING, 0, 0},
    [FLAG_PORT] = {"--port", required_argument, HOSTING, HOSTING, 0, UINT16_MAX},
    [FLAG_PUBLIC] = {"--public", no_argument, HOSTING, HOSTING, 0, 0},
    [FLAG_KEY_FILE] = {"--key-file", required_argument, HOSTING | DIALING, HOSTING, 0, 0},
};

/* What getopt_long returns: past any character, so that none is taken for a short option. */
enum {
    CODE_OPERAND = 1,
    CODE_FIRST_FLAG = 256,
    CODE_HELP = CODE_FIRST_FLAG + FLAG_COUNT,
    CODE_VERSION
};

static bool take_word(Options *options, const char *word, int position, Problem *problem)
{
    if (position == 1 && (ONLY(options->command) & (DIALING | ONLY(COMMAND_REPLAY)))) {
        options->operand = word;
        return true;
    }
    if (position > 0) /* not quoted, since an address may hold a key */
        return problem_set(problem, "Too many arguments for %s.", command_names[options->command]);
    for (int i = 0; i < COUNT_OF(command_names); i++) {
        if (strcmp(word, command_names[i]) == 0) {
            options->command = (Command)i;
            return true;
        }
    }
    return problem_set(problem, "There is no command \"%s\".", word);
}

static bool read_arguments(Options *options, int argc, char **argv, Problem *problem)
{
    struct option known[FLAG_COUNT + 3] = {[FLAG_COUNT] = {"help", no_argument, NULL, CODE_HELP},
                                           {"version", no_argument, NULL, CODE_VERSION}};
    for (int i = 0; i < FLAG_COUNT; i++)
        known[i] = (struct option){flag_rules[i].spelling + 2, flag_rules[i].argument, NULL,
                                   CODE_FIRST_FLAG + i};
    int words = 0;
    optind = 0;
    for (int code; (code = getopt_long(argc, argv, "-:h", known, NULL)) != -1;) {
        if (code == CODE_HELP || code == 'h' || code == CODE_VERSION) {
            options->command = code == CODE_VERSION ? COMMAND_VERSION : COMMAND_HELP;
            return true;
        }
        if (code == ':')
            return problem_set(problem, "%s needs a value.", argv[optind - 1]);
        if (code == '?' && optopt > 0 && optopt < CODE_FIRST_FLAG)
            return problem_set(problem, "There is no option -%c.", optopt);
        if (code == '?')
            return problem_set(problem, "There is no option %s.", argv[optind - 1]);
        if (code != CODE_OPERAND)
            options->flags[code - CODE_FIRST_FLAG] = optarg ? optarg : "";
        else if (!take_word(options, optarg, words++, problem))
            return false;
    }
    for (; optind < argc; optind++) /* after "--" */
        if (!take_word(options, argv[optind], words++, problem))
            return false;
    return true;
}

static bool check_flag(const Options *options, Flag flag, Problem *problem)
{
    const char *value = options->flags[flag];
    const char *spelling = flag_rules[flag].spelling;
    int64_t low = flag_rules[flag].low;
    int64_t high = flag_rules[flag].high;
    if (!value)
        return true;
    if (!(flag_rules[flag].taken_by & ONLY(options->command)))
        return problem_set(problem, "%s does not go with %s.", spelling,
                           command_names[options->command]);
    if (high > 0 && !parse_integer(value, low, high, &(int64_t){0}))
        return problem_set(problem, "%s takes a number from %" PRId64 " to %" PRId64 ".", spelling,
                           low, high);
    return true;
}

static bool read_operand(Options *options, Problem *problem)
{
    const char *command = command_names[options->command];
    if (options->command == COMMAND_REPLAY)
        return options->operand || problem_set(problem, "%s needs a FILE.", command);
    if (options->operand)
        return address_parse(options->operand, &options->address, problem);
    return !(ONLY(options->command) & DIALING) || options->command == COMMAND_SCORES ||
           problem_set(problem, "%s needs an ADDRESS.", command);
}

static bool read_name(Options *options, Problem *problem)
{
    if (options->flags[FLAG_NAME])
        return address_accept_name(options->flags[FLAG_NAME], options->name, problem);
    const struct passwd *user = getpwuid(getuid());
    if (options->command == COMMAND_GUEST) /* all guests share one login */
        TEXT_COPY(options->name, "guest");
    else if (!user || !address_accept_name(user->pw_name, options->name, &(Problem){0}))
        TEXT_COPY(options->name, "player");
    return true;
}

bool client_options_parse(Options *options, int argc, char **argv, Problem *problem)
{
    *options = (Options){0};
    if (!read_arguments(options, argc, argv, problem))
        return false;
    if (options->command == COMMAND_HELP || options->command == COMMAND_VERSION)
        return true;
    for (Flag flag = 0; flag < FLAG_COUNT; flag++)
        if (!check_flag(options, flag, problem))
            return false;
    const char *room = options->flags[FLAG_ROOM];
    return read_operand(options, problem) && read_name(options, problem) &&
           (!room || address_accept_room(room, options->address.room, problem));
}

void options_for_server(const Options *options, Command command,
                        const char *flags[MAX_SERVER_FLAGS])
{
    int count = 0;
    flags[count++] = "--attached";
    if (command != COMMAND_HOST) {
        flags[count++] = "--private";
        flags[count++] = "--port";
        flags[count++] = "0";
    } else if (!options->flags[FLAG_LISTEN]) {
        flags[count++] = "--listen";
        flags[count++] = "any";
    }
    for (Flag flag = 0; flag < FLAG_COUNT; flag++) {
        if (!options->flags[flag] || !(flag_rules[flag].passed_on_by & ONLY(command)))
            continue;
        flags[count++] = flag_rules[flag].spelling;
        if (flag_rules[flag].argument == required_argument)
            flags[count++] = options->flags[flag];
    }
    flags[count] = NULL;
}
