/* Where the programs keep a user's files, by the XDG Base Directory Specification. */
#pragma once

#include <limits.h>

typedef enum { USER_DATA, USER_STATE, USER_CONFIG } UserFolder;

/* The folder in USER_DATA that holds the user's own mazes. */
#define USER_MAZES "mazes"

/* The path of `name` in the folder `pacmates` there. It makes nothing. Returns 0 or an errno. */
int user_path(UserFolder folder, const char *name, char path[PATH_MAX]);
/* The same, for a file that is about to be written: it makes the folders that lead there. */
int user_path_prepare(UserFolder folder, const char *name, char path[PATH_MAX]);
