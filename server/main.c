#include <stdlib.h>

#include "server/net/log.h"
#include "server/net/server.h"

int main(int argc, char **argv)
{
    Options options;
    Problem problem;
    OptionsOutcome outcome = options_parse(argc, argv, &options, &problem);
    if (outcome == OPTIONS_DONE)
        return EXIT_SUCCESS;
    /* The store does one thing at a time, and each further thread would grow its own heap. */
    setenv("UV_THREADPOOL_SIZE", "1", 1);
    if (outcome == OPTIONS_RUN && server_run(&options, &problem))
        return EXIT_SUCCESS;
    log_complain(problem.text);
    return outcome == OPTIONS_WRONG ? EXIT_WRONG_CALL : EXIT_FAILURE;
}
