#include "common/system/sibling.h"

#include <assert.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/base/alloc.h"

enum { MAX_ARGUMENTS = 64 };

bool sibling_spawn(uv_loop_t *loop, uv_process_t *process, const char *const *arguments,
                   uv_process_options_t options, Problem *problem)
{
    char own[PATH_MAX], path[2 * PATH_MAX] = "";
    if (uv_exepath(own, &(size_t){sizeof own}) == 0) /* otherwise the empty path fails below */
        snprintf(path, sizeof path, "%.*s/%s", (int)(strrchr(own, '/') - own), own, arguments[0]);
    char *copies[MAX_ARGUMENTS] = {0};
    for (int i = 0; arguments[i]; i++) {
        assert(i < MAX_ARGUMENTS - 1);
        copies[i] = alloc_checked(strdup(arguments[i]));
    }
    options.file = path;
    options.args = copies;
    int status = uv_spawn(loop, process, &options);
    for (int i = 0; copies[i]; i++)
        free(copies[i]);
    return status == 0 || problem_set(problem, "Can't run %s from beside this program: %s.",
                                      arguments[0], uv_strerror(status));
}
