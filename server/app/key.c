#include "server/app/key.h"

#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include <uv.h>

#include "common/base/key_file.h"

enum { KEY_LETTERS = 16 }; /* 80 bits */

void random_fill(void *bytes, size_t length)
{
    if (uv_random(NULL, NULL, bytes, length, 0, NULL) != 0) {
        fputs("pacmates-server: The system gives no random numbers.\n", stderr);
        abort();
    }
}

void key_generate(char key[SECRET_SIZE])
{
    static const char letters[] = "abcdefghjkmnpqrstvwxyz0123456789"; /* no i, l, o or u */
    random_fill(key, KEY_LETTERS);
    for (int i = 0; i < KEY_LETTERS; i++)
        key[i] = letters[key[i] & 31];
    key[KEY_LETTERS] = '\0';
}

/* Written aside and linked into place, so servers that start together agree on one whole key. */
static bool create_key_file(const char *path, Problem *problem)
{
    char draft[PATH_MAX + 8];
    char key[SECRET_SIZE];
    key_generate(key);
    snprintf(draft, sizeof draft, "%s.XXXXXX", path);
    int file = mkstemp(draft);
    bool made = file >= 0 && dprintf(file, "%s\n", key) > 0 && fsync(file) == 0 &&
                (link(draft, path) == 0 || errno == EEXIST);
    if (!made)
        problem_set(problem, "The key file %s can't be made: %s.", path, strerror(errno));
    if (file >= 0) {
        close(file);
        unlink(draft);
    }
    return made;
}

bool key_load(const char *path, char key[SECRET_SIZE], Problem *problem)
{
    if (access(path, F_OK) != 0 && !create_key_file(path, problem))
        return false;
    return key_file_read(path, key, SECRET_SIZE, problem);
}
