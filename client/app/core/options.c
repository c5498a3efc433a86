#include "client/app/core/options.h"

#include <pwd.h>
#include <string.h>
#include <unistd.h>

#include "client/model/address/address_finder.h"
#include "common/base/array.h"
#include "common/base/text.h"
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

static const OptionSpec option_specs[FLAG_COUNT] = {
    [FLAG_NAME] = {"--name", "NAME", "the name others see (your login name)", .heading = ""},
    [FLAG_WITH] = {"--with", "NAME", "a second player on this keyboard", .commands = SEATED},
    [FLAG_MODE] = {"--mode", "MODE", "classic, journey, rush, daily or teamwork, if you lead",
                   .commands = SEATED | COMMAND_BIT(COMMAND_SCORES)},
    [FLAG_STAGE] = {"--stage", "N", "start the journey at a stage that you have reached",
                    .commands = SEATED, .low = 1, .high = JOURNEY_STAGES},
    [FLAG_ASCII] = {"--ascii", .help = "draw with ASCII only"},
    [FLAG_GRAPHICS] = {"--graphics", "HOW",
                       .help = "draw with pixels, cells, kitty or sixel (auto)"},
    [FLAG_SOUND] = {"--sound", "on|off", .help = "play sound (on, unless over ssh)"},
    [FLAG_RECORD] = {"--record", "FILE", "record the game to a new file", .commands = PLAYING},
    [FLAG_ROOM] = {"--room", "ROOM", "the room to enter (any with a free seat)",
                   .commands = PLAYING},
    [FLAG_UNLISTED] = {"--unlisted", NULL, "keep a room that you open out of the room list",
                       .commands = PLAYING},
    [FLAG_JSON] = {"--json", NULL, "print rooms, scores or status as JSON", .commands = ASKING},
    [FLAG_KEY_FILE] = {"--key-file", "FILE", "read the server's key from a file",
                       .commands = HOSTING | DIALING},
    [FLAG_MAZE] = {"--maze", "NAME|FILE", "play every level on this maze, if you lead",
                   .commands = SEATED},
    [FLAG_LEGEND] = {"--legend", "SPEC", "what that file's characters mean: wall=X,floor=_,start=S",
                     .commands = SEATED},
    [FLAG_SEED] = {"--seed", "N", "make the ghosts' choices repeatable", .commands = SERVING,
                   .high = INT64_MAX, .heading = "For solo and host:"},
    [FLAG_LIVES] = {"--lives", "N", "start with 1 to 99 lives", .commands = SERVING, .low = 1,
                    .high = 99},
    [FLAG_DATA] = {"--data", "DIR", "keep scores here (~/.local/share/pacmates)",
                   .commands = STORING},
    [FLAG_ON] = {"--on", "ADDRESS", "open a private room on that server, and start none here",
                 .commands = COMMAND_BIT(COMMAND_HOST), .heading = "For host:"},
    [FLAG_INTERNET] = {"--internet", NULL, "invite friends anywhere: ask the router to let them in",
                       .commands = HOSTING},
    [FLAG_ADVERTISE] = {"--advertise", "HOST", "name HOST[:PORT] in the invite",
                        .commands = HOSTING},
    [FLAG_LISTEN] = {"--listen", "ADDR", "listen on one address only (all of them)",
                     .commands = HOSTING},
    [FLAG_PORT] = {"--port", "N", "listen on this port (7226; 0 picks a free one)",
                   .commands = HOSTING, .high = UINT16_MAX},
    [FLAG_PUBLIC] = {"--public", NULL, "let people in without a key", .commands = HOSTING},
    [FLAG_NO_SSH] = {"--no-ssh", NULL, "take no ssh guests", .commands = HOSTING},
};

/* The commands that hand each flag to their own server. */
static const unsigned passed_on_by[FLAG_COUNT] = {
    [FLAG_KEY_FILE] = HOSTING, [FLAG_MAZE] = SERVING,      [FLAG_LEGEND] = SERVING,
    [FLAG_SEED] = SERVING,     [FLAG_LIVES] = SERVING,     [FLAG_DATA] = STORING,
    [FLAG_LISTEN] = HOSTING,   [FLAG_PORT] = HOSTING,      [FLAG_PUBLIC] = HOSTING,
    [FLAG_INTERNET] = HOSTING, [FLAG_ADVERTISE] = HOSTING, [FLAG_NO_SSH] = HOSTING,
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
    const char *room = options->flags[FLAG_ROOM];
    unsigned command = COMMAND_BIT(options->command);
    if (options->operand && (command & DIALING) && !find_address(line, &options->address, problem))
        return false;
    if (room && address_is_private(&options->address))
        return problem_set(problem, "That invite opens only its private room: leave --room out.");
    if (room || !(command & JOINING) || options->flags[FLAG_ON])
        options->address.room_text[0] = '\0';
    return !room || address_accept_room(room, options->address.room, problem);
}

/* To host on a server is to join it, so the flags for a server of our own make no sense. */
static bool read_host_on(CommandLine *line, char **argv, Problem *problem)
{
    if (!line->texts[FLAG_ON])
        return true;
    line->command = COMMAND_JOIN;
    line->operand = line->texts[FLAG_ON];
    /* The address ends one of the arguments, in which its key will be hidden. */
    for (char **word = argv; *word; word++)
        if (strchr(*word, '\0') == strchr(line->operand, '\0'))
            line->words[0] = strchr(*word, '\0') - strlen(line->operand);
    line->word_count = 1;
    for (Flag flag = 0; flag < FLAG_COUNT; flag++) {
        unsigned commands = option_specs[flag].commands;
        bool for_join = !commands || (commands & COMMAND_BIT(COMMAND_JOIN));
        if (line->texts[flag] && flag != FLAG_ON && (!for_join || flag == FLAG_ROOM))
            return problem_set(problem, "%s does not go with --on.", option_specs[flag].name);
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
    const char *second = options->flags[FLAG_WITH];
    if (second && !address_accept_name(second, options->second_name, problem))
        return false;
    const struct passwd *user = getpwuid(getuid());
    if (!user || !address_accept_name(user->pw_name, options->login_name, &(Problem){0}))
        TEXT_COPY(options->login_name, "player");
    return true;
}

static const struct {
    Flag flag;
    Setting setting;
} overrides[] = {
    {FLAG_NAME, SETTING_NAME}, {FLAG_GRAPHICS, SETTING_GRAPHICS}, {FLAG_SOUND, SETTING_SOUND}};

static bool apply_overrides(const ClientOptions *options, Settings *settings, Problem *problem)
{
    for (int i = 0; i < COUNT_OF(overrides); i++) {
        Flag flag = overrides[i].flag;
        const char *given = options->flags[flag];
        if (given && !(flag == FLAG_NAME ? address_accept_name(given, settings->name, problem)
                                         : settings_set(settings, overrides[i].setting, given,
                                                        option_specs[flag].name, problem)))
            return false;
    }
    return true;
}

static bool read_mode(ClientOptions *options, Problem *problem)
{
    const char *name = options->flags[FLAG_MODE];
    options->mode = name ? mode_named(name) : options->stage ? MODE_JOURNEY : MODE_COUNT;
    if (options->mode == MODE_COUNT)
        return !name ||
               problem_set(problem, "--mode takes classic, journey, rush, daily or teamwork.");
    const Mode *mode = &modes[options->mode];
    if (options->stage && !mode->has_stages)
        return problem_set(problem, "--stage is for the journey, and %s has no stages.",
                           mode->name);
    return !options->flags[FLAG_MAZE] || mode->takes_maze ||
           problem_set(problem, "--maze goes with classic or teamwork; %s has its own.",
                       mode->name);
}

static bool check_maze(const ClientOptions *options, Problem *problem)
{
    const char *maze = options->flags[FLAG_MAZE];
    if (maze && (strcmp(maze, "-") == 0 || strcmp(maze, "/dev/stdin") == 0))
        return problem_set(problem, "--maze can't read standard input, which is the game's "
                                    "keyboard; save the maze in a file.");
    return maze || !options->flags[FLAG_LEGEND] ||
           problem_set(problem, "--legend describes a file, so it needs --maze FILE.");
}

OptionsOutcome client_options_parse(int argc, char **argv, ClientOptions *options, Problem *problem)
{
    CommandLine line;
    OptionsOutcome outcome = options_parse(&spec, argc, argv, &line, problem);
    if (outcome != OPTIONS_RUN)
        return outcome;
    if (!read_host_on(&line, argv, problem))
        return OPTIONS_WRONG;
    *options = (ClientOptions){.command = (Command)line.command,
                               .operand = line.operand,
                               .stage = (int)options_number(&line, FLAG_STAGE, 0)};
    memcpy(options->flags, line.texts, sizeof options->flags);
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

const char *client_options_overriding_flag(const ClientOptions *options, Setting setting)
{
    for (int i = 0; i < COUNT_OF(overrides); i++)
        if (overrides[i].setting == setting && options->flags[overrides[i].flag])
            return option_specs[overrides[i].flag].name;
    return NULL;
}

void client_options_for_server(const ClientOptions *options, Command command,
                               const char *flags[MAX_SERVER_FLAGS])
{
    int count = 0;
    flags[count++] = "--attached";
    if (command == COMMAND_HOST)
        flags[count++] = "--announce";
    if (command != COMMAND_HOST) {
        flags[count++] = "--private";
        flags[count++] = "--port";
        flags[count++] = "0";
    } else if (!options->flags[FLAG_LISTEN]) {
        flags[count++] = "--listen";
        flags[count++] = "any";
    }
    if (command == COMMAND_SCORES) {
        flags[count++] = "--read-only";
        flags[count++] = "--max-per-ip"; /* each page of scores takes a connection */
        flags[count++] = "0";
    }
    for (Flag flag = 0; flag < FLAG_COUNT; flag++) {
        if (!options->flags[flag] || !(passed_on_by[flag] & COMMAND_BIT(command)))
            continue;
        flags[count++] = option_specs[flag].name;
        if (option_specs[flag].value)
            flags[count++] = options->flags[flag];
    }
    flags[count] = NULL;
}
