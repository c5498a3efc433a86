#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "common/system/program.h"
#include "server/app/commands.h"

int main(int argc, char **argv)
{
    program_start("pacmates-server");
    signal(SIGPIPE, SIG_IGN);
    umask(S_IRWXG | S_IRWXO); /* saved rooms hold tokens */
    if (argc > 1 && strcmp(argv[1], "admin") == 0)
        return admin_command_run(argc - 1, argv + 1);
    ServerOptions options;
    Problem problem;
    OptionsOutcome outcome = server_options_parse(argc, argv, &options, &problem);
    if (outcome == OPTIONS_DONE)
        return EXIT_SUCCESS;
    if (outcome == OPTIONS_WRONG)
        return PROGRAM_FAIL(EXIT_WRONG_CALL, "%s See pacmates-server --help.", problem.text);
    /* The store does one thing at a time, and each further thread would grow its own heap. */
    setenv("UV_THREADPOOL_SIZE", "1", 1);
    if ((options.trial_games ? trial_run
         : options.invite    ? invite_command_run
                             : server_run)(&options, &problem))
        return EXIT_SUCCESS;
    return PROGRAM_FAIL(EXIT_FAILURE, "%s", problem.text);
}
