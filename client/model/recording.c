#include "client/model/recording.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "common/base/alloc.h"
#include "common/base/array.h"

enum { STILL_US = 500 * 1000, RESULTS_US = 3000 * 1000 };

static const char *const header_types[] = {"recording"};

static void header_format(Json *json, void *version)
{
    json_word(json, "type", 0, header_types, COUNT_OF(header_types));
    json_int(json, "version", version, 1, INT_MAX);
}

void recording_add_header(Buffer *tape)
{
    json_write(header_format, &(int){RECORDING_VERSION}, tape);
}

void recording_add(Buffer *tape, Line line, const ServerMessage *message)
{
    if (message->type == SERVER_WELCOME) {
        ServerMessage welcome = *message;
        welcome.welcome.token[0] = '\0';
        server_message_encode(&welcome, tape);
    } else if (message->type != SERVER_PONG && message->type != SERVER_HEARTBEAT &&
               message->type != SERVER_ERROR) {
        buffer_append(tape, line.text, line.length);
        buffer_append_text(tape, "\n");
    }
}

/* Applies the line at `place` and steps past it. */
static bool play_line(const Recording *recording, TapePlace *place, Mirror *mirror,
                      ServerMessageType *type)
{
    Line line = {recording->text.bytes + place->offset, 0};
    line.length = strlen(line.text);
    ServerMessage message;
    Problem problem;
    if (line.length > MAX_SERVER_LINE_BYTES || !server_message_decode(line, &message, &problem))
        return false;
    *type = message.type;
    bool sound = mirror_apply(mirror, &message, place->at_us / 1000, &problem);
    server_message_release(&message);
    if (!sound)
        return false;
    place->offset += line.length + 1;
    if (*type == SERVER_TICK || *type == SERVER_SNAPSHOT)
        place->at_us += phase_is_ticking(mirror->room.phase) ? 1000000 / mirror->welcome.tick_hz
                        : mirror->room.phase == PHASE_OVER   ? RESULTS_US
                                                             : STILL_US;
    return true;
}

/* Walks over the lines of a file, passing the blank ones. */
typedef struct {
    char *at, *end;
    int number;
} FileLines;

static bool next_line(FileLines *file, Line *line)
{
    while (file->at < file->end) {
        char *text = file->at;
        char *newline = memchr(text, '\n', file->end - text);
        char *stop = newline ? newline : file->end;
        *stop = '\0';
        file->at = newline ? newline + 1 : file->end;
        file->number++;
        *line = (Line){text, stop - text};
        if (strspn(text, " \t\r") < line->length)
            return true;
    }
    return false;
}

/* The array doubles whenever its count reaches a power of two. */
static void add_keyframe(Recording *recording, Keyframe keyframe)
{
    int count = recording->keyframe_count++;
    if ((count & (count - 1)) == 0)
        recording->keyframes =
            alloc_resize(recording->keyframes, 2 * (count + 1) * sizeof keyframe);
    recording->keyframes[count] = keyframe;
}

/* Plays the file through once, packing its lines at the front of the text as it goes. */
static void index_lines(Recording *recording, FileLines *file)
{
    Mirror mirror = {0};
    TapePlace place = {0};
    size_t welcome_offset = 0;
    for (Line line; next_line(file, &line);) {
        TapePlace start = place;
        ServerMessageType type;
        bool holds_nul = strlen(line.text) < line.length;
        memmove(recording->text.bytes + place.offset, line.text, line.length + 1);
        if (holds_nul || !play_line(recording, &place, &mirror, &type)) {
            recording->bad_line = file->number;
            break;
        }
        if (type == SERVER_WELCOME)
            welcome_offset = start.offset;
        else if (type == SERVER_SNAPSHOT)
            add_keyframe(recording, (Keyframe){start, welcome_offset});
    }
    recording->text.length = place.offset;
    recording->length_us = place.at_us;
    mirror_free(&mirror);
}

static bool read_file(Recording *recording, Problem *problem)
{
    if (recording->text.length == 0)
        return problem_set(problem, "It is empty.");
    FileLines file = {recording->text.bytes, recording->text.bytes + recording->text.length, 0};
    Line header;
    int version = 0;
    if (!next_line(&file, &header) || header.length > MAX_SERVER_LINE_BYTES ||
        !json_read(header.text, header.length, header_format, &version, problem))
        return problem_set(problem, "It is not a pacmates recording.");
    if (version != RECORDING_VERSION)
        return problem_set(problem, "It is a recording of version %d, and this client plays %d.",
                           version, RECORDING_VERSION);
    index_lines(recording, &file);
    if (recording->keyframe_count > 0)
        return true;
    if (recording->bad_line)
        return problem_set(problem, "It is cut or damaged at line %d, before the game begins.",
                           recording->bad_line);
    return problem_set(problem, "It holds no game.");
}

bool recording_load(Recording *recording, Buffer *text, Problem *problem)
{
    *recording = (Recording){.text = *text};
    *text = (Buffer){0};
    if (read_file(recording, problem))
        return true;
    recording_free(recording);
    return false;
}

void recording_free(Recording *recording)
{
    buffer_free(&recording->text);
    free(recording->keyframes);
    *recording = (Recording){0};
}

void recording_play(const Recording *recording, TapePlace *place, int64_t until_us, Mirror *mirror)
{
    ServerMessageType type;
    while (place->offset < recording->text.length && place->at_us <= until_us &&
           play_line(recording, place, mirror, &type))
        ;
}

TapePlace recording_seek(const Recording *recording, int64_t at_us, Mirror *mirror)
{
    const Keyframe *keyframe = &recording->keyframes[recording->keyframe_count - 1];
    while (keyframe > recording->keyframes && keyframe->place.at_us > at_us)
        keyframe--;
    mirror_free(mirror);
    ServerMessageType type;
    play_line(recording, &(TapePlace){keyframe->welcome_offset, 0}, mirror, &type);
    TapePlace place = keyframe->place;
    recording_play(recording, &place, at_us, mirror);
    return place;
}
