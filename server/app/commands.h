/* The things that pacmates-server can be asked to do. */
#pragma once

#include "server/app/options.h"

/* Puts a server together on one libuv loop, and runs it until it is told to stop. */
bool server_run(const ServerOptions *options, Problem *problem);

/* --invite prints the join lines of the servers that run on the data folder. Only they know which
 * key and addresses they have, so it asks them, and fails if there is none. */
bool invite_command_run(const ServerOptions *options, Problem *problem);

/* --trial has bots play a maze many times, with no socket and no data folder. It prints a line of
 * JSON after each game, and one for them all. */
bool trial_run(const ServerOptions *options, Problem *problem);

/* `admin` has a command line of its own, which begins with that word. Returns the exit status. */
int admin_command_run(int argc, char **argv);
/* Its verb `backup`. `copy` must be missing or empty. */
bool backup_make(const char *folder, const char *copy, Problem *problem);
