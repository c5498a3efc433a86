#pragma once

#include <limits.h>

#include "common/base/problem.h"

/* The folder's path: `chosen`, or the XDG default if that is NULL. It makes nothing. */
bool data_folder_name(const char *chosen, char path[PATH_MAX], Problem *problem);
/* Also makes the folder, with any parents. */
bool data_folder_prepare(const char *chosen, char path[PATH_MAX], Problem *problem);
