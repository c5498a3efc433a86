#include <locale.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>

#include "client/app/app.h"
#include "common/base/problem.h"
#include "common/base/program.h"
#include "common/terms/version.h"

int main(int argc, char **argv)
{
    setlocale(LC_CTYPE, ""); /* not LC_ALL: cJSON's numbers follow the locale */
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN); /* a recording that may grow no more must not end the game */

    Options options;
    Problem problem;
    if (!client_options_parse(&options, argc, argv, &problem)) {
        Problem sentence;
        problem_set(&sentence, "%s See pacmates --help.", problem.text);
        app_complain(sentence.text);
        return EXIT_WRONG_CALL;
    }
    if (options.command == COMMAND_HELP)
        fputs(options_help, stdout);
    else if (options.command == COMMAND_VERSION)
        puts("pacmates " PACMATES_VERSION);
    else
        return app_run(&options);
    return EXIT_SUCCESS;
}
