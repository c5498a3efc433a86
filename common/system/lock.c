#include "common/system/lock.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/file.h>

#include "common/base/alloc.h"

FILE *lock_try(const char *path, bool creates)
{
    FILE *file = fopen(path, creates ? "ae" : "r+e");
    if (!file || flock(fileno(file), LOCK_EX | LOCK_NB) == 0)
        return file;
    int error = errno;
    fclose(file);
    errno = error;
    return NULL;
}

FILE *lock_new_file(char *path)
{
    int file = mkostemp(path, O_CLOEXEC);
    if (file < 0)
        return NULL;
    flock(file, LOCK_EX);
    return alloc_checked(fdopen(file, "w"));
}

DIR *lock_folder(const char *path)
{
    DIR *folder = opendir(path);
    if (folder)
        flock(dirfd(folder), LOCK_EX);
    return folder;
}

static struct flock byte_at(int offset, short type)
{
    return (struct flock){.l_type = type, .l_whence = SEEK_SET, .l_start = offset, .l_len = 1};
}

bool lock_byte(int file, int offset, bool is_shared)
{
    struct flock lock = byte_at(offset, is_shared ? F_RDLCK : F_WRLCK);
    return fcntl(file, F_SETLK, &lock) == 0;
}

bool lock_byte_is_held_by_another(int file, int offset)
{
    struct flock lock = byte_at(offset, F_WRLCK);
    return fcntl(file, F_GETLK, &lock) == 0 && lock.l_type != F_UNLCK;
}
