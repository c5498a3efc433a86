/* The admin command. It sends orders to the servers on a data folder, and prints what they say. */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "common/base/alloc.h"
#include "common/base/numbers.h"
#include "common/base/text.h"
#include "common/system/program.h"
#include "common/terms/version.h"
#include "protocol/json.h"
#include "server/app/commands.h"
#include "server/net/control.h"

typedef struct {
    CommandLine line;
    char folder[PATH_MAX];
    char operand[SENTENCE_SIZE]; /* as a server would have accepted it; empty for a path */
    int64_t for_s;               /* or 0 */
    Fact *facts;                 /* of the last order */
    int fact_count;
    int64_t reached; /* the sum of their counts */
    Problem problem;
} Admin;

enum { WHO, SAY, MUTE, UNMUTE, BAN, UNBAN, CLOSE, FORGET, NEW_KEY, BACKUP, METRICS_VERB };

static ServerOptions options; /* only the data folder */
static bool as_json;
static const char *duration;

#define EACH_FACT(fact, admin)                                                                     \
    for (Fact *fact = (admin)->facts; /* NOLINT(bugprone-macro-parentheses) */                     \
         (fact) < (admin)->facts + (admin)->fact_count; (fact)++)

static bool read_facts(Admin *admin, char *lines)
{
    bool succeeded = true;
    for (char *line; (line = strsep(&lines, "\n")) && *line;) {
        Fact *fact = &admin->facts[admin->fact_count];
        Problem reason;
        if (!fact_read((Line){line, strlen(line)}, fact, &reason))
            return problem_set(&admin->problem, "A server's reply can't be read: %s", reason.text);
        admin->fact_count++;
        admin->reached += fact->kind == FACT_COUNT ? fact->number : 0;
        if (fact->kind == FACT_PROBLEM)
            succeeded = problem_set(&admin->problem, "%s", fact->text);
    }
    return succeeded;
}

/* The order's text is the operand, unless it has its own or is for an address. */
static bool ask(Admin *admin, Order order)
{
    Buffer request = {0};
    Buffer replies = {0};
    if (!order.address[0])
        TEXT_COPY(order.text, admin->operand);
    order_write(&order, &request);
    request.bytes[request.length - 1] = '\0';
    bool succeeded = control_ask(admin->folder, 0, request.bytes, &replies, &admin->problem);
    size_t line_count = 1;
    for (size_t i = 0; i < replies.length; i++)
        line_count += replies.bytes[i] == '\n';
    free(admin->facts);
    admin->facts = alloc_zeroed(line_count, sizeof(Fact));
    admin->reached = admin->fact_count = 0;
    if (succeeded && replies.length == 0)
        succeeded = problem_set(&admin->problem,
                                "No server runs on the data folder %s. Start it first, or give the "
                                "--data that it has.",
                                admin->folder);
    succeeded = succeeded && read_facts(admin, replies.bytes);
    buffer_free(&request);
    buffer_free(&replies);
    return succeeded;
}

static void people_format(Json *json, void *value)
{
    Admin *admin = value;
    int count = 0;
    EACH_FACT (fact, admin)
        count += fact->kind == FACT_PERSON;
    Json people = json_array(json, "people", &count, INT_MAX);
    EACH_FACT (fact, admin) {
        if (fact->kind != FACT_PERSON)
            continue;
        Json person = json_object(&people, "person");
        json_text(&person, "name", fact->name, sizeof fact->name);
        json_text(&person, "room", fact->room, sizeof fact->room);
        json_text(&person, "address", fact->address, sizeof fact->address);
        json_text(&person, "role", fact->text, sizeof fact->text);
    }
}

/* What people chose comes last, so that it can't pass for an address or a role. */
static void print_people(const Admin *admin)
{
    int address_width = 0, room_width = 0;
    EACH_FACT (fact, admin) {
        if (fact->kind == FACT_PERSON) {
            address_width = max_int(address_width, (int)strlen(fact->address));
            room_width = max_int(room_width, text_columns(fact->room));
        }
    }
    if (address_width == 0)
        puts("Nobody is connected.");
    EACH_FACT (fact, admin)
        if (fact->kind == FACT_PERSON)
            printf("%-*s  %-9s  %s%*s  %s\n", address_width, fact->address, fact->text, fact->room,
                   room_width - text_columns(fact->room), "", fact->name);
}

static bool who(Admin *admin)
{
    if (!ask(admin, (Order){.kind = ORDER_WHO}))
        return false;
    if (!as_json) {
        print_people(admin);
        return true;
    }
    Buffer line = {0};
    json_write(people_format, admin, &line);
    fputs(line.bytes, stdout);
    buffer_free(&line);
    return true;
}

static const char *people_word(int64_t count)
{
    return count == 1 ? "person" : "people";
}

static bool say(Admin *admin)
{
    if (!ask(admin, (Order){.kind = ORDER_SAY}))
        return false;
    printf("Told %" PRId64 " %s.\n", admin->reached, people_word(admin->reached));
    return true;
}

/* Servers list the same sanctions, and only the first mention of each counts. */
static bool is_repeated(const Admin *admin, const Fact *fact)
{
    for (const Fact *earlier = admin->facts; fact->kind == FACT_SANCTION && earlier < fact;
         earlier++)
        if (earlier->kind == FACT_SANCTION && strcmp(earlier->address, fact->address) == 0)
            return true;
    return false;
}

/* Takes the address and the name from the one fact that has the operand as its name. */
static bool find_by_name(Admin *admin, Order *order, const char *nobody)
{
    Buffer places = {0};
    int count = 0;
    EACH_FACT (fact, admin) {
        if (!fact->name[0] || !text_looks_same(fact->name, admin->operand) ||
            is_repeated(admin, fact))
            continue;
        buffer_printf(&places, "%s%s", count++ ? ", " : "", fact->address);
        TEXT_COPY(order->address, fact->address);
        TEXT_COPY(order->text, fact->name);
    }
    if (count == 0)
        problem_set(&admin->problem, "%s is called \"%s\", and that is no address.", nobody,
                    admin->operand);
    if (count > 1)
        problem_set(&admin->problem, "\"%s\" fits %d people, so give one of their addresses: %s.",
                    admin->operand, count, places.bytes);
    buffer_free(&places);
    return count == 1;
}

/* Takes an address, or an IPv6 /64 as `who` prints it. */
static bool read_address(const char *text, char group[ENDPOINT_TEXT_SIZE])
{
    Endpoint endpoint;
    Phrase host = phrase_format("%.*s", (int)strcspn(text, "/"), text);
    const char *rest = text + strlen(host.text);
    if (uv_ip4_addr(text, 0, &endpoint.v4) != 0 &&
        (uv_ip6_addr(host.text, 0, &endpoint.v6) != 0 || (*rest && strcmp(rest, "/64") != 0)))
        return false;
    text_copy(group, ENDPOINT_TEXT_SIZE, endpoint_limit_group(&endpoint).text);
    return true;
}

static Phrase describe_end(int64_t until_s)
{
    Phrase phrase = {"for good"};
    struct tm parts;
    if (until_s < FOREVER_S && gmtime_r(&(time_t){until_s}, &parts))
        strftime(phrase.text, sizeof phrase.text, "until %Y-%m-%dT%H:%M:%SZ", &parts);
    return phrase;
}

static Sanction sanction_of(const Admin *admin)
{
    return admin->line.command == BAN || admin->line.command == UNBAN ? SANCTION_BAN
                                                                      : SANCTION_MUTE;
}

static const char *sanctioned(const Admin *admin)
{
    return sanction_of(admin) == SANCTION_BAN ? "banned" : "muted";
}

static bool list_sanctions(Admin *admin)
{
    if (!ask(admin, (Order){ORDER_LIST_SANCTIONS, .sanction = sanction_of(admin)}))
        return false;
    int count = 0;
    EACH_FACT (fact, admin) {
        if (fact->kind != FACT_SANCTION || is_repeated(admin, fact))
            continue;
        printf("%-24s  %-26s  %s\n", fact->address, describe_end(fact->number).text, fact->name);
        count++;
    }
    if (count == 0)
        printf("Nobody is %s.\n", sanctioned(admin));
    return true;
}

static bool impose(Admin *admin)
{
    if (!admin->operand[0])
        return list_sanctions(admin);
    Order order = {ORDER_SANCTION, .sanction = sanction_of(admin),
                   .until_s = admin->for_s ? time(NULL) + admin->for_s : FOREVER_S};
    if (!read_address(admin->operand, order.address) &&
        !(ask(admin, (Order){.kind = ORDER_WHO}) && find_by_name(admin, &order, "Nobody here")))
        return false;
    if (!ask(admin, order))
        return false;
    printf("%s is %s %s. That reached %" PRId64 " %s.\n", order.address, sanctioned(admin),
           describe_end(order.until_s).text, admin->reached, people_word(admin->reached));
    return true;
}

static bool lift(Admin *admin)
{
    Order order = {ORDER_SANCTION, .sanction = sanction_of(admin)};
    Phrase nobody = phrase_format("Nobody who is %s", sanctioned(admin));
    if (!ask(admin, (Order){ORDER_LIST_SANCTIONS, .sanction = order.sanction}) ||
        !(read_address(admin->operand, order.address) || find_by_name(admin, &order, nobody.text)))
        return false;
    bool is_listed = false;
    EACH_FACT (fact, admin)
        is_listed |= fact->kind == FACT_SANCTION && strcmp(fact->address, order.address) == 0;
    if (!is_listed)
        return problem_set(&admin->problem, "%s is not %s.", order.address, sanctioned(admin));
    if (!ask(admin, order))
        return false;
    printf("%s is no longer %s.\n", order.address, sanctioned(admin));
    return true;
}

static bool close_room(Admin *admin)
{
    if (!ask(admin, (Order){.kind = ORDER_CLOSE}))
        return false;
    if (admin->reached == 0)
        return problem_set(&admin->problem, "There is no room \"%s\".", admin->operand);
    printf("Room \"%s\" is closed.\n", admin->operand);
    return true;
}

static bool forget(Admin *admin)
{
    if (!ask(admin, (Order){.kind = ORDER_FORGET}))
        return false;
    if (admin->reached == 0)
        return problem_set(&admin->problem, "No score has the name \"%s\".", admin->operand);
    printf("The name is gone from %" PRId64 " score%s.\n", admin->reached,
           admin->reached == 1 ? "" : "s");
    return true;
}

static bool new_key(Admin *admin)
{
    /* Even after a failure, no server may be left with a key that is not the one in its file. */
    bool replaced = ask(admin, (Order){.kind = ORDER_REPLACE_KEY});
    if (!ask(admin, (Order){.kind = ORDER_READ_KEY}) || !replaced)
        return false;
    if (admin->reached == 0)
        return problem_set(&admin->problem, "The server demands no key, so it has none to change.");
    /* Those who are there are not given it, since it may be meant to shut one of them out. */
    TEXT_COPY(admin->operand,
              "This server has a new invite. You can stay, but need it to join another room.");
    return ask(admin, (Order){.kind = ORDER_SAY}) && invite_command_run(&options, &admin->problem);
}

static bool backup(Admin *admin)
{
    return ask(admin, (Order){.kind = ORDER_NOTHING}) &&
           backup_make(admin->folder, admin->line.operand, &admin->problem);
}

static bool metrics(Admin *admin)
{
#define METRIC_ROW(name, type, help) {"pacmates_" #name, #type, help},
    static const struct {
        const char *name, *type, *help;
    } rows[] = {METRICS(METRIC_ROW)};
    if (!ask(admin, (Order){.kind = ORDER_METRICS}))
        return false;
    for (int metric = 0; metric < METRIC_COUNT; metric++) {
        const char *name = rows[metric].name;
        const char *server = "";
        printf("# HELP %s %s\n# TYPE %s %s\n", name, rows[metric].help, name, rows[metric].type);
        EACH_FACT (fact, admin) {
            server = fact->kind == FACT_SERVER ? fact->address : server;
            if (fact->kind == FACT_SAMPLE && fact->metric == metric)
                printf("%s{server=\"%s%s%s\"} %" PRId64 "\n", name, server,
                       fact->text[0] ? "\",reason=\"" : "", fact->text, fact->number);
        }
    }
    return true;
}

static const CommandSpec verbs[] = {
    [WHO] = {"who", .help = "list everybody, in unlisted and private rooms too"},
    [SAY] = {"say", "TEXT", "show a notice to everybody"},
    [MUTE] = {"mute", "[WHO]", "stop an address's chat and callouts, or list the mutes"},
    [UNMUTE] = {"unmute", "WHO", "undo a mute"},
    [BAN] = {"ban", "[WHO]", "put an address out and keep it out, or list the bans"},
    [UNBAN] = {"unban", "WHO", "undo a ban"},
    [CLOSE] = {"close", "ROOM", "end a room; a private one's invite stops working"},
    [FORGET] = {"forget", "NAME", "take a name out of the scores"},
    [NEW_KEY] = {"new-key", .help = "change the access key, and print the new invites"},
    [BACKUP] = {"backup", "DIR", "make a data folder that a server can start from"},
    [METRICS_VERB] = {"metrics", .help = "print figures in Prometheus's text form"},
};

static bool (*const runners[COUNT_OF(verbs)])(Admin *admin) = {
    [WHO] = who,         [SAY] = say,       [MUTE] = impose,         [UNMUTE] = lift,
    [BAN] = impose,      [UNBAN] = lift,    [CLOSE] = close_room,    [FORGET] = forget,
    [NEW_KEY] = new_key, [BACKUP] = backup, [METRICS_VERB] = metrics};

static const OptionSpec option_specs[] = {
    {"--data", "DIR", "the servers' data folder ($XDG_DATA_HOME/pacmates)", .heading = "",
     .text = &options.data},
    {"--json", NULL, "with who: print one line of JSON", .commands = COMMAND_BIT(WHO),
     .given = &as_json},
    {"--for", "TIME", "with mute or ban: 90s, 10m, 2h or 7d, say (for good)",
     .commands = COMMAND_BIT(MUTE) | COMMAND_BIT(BAN), .text = &duration},
};

static const CommandLineSpec spec = {
    .opening = "Usage: pacmates-server admin [--data DIR] VERB\n"
               "Acts at once on the servers that run on a data folder.\n",
    .closing = "WHO is an address, or the name of somebody who is there. See pacmates-server(6).\n",
    .version = "pacmates-server " PACMATES_VERSION,
    .commands = verbs,
    .command_count = COUNT_OF(verbs),
    .needs_command = true,
    .wordy_commands = COMMAND_BIT(SAY),
    .options = option_specs,
    .option_count = COUNT_OF(option_specs),
};

static bool read_operands(Admin *admin)
{
    const CommandLine *line = &admin->line;
    if (duration && !(line->operand && duration_read(duration, &admin->for_s)))
        return problem_set(&admin->problem,
                           "--for goes with WHO, and takes a time such as 90s, 10m, 2h or 7d.");
    if (!line->operand || line->command == BACKUP)
        return true;
    Buffer text = {0};
    for (int i = 0; i < line->word_count; i++)
        buffer_printf(&text, "%s%s", i ? " " : "", line->words[i]);
    bool is_good = text_accept(text.bytes, INT_MAX, admin->operand, SENTENCE_SIZE) == TEXT_OK;
    buffer_free(&text);
    return is_good ||
           problem_set(&admin->problem, "%s takes printable text of 1 to %d bytes on one line.",
                       verbs[line->command].name, SENTENCE_SIZE - 1);
}

int admin_command_run(int argc, char **argv)
{
    Admin admin = {0};
    OptionsOutcome outcome = options_parse(&spec, argc, argv, &admin.line, &admin.problem);
    if (outcome == OPTIONS_DONE)
        return EXIT_SUCCESS;
    if (outcome == OPTIONS_WRONG || !read_operands(&admin))
        return PROGRAM_FAIL(EXIT_WRONG_CALL, "%s See pacmates-server admin --help.",
                            admin.problem.text);
    bool succeeded = server_options_data_folder(&options, admin.folder, &admin.problem) &&
                     runners[admin.line.command](&admin) && program_flush(&admin.problem);
    if (!succeeded)
        program_complain("%s", admin.problem.text);
    free(admin.facts);
    return succeeded ? EXIT_SUCCESS : EXIT_FAILURE;
}
