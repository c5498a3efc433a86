#include "common/system/program.h"

#include <errno.h>
#include <fcntl.h>
#include <openssl/crypto.h>
#include <signal.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "common/base/text.h"

static const char *program_name = "pacmates";

void program_start(const char *name)
{
    program_name = name;
    /* An output is opened for reading only, so that writing to it still fails. */
    for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; stream++)
        if (fcntl(stream, F_GETFD) < 0 && open("/dev/null", O_RDONLY) != stream)
            exit(EXIT_FAILURE);
    signal(SIGXFSZ, SIG_IGN); /* a file that may grow no more is an error to report, not the end */
    /* Both ends of a connection are ours, so the system's openssl.cnf could only break or weaken
     * it. This must come before any other use of OpenSSL, which would load that file. */
    OPENSSL_init_crypto(OPENSSL_INIT_NO_LOAD_CONFIG, NULL);
}

void program_complain(const char *format, ...)
{
    char text[2 * sizeof(Problem)];
    char safe[sizeof text];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    text_sanitize(text, safe, sizeof safe);
    fflush(stdout); /* keeps the two streams in order where they go to one place */
    fprintf(stderr, "%s: %s\n", program_name, safe);
}

bool program_flush(Problem *problem)
{
    return (fflush(stdout) == 0 && !ferror(stdout)) ||
           problem_set(problem, "Can't write the output: %s.", strerror(errno));
}
