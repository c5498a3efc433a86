#include "common/system/file.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "common/base/text.h"
#include "common/system/path.h"

enum { CHUNK_BYTES = 64 * 1024, MAX_KEY_FILE_BYTES = 64 * 1024 };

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

static bool take_word(Buffer *text, char *key, size_t key_size)
{
    static const char blanks[] = " \t\r\n";
    char *word = text->bytes + file_bom_length(text->bytes, text->length);
    word += strspn(word, blanks);
    size_t length = 0;
    while (word[length] > ' ' && word[length] <= '~' && word[length] != '@')
        length++;
    if (length == 0 || length >= key_size ||
        word + length + strspn(word + length, blanks) != text->bytes + text->length)
        return false;
    word[length] = '\0';
    text_copy(key, key_size, word);
    return true;
}

bool file_read_key(const char *path, char *key, size_t key_size, Problem *problem)
{
    Buffer text = {0};
    int error = file_read(path, MAX_KEY_FILE_BYTES, &text);
    bool taken = !error && text.bytes && take_word(&text, key, key_size);
    buffer_free(&text);
    if (error)
        return problem_set(problem, "The key file %s can't be read: %s.", path, strerror(error));
    return taken ||
           problem_set(problem,
                       "The key file %s must hold one word of at most %zu ASCII characters, "
                       "with no @.",
                       path, key_size - 1);
}

int file_make_folders(const char *path)
{
    Path folder = path_format("%s", path);
    int error = ENOENT;
    for (char *slash = strchr(folder.text, '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        error = mkdir(folder.text, S_IRWXU) == 0 ? 0 : errno; /* if one fails, so does the last */
        *slash = '/';
    }
    if (path[0] && access(path_beside(path, ".").text, F_OK) == 0)
        return 0;
    return error == EEXIST ? errno : error;
}

/* Copies the mode, and the owner and group as far as we may give them. */
static bool copy_permissions(struct stat old, int file)
{
    if (fchown(file, old.st_uid, old.st_gid) != 0 && fchown(file, (uid_t)-1, old.st_gid) != 0)
        old.st_mode &= ~(mode_t)S_IRWXG; /* or another group would get the old one's rights */
    return fchmod(file, old.st_mode & 0777) == 0;
}

/* Unlike mkstemp, this lets the umask decide the mode. Reading the umask would change it for a
 * moment, under the feet of other threads. */
static int create_beside(const char *path, mode_t mode, Path *aside)
{
    for (unsigned attempt = 0;; attempt++) {
        *aside = path_beside(path, phrase_format(".pacmates-%ld-%u", (long)getpid(), attempt).text);
        int file = open(aside->text, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode);
        if (file >= 0 || errno != EEXIST)
            return file;
    }
}

/* Unlike rename, link refuses a name that is taken. On a file system without hard links it still
 * reports EEXIST, so after any other error we can rename. */
static bool move_to_free_name(const char *aside, const char *path)
{
    if (link(aside, path) != 0)
        return errno != EEXIST && rename(aside, path) == 0;
    unlink(aside);
    return true;
}

static int write_whole(const char *path, const Buffer *contents, FileKind kind, bool replaces)
{
    struct stat old;
    bool inherits = kind == FILE_DOCUMENT && stat(path, &old) == 0;
    Path aside;
    int file = create_beside(path, kind == FILE_DOCUMENT && !inherits ? 0666 : 0600, &aside);
    if (file < 0)
        return errno;
    int error = 0;
    errno = ENOSPC; /* a short write sets none */
    if (write(file, contents->bytes, contents->length) != (ssize_t)contents->length ||
        (inherits && !copy_permissions(old, file)) || (kind != FILE_DRAFT && fsync(file) != 0) ||
        !(replaces ? rename(aside.text, path) == 0 : move_to_free_name(aside.text, path))) {
        error = errno;
        unlink(aside.text);
    }
    close(file);
    return error;
}

int file_replace(const char *path, const Buffer *contents, FileKind kind)
{
    return write_whole(path, contents, kind, true);
}

int file_create(const char *path, const Buffer *contents, FileKind kind)
{
    struct stat status;
    return lstat(path, &status) == 0 ? EEXIST : write_whole(path, contents, kind, false);
}
