#include <locale.h>
#include <signal.h>
#include <stdlib.h>

#include "client/app/run.h"
#include "common/base/program.h"

int main(int argc, char **argv)
{
    program_start("pacmates");
    setlocale(LC_CTYPE, ""); /* not LC_ALL: cJSON's numbers follow the locale */
    signal(SIGPIPE, SIG_IGN);

    ClientOptions options;
    Problem problem;
    OptionsOutcome outcome = client_options_parse(argc, argv, &options, &problem);
    if (outcome == OPTIONS_WRONG) {
        program_complain("%s See pacmates --help.", problem.text);
        return EXIT_WRONG_CALL;
    }
    return outcome == OPTIONS_DONE ? EXIT_SUCCESS : run_client(&options);
}
