/* Paths of files, and where the programs keep a user's. */
#pragma once

#include <limits.h>

#include "common/base/problem.h"

/* It is passed by value. One that was cut to fit is still a byte too long for the system, so no
 * caller needs to check: it gets ENAMETOOLONG when it uses the path. */
typedef struct {
    char text[PATH_MAX + 1];
} Path;

Path path_format(const char *format, ...) PRINTF_LIKE(1);
/* What follows the last slash, or else all of it. */
const char *path_name(const char *path);
/* The name's ending, from its dot on, or NULL. "v1.2" and "St. Louis" have none. */
const char *path_ending(const char *path);
/* The path of `name` in the folder that `path` is in. */
Path path_beside(const char *path, const char *name);

typedef enum { USER_DATA, USER_STATE, USER_CONFIG } UserFolder;

/* The folder in USER_DATA that holds the user's own mazes. */
#define USER_MAZES "mazes"

/* The path of `name` in the folder `pacmates` there, by the XDG Base Directory Specification. With
 * no home it is empty, which the system answers with ENOENT. */
Path user_path(UserFolder folder, const char *name);
