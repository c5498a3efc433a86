#pragma once

#include <limits.h>

#include "common/base/problem.h"

/* Makes the folder, or the XDG default if `chosen` is NULL, with any parents. */
bool data_folder_prepare(const char *chosen, char path[PATH_MAX], Problem *problem);
