/* From the command line to the screens, and back to the shell. */
#pragma once

#include "client/app/core/options.h"

/* Does what the options ask, reports any failure on standard error, and returns the exit status. */
int run_client(const ClientOptions *options);
