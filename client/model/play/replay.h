/* Plays a recording, with pause, speed and seek. */
#pragma once

#include "client/model/dialogs.h"
#include "client/model/sync/recording.h"
#include "common/base/moment.h"

enum { TRUE_SPEED_QUARTERS = 4 };

typedef struct {
    Recording *recording; /* borrowed, and read on to its end */
    RoomState room_state; /* its times are positions in the recording */
    RecordingCursor cursor;
    int64_t position_us;
    int64_t advanced_at_ms;
    int speed_quarters;
    int wanted_tenths; /* a jump that waits for the rest of the file, or 0 */
    int followed_id;
    Dialog dialog;
    bool paused, overlay, finished;
} Replay;

void replay_init(Replay *replay, Recording *recording, int64_t now_ms);
void replay_free(Replay *replay);
void replay_press(Replay *replay, Key key, int64_t now_ms);
/* Plays what is due, and returns when to call it next. */
int64_t replay_advance(Replay *replay, int64_t now_ms);
bool replay_at_end(const Replay *replay);
