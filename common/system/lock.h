/* Locks on files, which the system releases however their holder ends. No child inherits one. */
#pragma once

#include <dirent.h>
#include <stdbool.h>
#include <stdio.h>

/* These three return NULL with the cause in errno. Closing the result releases the lock. */
/* Opens and locks a file. It fails with EWOULDBLOCK if somebody else holds the lock. */
FILE *lock_try(const char *path, bool creates);
/* Makes and locks a file for its owner only. The XXXXXX that ends `path` becomes an unused name. */
FILE *lock_new_file(char *path);
/* Waits for the lock on a folder, which can guard files that get replaced. */
DIR *lock_folder(const char *path);

/* One file can stand for many locks, one for each byte. They belong to the process, which loses
 * them all when it closes any descriptor of that file. */
bool lock_byte(int file, int offset, bool is_shared);
bool lock_byte_is_held_by_another(int file, int offset);
