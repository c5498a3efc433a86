/* A recording is a header line, then the lines that a server sent. It holds no times: a state
 * line of a ticking phase lasts one tick, and one of another phase lasts a fixed while. */
#pragma once

#include "client/model/sync/room_state.h"
#include "common/base/problem.h"

enum { RECORDING_VERSION = 1, MAX_RECORDING_BYTES = 512 * 1024 * 1024 };

void recording_add_header(Buffer *recording);
/* Adds `line`, which decoded to `message`, if it is worth keeping. The token is left out. */
void recording_add(Buffer *recording, Line line, const ServerMessage *message);

/* A place to read from. */
typedef struct {
    size_t offset;
    int64_t at_us; /* when the line there is due */
} RecordingCursor;

/* The room at one moment, from which playing can go on. */
typedef struct {
    int64_t at_us; /* when the last line that it holds was due */
    RecordingCursor next;
    RoomState room_state;
} Keyframe;

/* A long file is read a slice at a time while it already plays, so its length grows at first. */
typedef struct {
    Buffer text;   /* the playable lines, each ended by a NUL; behind them, the rest of the file */
    Keyframe last; /* the end of the playable lines */
    size_t unread_offset; /* where the rest begins */
    int lines_read;
    Keyframe *keyframes;
    int keyframe_count;
    int64_t length_us;
    int bad_line; /* the number of the line at which the file is cut or damaged, or 0 */
} Recording;

/* Takes over `text`, also when it fails, and reads its beginning. Whatever is sound before a bad
 * line is kept. */
bool recording_load(Recording *recording, Buffer *text, Problem *problem);
/* Reads for a few milliseconds more. Returns whether there is still more to read. */
bool recording_read_on(Recording *recording);
bool recording_has_unread_lines(const Recording *recording);
void recording_free(Recording *recording);

/* Plays on from `cursor` through all that is due by `until_us`. */
void recording_play(const Recording *recording, RecordingCursor *cursor, int64_t until_us,
                    RoomState *room);
/* Makes `room` the room as it was at `at_us`, and returns the place to play on from. */
RecordingCursor recording_seek(const Recording *recording, int64_t at_us, RoomState *room);
