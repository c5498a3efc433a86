/* Has the kernel hold this process to the descriptors that it has. Afterwards it can read no file
 * but terminfo's, write none, start no program, open no connection, and signal only itself. This
 * needs Linux with Landlock. Nothing undoes it. */
#pragma once

#include "common/base/problem.h"

/* Closes every descriptor but the standard three. Call it first of all. */
bool confine_close_inherited(Problem *problem);
/* Call it while there is only one thread. It gives up root, yields the processor to other programs,
 * and asks for `parent_signal` when the parent dies. After a failure, the process must exit. */
bool confine(int parent_signal, Problem *problem);
/* Call it after that, once all threads have started. No limit counts one process's threads. */
bool confine_threads(Problem *problem);
