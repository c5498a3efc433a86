#include "server/app/options.h"

#include <string.h>

#include "common/base/array.h"
#include "common/base/numbers.h"
#include "common/base/text.h"
#include "common/maze/files/open.h"
#include "common/system/log.h"
#include "common/system/path.h"
#include "common/system/platform.h"
#include "common/terms/version.h"

enum { DEFAULT_CLIENTS = 1000, DEFAULT_PER_IP = 32, MAX_LIMIT = 1000000, MAX_TRIAL_GAMES = 10000 };
enum { OWN_DESCRIPTORS = 32, MAX_SPARE_CONNECTIONS = 1024, LEAST_DEFAULT_ROOMS = 1000 };
enum { MAX_GAME_TICKS = 1000000000 };
enum { LONGEST_FILE_NAME = 64 }; /* in the data folder */

static ServerOptions parsed = {.port = DEFAULT_PORT,
                               .hub = {.lives = DEFAULT_LIVES,
                                       .max_clients = DEFAULT_CLIENTS,
                                       .max_per_address = DEFAULT_PER_IP}};
/* These values are read further by read_values. */
static const char *advertised, *proxies, *mode, *difficulty;

static const OptionSpec option_specs[] = {
    {"--listen", "ADDR", "an address or host name, or `any` (127.0.0.1)", .text = &parsed.listen},
    {"--port", "N", "for TCP and UDP; 0 picks a free one (7226)", .high = UINT16_MAX,
     .number = &parsed.port, .given = &parsed.has_port},
    {"--data", "DIR", "scores, saves, key and certificate ($XDG_DATA_HOME/pacmates)",
     .text = &parsed.data},
    {"--key-file", "FILE", "demand the key in FILE, which is made if it is missing",
     .text = &parsed.key_file},
    {"--public", NULL, "demand no key, even beyond loopback", .given = &parsed.is_public},
    {"--announce", NULL, "listen anywhere, and let neighbours find games and knock",
     .given = &parsed.announce},
    {"--internet", NULL, "listen anywhere, and ask the router to forward the port",
     .given = &parsed.internet},
    {"--advertise", "HOST", "name HOST[:PORT] in invites, and demand a key", .text = &advertised},
    {"--proxy", "ADDRS", "expect PROXY headers from these: ::1,10.0.0.0/24", .text = &proxies},
    {"--no-ssh", NULL, "take no ssh guests", .given = &parsed.no_ssh},
    {"--invite", NULL, "print the join lines of the server that runs on --data",
     .given = &parsed.invite},
    {"--maze", "NAME|FILE", "play only this: a built-in maze, `tour`, `random` or a file",
     .heading = "", .text = &parsed.hub.maze},
    {"--legend", "SPEC", "what the file's characters mean, such as wall=X,floor=_",
     .text = &parsed.legend},
    {"--mazes", "DIR", "offer the maze files in DIR beside the built-in ones",
     .text = &parsed.maze_folder},
    {"--seed", "N", "the same seed and keys give the same game", .high = INT64_MAX,
     .seed = &parsed.hub.seed, .given = &parsed.hub.seeded},
    {"--lives", "N", "a team's spare lives, 1 to 99 (3)", .low = 1, .high = MAX_LIVES,
     .number = &parsed.hub.lives, .given = &parsed.hub.has_lives},
    {"--trial", "N", "serve nothing: let bots play --maze N times, and print JSON", .low = 1,
     .high = MAX_TRIAL_GAMES, .number = &parsed.trial_games},
    {"--lockstep", NULL, "tick when all have acked, and print each result as JSON",
     .heading = "For grading bots:", .given = &parsed.hub.lockstep},
    {"--ticks", "N", "with --lockstep: end each game after N ticks", .low = 1,
     .high = MAX_GAME_TICKS, .number = &parsed.hub.most_ticks},
    {"--mode", "NAME", "the mode of every room", .text = &mode},
    {"--difficulty", "HOW", "easy, normal or hard in every room", .text = &difficulty},
    {"--bots", "N", "the server's own bots in every room, 0 to 3", .high = MAX_BOTS,
     .number = &parsed.hub.fixed.values.bots, .given = &parsed.hub.fixed.has_bots},
    {"--max-clients", "N", "players and spectators in all (1000)", .low = 1, .high = MAX_LIMIT,
     .heading = "", .number = &parsed.hub.max_clients},
    {"--max-rooms", "N", "rooms in all (1000, or --max-clients if that is more)", .low = 1,
     .high = MAX_LIMIT, .number = &parsed.hub.max_rooms},
    {"--max-per-ip", "N", "clients from one address; 0 lifts such limits (32)", .high = MAX_LIMIT,
     .number = &parsed.hub.max_per_address},
    {"--attached", NULL, "print the invites, and stop when input ends",
     .heading = "For a parent program:", .given = &parsed.attached},
    {"--private", NULL, "with --attached: use a one-time key, and save no rooms",
     .given = &parsed.is_private},
    {"--read-only", NULL, "with --private: change no file in the data folder",
     .given = &parsed.read_only},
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
    const char *clash = fixed->has_mode ? config_clash(&options->hub, fixed->values.mode) : NULL;
    if (clash)
        return problem_set(problem, "The mode %s has its own %s, so it takes no --%s.",
                           modes[fixed->values.mode].name, clash, clash);
    if (options->attached && maze && strcmp(maze, "-") == 0)
        return problem_set(problem, "With --attached, the maze can't come from standard input.");
    return true;
}

static bool read_values(ServerOptions *options, Problem *problem)
{
    if (advertised &&
        !host_port_parse(advertised, options->advertised_host, &options->advertised_port, problem))
        return problem_set(problem, "--advertise takes HOST[:PORT], such as example.org:7226.");
    if (proxies && !proxies_parse(proxies, &options->proxies))
        return problem_set(
            problem, "--proxy takes up to %d addresses or networks, such as 127.0.0.1,10.0.0.0/24.",
            MAX_PROXY_BLOCKS);
    SettingsChange *fixed = &options->hub.fixed;
    fixed->has_mode = mode;
    fixed->has_difficulty = difficulty;
    return options_choose("--mode", mode, mode_words, MODE_COUNT, (int *)&fixed->values.mode,
                          problem) &&
           options_choose("--difficulty", difficulty, difficulty_names, DIFFICULTY_COUNT,
                          (int *)&fixed->values.difficulty, problem);
}

OptionsOutcome server_options_parse(int argc, char **argv, ServerOptions *options, Problem *problem)
{
    OptionsOutcome outcome = options_parse(&spec, argc, argv, &(CommandLine){0}, problem);
    if (outcome != OPTIONS_RUN)
        return outcome;
    *options = parsed;
    if (!options->listen)
        options->listen = options->announce || options->internet ? "any" : "127.0.0.1";
    if (options->hub.lockstep)
        options->hub.max_per_address = 0;
    bool good = read_values(options, problem) && fit_together(options, problem);
    return good ? OPTIONS_RUN : OPTIONS_WRONG;
}

bool server_options_data_folder(const ServerOptions *options, char path[PATH_MAX], Problem *problem)
{
    text_copy(path, PATH_MAX, options->data ? options->data : user_path(USER_DATA, "").text);
    if (!path[0])
        return problem_set(problem, "There is no home folder to keep data in; give --data.");
    if (!options->data)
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
