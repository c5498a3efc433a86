/* --trial: bots play a maze many times, with no socket and no data folder. */
#pragma once

#include "server/app/options.h"

/* Prints a line of JSON after each game, and one for them all. */
bool trial_run(const ServerOptions *options, Problem *problem);
