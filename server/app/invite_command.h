/* --invite */
#pragma once

#include "server/app/options.h"

/* Prints the join lines of the servers that run on the data folder. Only they know which key and
 * addresses they have, so it asks them, and fails if there is none. */
bool invite_command_run(const ServerOptions *options, Problem *problem);
