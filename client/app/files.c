#include "client/app/files.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

enum { CHUNK_BYTES = 64 * 1024 };

static bool refuse(const char *verb, const char *path, int error, Problem *problem)
{
    return problem_set(problem, "Can't %s %s: %s.", verb, path, strerror(error));
}

static bool read_whole(const char *path, Buffer *text, Problem *problem)
{
    FILE *file = fopen(path, "rbe");
    if (!file)
        return refuse("read", path, errno, problem);
    while (!feof(file) && !ferror(file) && text->length <= MAX_RECORDING_BYTES)
        buffer_commit(text, fread(buffer_reserve(text, CHUNK_BYTES), 1, CHUNK_BYTES, file));
    int error = ferror(file) ? errno : text->length > MAX_RECORDING_BYTES ? EFBIG : 0;
    fclose(file);
    if (!error)
        return true;
    buffer_free(text);
    return refuse("read", path, error, problem);
}

bool files_load_recording(const char *path, Recording *recording, Problem *problem)
{
    Buffer text = {0};
    Problem fault;
    if (!read_whole(path, &text, problem))
        return false;
    return recording_load(recording, &text, &fault) ||
           problem_set(problem, "Can't play %s. %s", path, fault.text);
}

bool recorder_open(Recorder *recorder, const char *path, Problem *problem)
{
    int descriptor = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    if (descriptor < 0 && errno == EEXIST)
        return problem_set(problem, "%s already exists; record to another file.", path);
    if (descriptor < 0)
        return refuse("create", path, errno, problem);
    *recorder = (Recorder){.path = path, .descriptor = descriptor};
    return true;
}

static bool write_all(int descriptor, Buffer *bytes)
{
    while (bytes->length > 0) {
        ssize_t written = write(descriptor, bytes->bytes, bytes->length);
        if (written < 0)
            return false;
        buffer_drop_front(bytes, (size_t)written);
    }
    return true;
}

bool recorder_flush(Recorder *recorder)
{
    if (recorder->failure.text[0])
        buffer_clear(&recorder->tape);
    if (recorder->tape.length == 0)
        return true;
    Buffer header = {0};
    if (!recorder->has_game)
        recording_add_header(&header);
    recorder->has_game = true;
    bool written = write_all(recorder->descriptor, &header) &&
                   write_all(recorder->descriptor, &recorder->tape);
    if (!written)
        refuse("go on recording to", recorder->path, errno, &recorder->failure);
    buffer_free(&header);
    return written;
}

bool recorder_close(Recorder *recorder, Problem *problem)
{
    if (!recorder->path)
        return true;
    if (close(recorder->descriptor) < 0)
        refuse("finish", recorder->path, errno, &recorder->failure);
    if (!recorder->has_game)
        unlink(recorder->path);
    buffer_free(&recorder->tape);
    recorder->path = NULL;
    return !recorder->failure.text[0] || problem_set(problem, "%s", recorder->failure.text);
}
