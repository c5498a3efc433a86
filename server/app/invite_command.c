/* The --invite command. */
#include <stdio.h>
#include <string.h>

#include "common/base/text.h"
#include "common/system/platform.h"
#include "common/system/program.h"
#include "protocol/commands.h"
#include "server/app/commands.h"
#include "server/app/invites.h"
#include "server/net/control.h"

/* A script may run --invite just after it has started the server, so we wait a little for it. */
enum { START_PATIENCE_S = 3, ROUTER_PATIENCE_S = 30, ASK_EVERY_MS = 100 };

static bool awaits_router(const char *lines)
{
    return text_after(lines, ASKING_ROUTER "\n") || strstr(lines, "\n" ASKING_ROUTER "\n");
}

static bool fetch_lines(const ServerOptions *options, Buffer *lines, Problem *problem)
{
    char folder[PATH_MAX];
    if (!server_options_data_folder(options, folder, problem))
        return false;
    int port = options->has_port ? options->port : 0;
    for (int64_t start_us = platform_now_us();; uv_sleep(ASK_EVERY_MS)) {
        buffer_clear(lines);
        if (!control_ask(folder, port, INVITES_REQUEST, lines, problem))
            return false;
        int64_t waited_s = (platform_now_us() - start_us) / 1000000;
        if (lines->length > 0 && (!awaits_router(lines->bytes) || waited_s >= ROUTER_PATIENCE_S))
            return true;
        if (lines->length == 0 && waited_s >= START_PATIENCE_S)
            return problem_set(problem,
                               "No server runs on the data folder %s%s. Start it first, or give "
                               "the --data that it has.",
                               folder, port ? " with that --port" : "");
    }
}

/* `vpn` is the name of the VPN interface that the address is on, or NULL. */
static void print_command(const char *address, const char *vpn)
{
    Buffer command = {0};
    command_write_join(address, &command);
    if (vpn)
        printf("Over %s: ", vpn);
    puts(command.bytes);
    buffer_free(&command);
}

/* Each line is "invite KIND ADDRESS [INTERFACE]", or is for ssh guests. Any other line says why an
 * invite is missing, and fails the command. */
static bool print_lines(char *lines, bool wants_internet, Problem *problem)
{
    bool has_all_invites = true, has_internet = false, has_local = false;
    for (char *line; (line = strsep(&lines, "\n")) && *line;) {
        if (text_after(line, "ssh ")) {
            puts(line);
            continue;
        }
        if (strcmp(strsep(&line, " "), "invite") != 0) {
            has_all_invites =
                problem_set(problem, "%s", line ? line : "The router has not answered yet.");
            continue;
        }
        const char *kind = strsep(&line, " ");
        const char *address = strsep(&line, " ");
        if (!address)
            return problem_set(problem, "The server's reply was cut short.");
        const char *vpn = line;
        print_command(address, vpn);
        has_internet |= strcmp(kind, "internet") == 0;
        has_local |= strcmp(kind, "local") == 0;
    }
    if (has_local)
        program_complain("A loopback address works only on this machine, or through a relay or a "
                         "proxy. Friends need a network, and a server with --listen any.");
    if (has_all_invites && wants_internet && !has_internet)
        return problem_set(problem, "The server that runs was started without --internet.");
    return has_all_invites && program_flush(problem);
}

bool invite_command_run(const ServerOptions *options, Problem *problem)
{
    Buffer lines = {0};
    bool succeeded = fetch_lines(options, &lines, problem) &&
                     print_lines(lines.bytes, options->internet, problem);
    buffer_free(&lines);
    return succeeded;
}
