#include "server/app/options.h"

#include <errno.h>
#include <string.h>

#include "common/base/array.h"
#include "common/base/numbers.h"
#include "common/base/text.h"
#include "common/maze/files/open.h"
#include "common/system/log.h"
#include "common/system/platform.h"
#include "common/system/user_path.h"
#include "common/terms/version.h"

enum { DEFAULT_CLIENTS = 1000, DEFAULT_PER_IP = 32, MAX_LIMIT = 1000000, MAX_TRIAL_GAMES = 10000 };
enum { OWN_DESCRIPTORS = 32, MAX_SPARE_CONNECTIONS = 1024, LEAST_DEFAULT_ROOMS = 1000 };
enum { MAX_GAME_TICKS = 1000000000 };
enum { LONGEST_FILE_NAME = 64 }; /* in the data folder */

enum {
    LISTEN,
    PORT,
    DATA,
    KEY_FILE,
    PUBLIC,
    ANNOUNCE,
    INTERNET,
    ADVERTISE,
    PROXY,
    NO_SSH,
    INVITE,
    MAZE,
    LEGEND,
    MAZES,
    SEED,
    LIVES,
    TRIAL,
    LOCKSTEP,
    TICKS,
    MODE,
    DIFFICULTY,
    BOTS,
    MAX_CLIENTS,
    MAX_ROOMS,
    MAX_PER_IP,
    ATTACHED,
    PRIVATE,
    READ_ONLY,
};

static const OptionSpec option_specs[] = {
    [LISTEN] = {"--listen", "ADDR", .help = "an address or host name, or `any` (127.0.0.1)"},
    [PORT] = {"--port", "N", "0 picks a free one (7226)", .high = UINT16_MAX},
    [DATA] = {"--data", "DIR",
              .help = "scores, saves, key and certificate ($XDG_DATA_HOME/pacmates)"},
    [KEY_FILE] = {"--key-file", "FILE",
                  .help = "demand the key in FILE, which is made if it is missing"},
    [PUBLIC] = {"--public", .help = "demand no key, even beyond loopback"},
    [ANNOUNCE] = {"--announce", .help = "listen anywhere, and let neighbours find games and knock"},
    [INTERNET] = {"--internet", .help = "listen anywhere, and ask the router to forward the port"},
    [ADVERTISE] = {"--advertise", "HOST", .help = "name HOST[:PORT] in invites, and demand a key"},
    [PROXY] = {"--proxy", "ADDRS", .help = "expect PROXY headers from these: ::1,10.0.0.0/24"},
    [NO_SSH] = {"--no-ssh", .help = "take no ssh guests"},
    [INVITE] = {"--invite", .help = "print the join lines of the server that runs on --data"},
    [MAZE] = {"--maze", "NAME|FILE", "play only this: a built-in maze, `tour`, `random` or a file",
              .heading = ""},
    [LEGEND] = {"--legend", "SPEC",
                .help = "what the file's characters mean, such as wall=X,floor=_"},
    [MAZES] = {"--mazes", "DIR", .help = "offer the maze files in DIR beside the built-in ones"},
    [SEED] = {"--seed", "N", "the same seed and keys give the same game", .high = INT64_MAX},
    [LIVES] = {"--lives", "N", "a team's spare lives, 1 to 99 (3)", .low = 1, .high = MAX_LIVES},
    [TRIAL] = {"--trial", "N", "serve nothing: let bots play --maze N times, and print JSON",
               .low = 1, .high = MAX_TRIAL_GAMES},
    [LOCKSTEP] = {"--lockstep", .heading = "For grading bots:",
                  .help = "tick when all have acked, and print each result as JSON"},
    [TICKS] = {"--ticks", "N", "with --lockstep: end each game after N ticks", .low = 1,
               .high = MAX_GAME_TICKS},
    [MODE] = {"--mode", "NAME", .help = "the mode of every room"},
    [DIFFICULTY] = {"--difficulty", "NAME", .help = "easy, normal or hard in every room"},
    [BOTS] = {"--bots", "N", "the server's own bots in every room, 0 to 3", .high = MAX_BOTS},
    [MAX_CLIENTS] = {"--max-clients", "N", "players and spectators in all (1000)", .low = 1,
                     .high = MAX_LIMIT, .heading = ""},
    [MAX_ROOMS] = {"--max-rooms", "N", "rooms in all (1000, or --max-clients if that is more)",
                   .low = 1, .high = MAX_LIMIT},
    [MAX_PER_IP] = {"--max-per-ip", "N", "clients from one address; 0 lifts such limits (32)",
                    .high = MAX_LIMIT},
    [ATTACHED] = {"--attached", .heading = "For a parent program:",
                  .help = "print the invites, and stop when input ends"},
    [PRIVATE] = {"--private", .help = "with --attached: use a one-time key, and save no rooms"},
    [READ_ONLY] = {"--read-only", .help = "with --private: change no file in the data folder"},
};

static const CommandLineSpec spec = {
    .opening = "Usage: pacmates-server [OPTION]...\n"
               "Serves rooms of cooperative Pac-Man. Players connect with `pacmates join`.\n",
    .closing = "  admin             act on running servers: see pacmates-server admin --help\n"
               "\nSee pacmates-server(6).\n",
    .version = "pacmates-server " PACMATES_VERSION,
    .options = option_specs,
    .option_count = COUNT_OF(option_specs),
};

static bool is_loopback(const char *host)
{
    return strcmp(host, "127.0.0.1") == 0 || strcmp(host, "::1") == 0 ||
           strcmp(host, "localhost") == 0;
}

static bool fit_together(const ServerOptions *options, Problem *problem)
{
    if (options->is_public + options->is_private + (options->key_file != NULL) > 1)
        return problem_set(problem, "Give only one of --public, --private and --key-file.");
    if (options->is_private && !options->attached)
        return problem_set(problem, "--private needs --attached, or nobody would learn the key.");
    if (options->read_only && !options->is_private)
        return problem_set(problem, "--read-only needs --private.");
    if (options->invite && options->is_private)
        return problem_set(problem, "--invite can't know the one-time key of --private.");
    const char *maze = options->hub.maze;
    if (maze && options->maze_folder)
        return problem_set(problem, "Give only one of --maze and --mazes.");
    if (options->trial_games && (!maze || options->invite || options->attached))
        return problem_set(problem,
                           "--trial needs --maze, and goes with neither --invite nor --attached.");
    if (options->legend && (!maze || maze_name_is_reserved(maze)))
        return problem_set(problem, "--legend goes with a --maze that is a file.");
    if (options->hub.most_ticks && !options->hub.lockstep)
        return problem_set(problem, "--ticks needs --lockstep.");
    if (options->hub.lockstep && (options->announce || options->internet || options->attached ||
                                  options->advertised_host[0] || !is_loopback(options->listen)))
        return problem_set(problem,
                           "--lockstep has no limits, so it listens only on loopback, and "
                           "goes with none of --announce, --internet, --advertise and --attached.");
    const SettingsChange *fixed = &options->hub.fixed;
    if (maze && fixed->has_mode && !modes[fixed->values.mode].takes_maze)
        return problem_set(problem, "The mode %s has its own mazes, so it takes no --maze.",
                           modes[fixed->values.mode].name);
    if (options->attached && maze && strcmp(maze, "-") == 0)
        return problem_set(problem, "With --attached, the maze can't come from standard input.");
    return true;
}

static bool read_addresses(const CommandLine *line, ServerOptions *options, Problem *problem)
{
    if (line->texts[ADVERTISE] && !host_port_parse(line->texts[ADVERTISE], options->advertised_host,
                                                   &options->advertised_port, problem))
        return problem_set(problem, "--advertise takes HOST[:PORT], such as example.org:7226.");
    return !line->texts[PROXY] || proxies_parse(line->texts[PROXY], &options->proxies) ||
           problem_set(
               problem,
               "--proxy takes up to %d addresses or networks, such as 127.0.0.1,10.0.0.0/24.",
               MAX_PROXY_BLOCKS);
}

static bool read_fixed_settings(const CommandLine *line, SettingsChange *fixed, Problem *problem)
{
    int mode = 0;
    int difficulty = 0;
    bool known = options_choice(&spec, line, MODE, mode_words, MODE_COUNT, &mode, problem) &&
                 options_choice(&spec, line, DIFFICULTY, difficulty_names, DIFFICULTY_COUNT,
                                &difficulty, problem);
    *fixed = (SettingsChange){
        .values = {.mode = mode, .difficulty = difficulty, .bots = (int)line->numbers[BOTS]},
        .has_mode = line->texts[MODE],
        .has_difficulty = line->texts[DIFFICULTY],
        .has_bots = line->texts[BOTS]};
    return known;
}

OptionsOutcome server_options_parse(int argc, char **argv, ServerOptions *options, Problem *problem)
{
    CommandLine line;
    OptionsOutcome outcome = options_parse(&spec, argc, argv, &line, problem);
    if (outcome != OPTIONS_RUN)
        return outcome;
    const char *usual_listen = line.texts[ANNOUNCE] || line.texts[INTERNET] ? "any" : "127.0.0.1";
    *options = (ServerOptions){
        .listen = line.texts[LISTEN] ? line.texts[LISTEN] : usual_listen,
        .port = (int)options_number(&line, PORT, DEFAULT_PORT),
        .data = line.texts[DATA],
        .key_file = line.texts[KEY_FILE],
        .maze_folder = line.texts[MAZES],
        .legend = line.texts[LEGEND],
        .is_public = line.texts[PUBLIC],
        .is_private = line.texts[PRIVATE],
        .read_only = line.texts[READ_ONLY],
        .no_ssh = line.texts[NO_SSH],
        .announce = line.texts[ANNOUNCE],
        .internet = line.texts[INTERNET],
        .invite = line.texts[INVITE],
        .invite_port = (int)line.numbers[PORT],
        .attached = line.texts[ATTACHED],
        .trial_games = (int)line.numbers[TRIAL],
        .hub = {.maze = line.texts[MAZE],
                .seeded = line.texts[SEED],
                .seed = (uint64_t)line.numbers[SEED],
                .lives = (int)options_number(&line, LIVES, DEFAULT_LIVES),
                .lockstep = line.texts[LOCKSTEP],
                .most_ticks = (int)line.numbers[TICKS],
                .max_clients = (int)options_number(&line, MAX_CLIENTS, DEFAULT_CLIENTS),
                .max_rooms = (int)line.numbers[MAX_ROOMS],
                .max_per_address = line.texts[LOCKSTEP]
                                       ? 0
                                       : (int)options_number(&line, MAX_PER_IP, DEFAULT_PER_IP)},
    };
    return read_addresses(&line, options, problem) &&
                   read_fixed_settings(&line, &options->hub.fixed, problem) &&
                   fit_together(options, problem)
               ? OPTIONS_RUN
               : OPTIONS_WRONG;
}

bool server_options_data_folder(const ServerOptions *options, char path[PATH_MAX], Problem *problem)
{
    int error = options->data ? 0 : user_path(USER_DATA, "", path);
    if (error == ENOENT)
        return problem_set(problem, "There is no home folder to keep data in; give --data.");
    if (options->data)
        text_copy(path, PATH_MAX, options->data);
    else
        path[strlen(path) - 1] = '\0'; /* the slash before the empty name */
    return strlen(path) < PATH_MAX - LONGEST_FILE_NAME ||
           problem_set(problem, "The data folder's name is too long.");
}

void server_options_fit_file_limit(HubConfig *config)
{
    int usable = platform_raise_file_limit() - OWN_DESCRIPTORS;
    /* The same number again is kept for connections that are closing. */
    config->spare_connections = clamp_int(usable / 16, 1, MAX_SPARE_CONNECTIONS);
    int most_clients = usable - 2 * config->spare_connections;
    if (config->max_clients > most_clients) {
        config->max_clients = max_int(most_clients, 1);
        log_event("the open-file limit (ulimit -n) allows only %d clients", config->max_clients);
    }
    if (config->max_rooms == 0) /* rooms with held seats outlive their clients */
        config->max_rooms = max_int(config->max_clients, LEAST_DEFAULT_ROOMS);
}
