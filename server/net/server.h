/* Puts a server together on one libuv loop, and runs it until it is told to stop. */
#pragma once

#include "server/net/options.h"

bool server_run(const Options *options, Problem *problem);
