#include "client/files/recording_file.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <unistd.h>

#include "common/system/file.h"

static bool refuse(const char *verb, const char *path, int error, Problem *problem)
{
    return problem_set(problem, "Can't %s %s: %s.", verb, path, strerror(error));
}

bool recording_file_load(const char *path, Recording *recording, Problem *problem)
{
    Buffer text = {0};
    int error = file_read(path, MAX_RECORDING_BYTES, &text);
    if (error) {
        buffer_free(&text);
        return refuse("read", path, error, problem);
    }
    buffer_drop_front(&text, file_bom_length(text.bytes, text.length));
    Problem fault;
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
    *recorder =
        (Recorder){.path = path, .descriptor = descriptor, .bytes_left = MAX_RECORDING_BYTES};
    return true;
}

/* Writes as many whole lines as the file has room for. False unless that is all of them. */
static bool write_lines(Recorder *recorder, const Buffer *lines)
{
    size_t length = lines->length < recorder->bytes_left ? lines->length : recorder->bytes_left;
    while (length > 0 && lines->bytes[length - 1] != '\n')
        length--;
    recorder->bytes_left -= length;
    for (size_t done = 0; done < length;) {
        ssize_t written = write(recorder->descriptor, lines->bytes + done, length - done);
        if (written < 0)
            return refuse("go on recording to", recorder->path, errno, &recorder->failure);
        done += (size_t)written;
    }
    return length == lines->length ||
           problem_set(&recorder->failure,
                       "The recording has stopped at %d MB, the most that replay opens.",
                       MAX_RECORDING_BYTES >> 20);
}

bool recorder_write(Recorder *recorder, const Buffer *recording)
{
    if (recorder->failure.text[0] || recording->length == 0)
        return true;
    Buffer header = {0};
    if (!recorder->has_game)
        recording_add_header(&header);
    recorder->has_game = true;
    bool written = write_lines(recorder, &header) && write_lines(recorder, recording);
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
    recorder->path = NULL;
    return !recorder->failure.text[0] || problem_set(problem, "%s", recorder->failure.text);
}
