/* Sound is played by a second process of this program. Sound libraries block, print their troubles
 * and, with some configurations, abort; none of that can reach the game from there. With no device
 * the process ends, and a later sound starts another, in case one has come since. */
#pragma once

#include "client/sound/playback.h"
#include "common/system/subprocess.h"

/* With this as its only argument, the program is to call playback_serve. */
#define SPEAKER_ARGUMENT "--speaker"

/* Zeroed, it is closed. It must not move while it is open. */
typedef struct {
    bool open;
    uv_loop_t loop; /* its own, so that it can wait for the process from within the game's loop */
    Subprocess process;
    int64_t started_at_ms;
    SoundOrder last;
} Speaker;

void speaker_open(Speaker *speaker);
/* Never waits. A siren stops unless it is ordered again within a second. */
void speaker_play(Speaker *speaker, SoundOrder order);
/* Whether it is open, but has found no device or lost it. */
bool speaker_has_failed(Speaker *speaker);
/* Lets the sound fade, but gives up on a device that hangs. */
void speaker_close(Speaker *speaker);
