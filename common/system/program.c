#include "common/system/program.h"

#include <errno.h>
#include <fcntl.h>
#include <locale.h>
#include <openssl/crypto.h>
#include <signal.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

#include "common/base/array.h"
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

bool locale_lacks_unicode(const char *name)
{
    const char *dot = strchr(name, '.');
    if (!dot)
        return strcmp(name, "C") == 0 || strcmp(name, "POSIX") == 0;
    return strncasecmp(dot + 1, "utf", strlen("utf")) != 0;
}

/* A fresh system names no locale, and ssh brings the name of one that is not installed. */
void program_adopt_locale(void)
{
    const char *name = NULL;
    static const char *const variables[] = {"LC_ALL", "LC_CTYPE", "LANG"};
    for (int i = 0; i < COUNT_OF(variables) && !(name && name[0]); i++)
        name = getenv(variables[i]);
    if (!name || !name[0] || (!setlocale(LC_CTYPE, name) && !locale_lacks_unicode(name)))
        setlocale(LC_CTYPE, "C.UTF-8");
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
