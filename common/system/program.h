/* What each of the programs does at its start, and how it reports a failure. */
#pragma once

#include "common/base/problem.h"

/* Beside EXIT_SUCCESS and EXIT_FAILURE. A signal's number is added to the second. */
enum { EXIT_WRONG_CALL = 2, EXIT_SIGNAL_BASE = 128 };

/* Call first. It keeps `name`, and puts /dev/null in place of a standard stream that is closed,
 * whose number the next file or socket would otherwise get. */
void program_start(const char *name);

/* Judges by the name alone, since this machine may lack that locale. No name means UTF-8. */
bool locale_lacks_unicode(const char *name);
/* Takes the user's character set, and no other part of the locale: cJSON's numbers would follow. */
void program_adopt_locale(void);

/* Writes "NAME: sentence" on standard error. Any bytes are safe in it. */
void program_complain(const char *format, ...) PRINTF_LIKE(1);
/* The same, as the last act of a function that returns an exit status. */
#define PROGRAM_FAIL(status, ...) (program_complain(__VA_ARGS__), (status))

/* Flushes standard output, and fails if anything that was printed has been lost. */
bool program_flush(Problem *problem);
