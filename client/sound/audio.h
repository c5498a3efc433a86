/* The sound of a screen: joins a room's soundtrack to the speaker. */
#pragma once

#include "client/sound/soundtrack.h"
#include "client/sound/speaker.h"

/* Zero it, and set the first three. The device is left alone until the sound is on. */
typedef struct {
    bool forbidden; /* for a guest, who would be heard in the host's room */
    bool on;
    int volume;

    /* The rest is private. */
    Speaker speaker;
    Soundtrack track;
} Audio;

/* See soundtrack.h. It is silent unless the game is `running`, which it is not while reconnecting.
 */
void audio_follow_room(Audio *audio, const RoomState *room, bool running, int64_t now_ms);
void audio_follow_frame(Audio *audio, const RoomState *shown, int64_t now_ms);
void audio_play(Audio *audio, Sound sound);
/* Turns the sound off or on, and returns a sentence that says how it now is. */
const char *audio_toggle(Audio *audio);
/* Call as a screen ends. The next one looks for the device again. */
void audio_stop(Audio *audio);
