#include "client/model/sync/recording.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "common/base/alloc.h"
#include "common/base/array.h"

enum {
    STILL_US = 500 * 1000,
    RESULTS_US = 3000 * 1000,
    SLICE_BYTES = 256 * 1024, /* half a minute of play, and the most that a seek decodes */
};

static const char *const header_types[] = {"recording"};

static void header_format(Json *json, void *version)
{
    json_word(json, "type", 0, header_types, COUNT_OF(header_types));
    json_int(json, "version", version, 1, INT_MAX);
}

void recording_add_header(Buffer *recording)
{
    json_write(header_format, &(int){RECORDING_VERSION}, recording);
}

void recording_add(Buffer *recording, Line line, const ServerMessage *message)
{
    if (message->type == SERVER_WELCOME) {
        ServerMessage welcome = *message;
        welcome.welcome.token[0] = welcome.welcome.room_key[0] = '\0';
        server_message_encode(&welcome, recording);
    } else if (message->type != SERVER_PONG && message->type != SERVER_HEARTBEAT &&
               message->type != SERVER_ERROR && message->type != SERVER_ROOM_KEY) {
        buffer_append(recording, line.text, line.length);
        buffer_append_text(recording, "\n");
    }
}

/* Applies the line at `cursor` and steps past it. */
static bool play_line(const Recording *recording, RecordingCursor *cursor, RoomState *room)
{
    Line line = {recording->text.bytes + cursor->offset, 0};
    line.length = strlen(line.text);
    ServerMessage message;
    Problem problem;
    if (line.length > MAX_SERVER_LINE_BYTES || !server_message_decode(line, &message, &problem))
        return false;
    ServerMessageType type = message.type;
    bool sound = room_state_apply(room, &message, cursor->at_us / 1000, &problem);
    server_message_release(&message);
    if (!sound)
        return false;
    cursor->offset += line.length + 1;
    if (type == SERVER_TICK || type == SERVER_SNAPSHOT)
        cursor->at_us += phase_is_ticking(room->snapshot.phase) ? 1000000 / room->welcome.tick_hz
                         : room->snapshot.phase == PHASE_OVER   ? RESULTS_US
                                                                : STILL_US;
    return true;
}

bool recording_has_unread_lines(const Recording *recording)
{
    return recording->unread_offset < recording->text.length && !recording->bad_line;
}

/* Takes the file's next line that is not blank. */
static bool next_line(Recording *recording, Line *line)
{
    while (recording_has_unread_lines(recording)) {
        char *text = recording->text.bytes + recording->unread_offset;
        size_t left = recording->text.length - recording->unread_offset;
        char *newline = memchr(text, '\n', left);
        *line = (Line){text, newline ? (size_t)(newline - text) : left};
        text[line->length] = '\0';
        recording->unread_offset += line->length + 1;
        recording->lines_read++;
        if (strspn(text, " \t\r") < line->length)
            return true;
    }
    return false;
}

/* Whatever `copy` held is forgotten, not freed. */
static void copy_room_state(RoomState *copy, const RoomState *room)
{
    *copy = *room;
    if (room_state_has_room(room))
        copy->snapshot.maze = grid_copy(&room->snapshot.maze);
    size_t size = room->plans.count * sizeof *room->plans.plans;
    copy->plans.plans = size ? memcpy(alloc_resize(NULL, size), room->plans.plans, size) : NULL;
}

/* The array doubles whenever its count reaches a power of two. */
static void add_keyframe(Recording *recording)
{
    int count = recording->keyframe_count++;
    if ((count & (count - 1)) == 0)
        recording->keyframes =
            alloc_resize(recording->keyframes, 2 * (count + 1) * sizeof(Keyframe));
    recording->keyframes[count] = recording->last;
    copy_room_state(&recording->keyframes[count].room_state, &recording->last.room_state);
}

static bool is_keyframe_due(const Recording *recording)
{
    if (recording->keyframe_count == 0)
        return room_state_has_room(&recording->last.room_state);
    const Keyframe *newest = &recording->keyframes[recording->keyframe_count - 1];
    return recording->last.next.offset >= newest->next.offset + SLICE_BYTES;
}

/* Packs the line behind the playable ones, and plays it to see that it is sound. */
static void read_line(Recording *recording, Line line)
{
    Keyframe *last = &recording->last;
    bool holds_nul = strlen(line.text) < line.length;
    memmove(recording->text.bytes + last->next.offset, line.text, line.length + 1);
    last->at_us = last->next.at_us;
    if (holds_nul || !play_line(recording, &last->next, &last->room_state))
        recording->bad_line = recording->lines_read;
    else if (is_keyframe_due(recording))
        add_keyframe(recording);
    recording->length_us = last->next.at_us;
}

bool recording_read_on(Recording *recording)
{
    size_t end = recording->unread_offset + SLICE_BYTES;
    for (Line line; recording->unread_offset < end && next_line(recording, &line);)
        read_line(recording, line);
    return recording_has_unread_lines(recording);
}

static bool read_beginning(Recording *recording, Problem *problem)
{
    if (recording->text.length == 0)
        return problem_set(problem, "It is empty.");
    Line header;
    int version = 0;
    if (!next_line(recording, &header) || header.length > MAX_SERVER_LINE_BYTES ||
        !json_read(header.text, header.length, header_format, &version, problem))
        return problem_set(problem, "It is not a pacmates recording.");
    if (version != RECORDING_VERSION)
        return problem_set(problem, "It is a recording of version %d, and this client plays %d.",
                           version, RECORDING_VERSION);
    while (recording_read_on(recording) && recording->keyframe_count == 0)
        ;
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
    if (read_beginning(recording, problem))
        return true;
    recording_free(recording);
    return false;
}

void recording_free(Recording *recording)
{
    buffer_free(&recording->text);
    room_state_free(&recording->last.room_state);
    for (int i = 0; i < recording->keyframe_count; i++)
        room_state_free(&recording->keyframes[i].room_state);
    free(recording->keyframes);
    *recording = (Recording){0};
}

void recording_play(const Recording *recording, RecordingCursor *cursor, int64_t until_us,
                    RoomState *room)
{
    while (cursor->offset < recording->last.next.offset && cursor->at_us <= until_us &&
           play_line(recording, cursor, room))
        ;
}

RecordingCursor recording_seek(const Recording *recording, int64_t at_us, RoomState *room)
{
    const Keyframe *keyframe = &recording->keyframes[recording->keyframe_count - 1];
    while (keyframe > recording->keyframes && keyframe->at_us > at_us)
        keyframe--;
    room_state_free(room);
    copy_room_state(room, &keyframe->room_state);
    RecordingCursor cursor = keyframe->next;
    recording_play(recording, &cursor, at_us, room);
    return cursor;
}
