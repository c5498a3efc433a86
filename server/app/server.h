/* Puts a server together on one libuv loop, and runs it until it is told to stop. */
#pragma once

#include "common/base/problem.h"
#include "server/app/options.h"

bool server_run(const ServerOptions *options, Problem *problem);
