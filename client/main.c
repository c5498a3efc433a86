#include <locale.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>

#include "client/app/run.h"
#include "client/sound/speaker.h"
#include "common/system/program.h"

int main(int argc, char **argv)
{
    program_start("pacmates");
    setlocale(LC_CTYPE, ""); /* not LC_ALL: cJSON's numbers follow the locale */
    signal(SIGPIPE, SIG_IGN);
    if (argc == 2 && strcmp(argv[1], SPEAKER_ARGUMENT) == 0)
        return playback_serve();

    ClientOptions options;
    Problem problem;
    OptionsOutcome outcome = client_options_parse(argc, argv, &options, &problem);
    if (outcome == OPTIONS_WRONG) {
        program_complain("%s See pacmates --help.", problem.text);
        return EXIT_WRONG_CALL;
    }
    return outcome == OPTIONS_DONE ? EXIT_SUCCESS : run_client(&options);
}
