#include "client/app/core/options.h"

#include <pwd.h>
#include <string.h>
#include <unistd.h>

#include "client/model/address/address_finder.h"
#include "common/base/array.h"
#include "common/base/text.h"
#include "common/maze/files/open.h"
#include "common/terms/version.h"

/* Sets of commands. */
enum {
    HOSTING = COMMAND_BIT(COMMAND_MENU) | COMMAND_BIT(COMMAND_HOST),
    SERVING = HOSTING | COMMAND_BIT(COMMAND_SOLO),
    JOINING = COMMAND_BIT(COMMAND_JOIN) | COMMAND_BIT(COMMAND_WATCH),
    PLAYING = SERVING | JOINING,
    SEATED = SERVING | COMMAND_BIT(COMMAND_JOIN),
    ASKING = COMMAND_BIT(COMMAND_ROOMS) | COMMAND_BIT(COMMAND_SCORES) | COMMAND_BIT(COMMAND_STATUS),
    DIALING = ASKING | JOINING,
    STORING = SERVING | COMMAND_BIT(COMMAND_SCORES),
};

static const CommandSpec command_specs[] = {
    [COMMAND_MENU] = {"menu", NULL, NULL},
    [COMMAND_SOLO] = {"solo", NULL, "play on a private server, alone or with bots"},
    [COMMAND_HOST] = {"host", NULL, "start a server for friends, show the invite, and play"},
    [COMMAND_JOIN] = {"join", "ADDRESS", "play on a server"},
    [COMMAND_WATCH] = {"watch", "ADDRESS", "look on"},
    [COMMAND_REPLAY] = {"replay", "FILE", "play a recording"},
    [COMMAND_ROOMS] = {"rooms", "ADDRESS", "list a server's rooms"},
    [COMMAND_SCORES] = {"scores", "[ADDRESS]", "list its high scores, or this machine's"},
    [COMMAND_STATUS] = {"status", "ADDRESS", "show its load"},
};

static ClientOptions parsed;
static Path own_maze;

static const OptionSpec option_specs[] = {
    {"--name", "NAME", "the name others see (your login name)", .heading = "",
     .text = &parsed.overrides[SETTING_NAME]},
    {"--with", "NAME", "a second player on this keyboard", .commands = SEATED,
     .text = &parsed.with},
    {"--mode", "MODE", "classic, journey, rush, daily or teamwork, if you lead",
     .commands = SEATED | COMMAND_BIT(COMMAND_SCORES), .text = &parsed.mode_name},
    {"--stage", "N", "start the journey at a stage that you have reached", .commands = SEATED,
     .low = 1, .high = JOURNEY_STAGES, .number = &parsed.stage},
    {"--ascii", NULL, "draw with ASCII only", .given = &parsed.ascii},
    {"--graphics", "HOW", "draw with pixels, cells, kitty or sixel (auto)",
     .text = &parsed.overrides[SETTING_GRAPHICS]},
    {"--sound", "on|off", "play sound (on, unless over ssh)",
     .text = &parsed.overrides[SETTING_SOUND]},
    {"--record", "FILE", "record the game to a new file", .commands = PLAYING,
     .text = &parsed.record},
    {"--room", "ROOM", "the room to enter (any with a free seat)", .commands = PLAYING,
     .text = &parsed.room},
    {"--unlisted", NULL, "keep a room that you open out of the room list", .commands = PLAYING,
     .given = &parsed.unlisted},
    {"--json", NULL, "print rooms, scores or status as JSON", .commands = ASKING,
     .given = &parsed.json},
    {"--key-file", "FILE", "read the server's key from a file", .commands = HOSTING | DIALING,
     .text = &parsed.key_file},
    {"--maze", "NAME|FILE", "play every level on this maze, if you lead", .commands = SEATED,
     .text = &parsed.maze},
    {"--legend", "SPEC", "what that file's characters mean: wall=X,floor=_,start=S",
     .commands = SEATED, .text = &parsed.legend},
    {"--seed", "N", "make the ghosts' choices repeatable", .commands = SERVING, .high = INT64_MAX,
     .heading = "For solo and host:", .text = &parsed.seed},
    {"--lives", "N", "start with 1 to 99 lives", .commands = SERVING, .low = 1, .high = 99,
     .text = &parsed.lives},
    {"--data", "DIR", "keep scores here (~/.local/share/pacmates)", .commands = STORING,
     .text = &parsed.data},
    {"--on", "ADDRESS", "open a private room on that server, and start none here",
     .commands = COMMAND_BIT(COMMAND_HOST), .heading = "For host:", .text = &parsed.on},
    {"--internet", NULL, "invite friends anywhere: ask the router to let them in",
     .commands = HOSTING, .given = &parsed.internet},
    {"--advertise", "HOST", "name HOST[:PORT] in the invite", .commands = HOSTING,
     .text = &parsed.advertise},
    {"--listen", "ADDR", "listen on one address only (all of them)", .commands = HOSTING,
     .text = &parsed.listen},
    {"--port", "N", "listen on this port (7226 or the next free one; 0 is any)",
     .commands = HOSTING, .high = UINT16_MAX, .text = &parsed.port},
    {"--public", NULL, "let people in without a key", .commands = HOSTING,
     .given = &parsed.is_public},
    {"--no-ssh", NULL, "take no ssh guests", .commands = HOSTING, .given = &parsed.no_ssh},
};

static const CommandLineSpec spec = {
    .opening = "Usage: pacmates [COMMAND] [OPTION]...\n"
               "Cooperative Pac-Man for the terminal. With no command, a menu opens.\n",
    .closing = "ADDRESS is [KEY@]HOST[:PORT][+PIN][/ROOM], or an invite. IPv6 is [::1]:7226.\n"
               "The game shows its keys beside the maze. See pacmates(6).\n",
    .version = "pacmates " PACMATES_VERSION,
    .commands = command_specs,
    .command_count = COUNT_OF(command_specs),
    .wordy_commands = JOINING,
    .options = option_specs,
    .option_count = COUNT_OF(option_specs),
};

/* A shell splits an invite that has gained blanks, or has a sentence around it. */
static bool find_address(const CommandLine *line, Address *address, Problem *problem)
{
    Buffer text = {0};
    for (int i = 0; i < line->word_count; i++)
        buffer_printf(&text, "%s ", line->words[i]);
    bool found = address_find(text.bytes, address, problem);
    buffer_free(&text);
    return found &&
           (line->word_count == 1 || address->pin[0] ||
            problem_set(problem, "Too many arguments for %s.", command_specs[line->command].name));
}

static bool read_address(const CommandLine *line, ClientOptions *options, Problem *problem)
{
    const char *room = options->room;
    unsigned command = COMMAND_BIT(options->command);
    if (options->operand && (command & DIALING) && !find_address(line, &options->address, problem))
        return false;
    if (room && address_is_private(&options->address))
        return problem_set(problem, "That invite opens only its private room: leave --room out.");
    if (room || !(command & JOINING) || options->on)
        options->address.room_text[0] = '\0';
    return !room || address_accept_room(room, options->address.room, problem);
}

/* To host on a server is to join it, so the flags for a server of our own make no sense. */
static bool read_host_on(CommandLine *line, char **argv, Problem *problem)
{
    if (!parsed.on)
        return true;
    line->command = COMMAND_JOIN;
    line->operand = parsed.on;
    /* The address ends one of the arguments, in which its key will be hidden. */
    for (char **word = argv; *word; word++)
        if (strchr(*word, '\0') == strchr(line->operand, '\0'))
            line->words[0] = strchr(*word, '\0') - strlen(line->operand);
    line->word_count = 1;
    for (int i = 0; i < COUNT_OF(option_specs); i++) {
        const OptionSpec *option = &option_specs[i];
        bool for_join = !option->commands || (option->commands & COMMAND_BIT(COMMAND_JOIN));
        if (line->given[i] && option->text != &parsed.on &&
            (!for_join || option->text == &parsed.room))
            return problem_set(problem, "%s does not go with --on.", option->name);
    }
    return true;
}

/* Anybody on this machine can read a process's arguments. In an invite whose @ is escaped, the key
 * could be anywhere. */
static void hide_keys(const CommandLine *line)
{
    for (int i = 0; i < line->word_count; i++) {
        char *word = line->words[i];
        const char *at = strrchr(word, '@');
        if (line->word_count > 1 || strpbrk(word, "%=&"))
            at = strchr(word, '\0');
        memset(word, '*', at ? at - word : 0);
    }
}

static bool read_name(ClientOptions *options, Problem *problem)
{
    if (options->with && !address_accept_name(options->with, options->second_name, problem))
        return false;
    const struct passwd *user = getpwuid(getuid());
    if (!user || !address_accept_name(user->pw_name, options->login_name, &(Problem){0}))
        TEXT_COPY(options->login_name, "player");
    return true;
}

static bool apply_overrides(const ClientOptions *options, Settings *settings, Problem *problem)
{
    for (Setting setting = 0; setting < SETTING_FIRST_KEY; setting++) {
        const char *given = options->overrides[setting];
        Phrase flag = phrase_format("--%s", setting_spec(setting).name);
        if (given &&
            !(setting == SETTING_NAME ? address_accept_name(given, settings->name, problem)
                                      : settings_set(settings, setting, given, flag.text, problem)))
            return false;
    }
    return true;
}

static bool read_mode(ClientOptions *options, Problem *problem)
{
    const char *name = options->mode_name;
    options->mode = name ? mode_named(name) : options->stage ? MODE_JOURNEY : MODE_COUNT;
    if (options->mode == MODE_COUNT)
        return !name ||
               problem_set(problem, "--mode takes classic, journey, rush, daily or teamwork.");
    const Mode *mode = &modes[options->mode];
    if (options->stage && !mode->has_stages)
        return problem_set(problem, "--stage is for the journey, and %s has no stages.",
                           mode->name);
    return !options->maze || mode->takes_maze ||
           problem_set(problem, "--maze goes with classic or teamwork; %s has its own.",
                       mode->name);
}

static bool check_maze(const ClientOptions *options, Problem *problem)
{
    const char *maze = options->maze;
    if (maze && (strcmp(maze, "-") == 0 || strcmp(maze, "/dev/stdin") == 0))
        return problem_set(problem, "--maze can't read standard input, which is the game's "
                                    "keyboard; save the maze in a file.");
    return maze || !options->legend ||
           problem_set(problem, "--legend describes a file, so it needs --maze FILE.");
}

OptionsOutcome client_options_parse(int argc, char **argv, ClientOptions *options, Problem *problem)
{
    CommandLine line;
    parsed = (ClientOptions){0};
    OptionsOutcome outcome = options_parse(&spec, argc, argv, &line, problem);
    for (int i = 2; outcome == OPTIONS_WRONG && i < argc; i++)
        if (strcmp(argv[i - 1], "ssh") == 0 && strcmp(argv[i], "-p") == 0)
            problem_set(problem, SSH_LINE_MISTAKE);
    if (outcome != OPTIONS_RUN)
        return outcome;
    if (!read_host_on(&line, argv, problem))
        return OPTIONS_WRONG;
    *options = parsed;
    options->command = (Command)line.command;
    options->operand = line.operand;
    options->maze = maze_locate(parsed.maze, &own_maze);
    bool good = read_address(&line, options, problem) && read_name(options, problem) &&
                apply_overrides(options, &(Settings){0}, problem) && read_mode(options, problem) &&
                check_maze(options, problem);
    if (COMMAND_BIT(options->command) & DIALING)
        hide_keys(&line);
    return good ? OPTIONS_RUN : OPTIONS_WRONG;
}

Settings client_options_apply(const ClientOptions *options, Settings settings)
{
    apply_overrides(options, &settings, &(Problem){0});
    return settings;
}

void client_options_for_server(const ClientOptions *options, Command command,
                               const char *flags[MAX_SERVER_FLAGS])
{
    bool hosts = command == COMMAND_HOST, plays = command != COMMAND_SCORES;
    const struct {
        bool is_given;
        const char *flag, *value;
    } rows[] = {
        {true, "--attached", NULL},
        {hosts, "--announce", NULL},
        {!hosts, "--private", NULL},
        {!hosts, "--port", "0"},
        {!plays, "--read-only", NULL},
        {!plays, "--max-per-ip", "0"}, /* each page of scores takes a connection */
        {hosts && options->key_file, "--key-file", options->key_file},
        {plays && options->maze, "--maze", options->maze},
        {plays && options->legend, "--legend", options->legend},
        {plays && options->seed, "--seed", options->seed},
        {plays && options->lives, "--lives", options->lives},
        {options->data, "--data", options->data},
        {hosts && options->internet, "--internet", NULL},
        {hosts && options->advertise, "--advertise", options->advertise},
        {hosts, "--listen", options->listen ? options->listen : "any"},
        {hosts && options->port, "--port", options->port},
        {hosts && options->is_public, "--public", NULL},
        {hosts && options->no_ssh, "--no-ssh", NULL},
    };
    _Static_assert(2 * COUNT_OF(rows) < MAX_SERVER_FLAGS, "all the flags fit");
    for (int i = 0; i < COUNT_OF(rows); i++) {
        if (rows[i].is_given)
            *flags++ = rows[i].flag;
        if (rows[i].is_given && rows[i].value)
            *flags++ = rows[i].value;
    }
    *flags = NULL;
}
