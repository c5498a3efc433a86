/* --invite */
#pragma once

#include "server/app/options.h"

/* Prints the join lines of the server with these options, whether it runs or not. */
bool invite_command_run(const ServerOptions *options, Problem *problem);
