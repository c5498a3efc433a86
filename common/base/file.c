#include "common/base/file.h"

#include <errno.h>
#include <string.h>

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
