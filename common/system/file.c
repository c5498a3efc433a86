#include "common/system/file.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "common/base/alloc.h"

enum { CHUNK_BYTES = 64 * 1024 };

int file_read_stream(FILE *stream, size_t max_bytes, Buffer *contents)
{
    do
        buffer_commit(contents,
                      fread(buffer_reserve(contents, CHUNK_BYTES), 1, CHUNK_BYTES, stream));
    while (!feof(stream) && !ferror(stream) && contents->length <= max_bytes);
    return ferror(stream) ? errno : contents->length > max_bytes ? EFBIG : 0;
}

int file_read(const char *path, size_t max_bytes, Buffer *contents)
{
    FILE *stream = fopen(path, "rb");
    if (!stream)
        return errno;
    int error = file_read_stream(stream, max_bytes, contents);
    fclose(stream);
    return error;
}

size_t file_bom_length(const char *text, size_t length)
{
    static const char mark[] = "\xef\xbb\xbf";
    return length >= strlen(mark) && memcmp(text, mark, strlen(mark)) == 0 ? strlen(mark) : 0;
}

bool file_make_folder(const char *path)
{
    char *parent = alloc_checked(strdup(path));
    for (char *slash = strchr(parent, '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        mkdir(parent, S_IRWXU); /* if this matters, the last one fails too */
        *slash = '/';
    }
    free(parent);
    struct stat status;
    return mkdir(path, S_IRWXU) == 0 || (stat(path, &status) == 0 && S_ISDIR(status.st_mode));
}
