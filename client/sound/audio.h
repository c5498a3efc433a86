/* Plays a screen's sound through the speaker, which is a second process of this program. Sound
 * libraries block, print their troubles and, with some configurations, abort; none of that can
 * reach the game from there. With no device the process ends, and a later sound starts another, in
 * case a device has come since. */
#pragma once

#include "client/sound/playback.h"
#include "client/sound/soundtrack.h"
#include "common/system/subprocess.h"

/* Zero it, and set the first three. The device is left alone until the sound is on. */
typedef struct {
    bool forbidden; /* A guest would be heard in the host's room. */
    bool on;
    int volume;

    /* The rest is private. */
    Soundtrack track;
    bool open;      /* While it is, the Audio must not move. */
    uv_loop_t loop; /* With its own loop, it can wait for the speaker from within the game's. */
    Subprocess speaker;
    uint64_t started_at_ns;
    SoundOrder last;
} Audio;

/* These follow soundtrack.h. A game is silent unless it is `running`, as it is not in a
 * reconnect. */
void audio_follow_room(Audio *audio, const RoomState *room, bool running, int64_t now_ms);
void audio_follow_frame(Audio *audio, const RoomState *shown, int64_t now_ms);
void audio_play(Audio *audio, Sound sound);
/* Turns the sound off or on, and returns a sentence that says how it now is. */
const char *audio_toggle(Audio *audio);
/* Call as a screen ends. The next one looks for the device again. */
void audio_stop(Audio *audio);
