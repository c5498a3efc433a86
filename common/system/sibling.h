/* The game's other programs, which lie in the same folder as this one. */
#pragma once

#include <uv.h>

#include "common/base/problem.h"

/* Runs arguments[0] from there; the list ends in NULL. The options need no `file` or `args`.
 * Whether it fails or not, the caller closes the process. */
bool sibling_spawn(uv_loop_t *loop, uv_process_t *process, const char *const *arguments,
                   uv_process_options_t options, Problem *problem);
