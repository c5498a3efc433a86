/* The speaker's process: it feeds the default device, through PortAudio, from the synthesiser. */
#pragma once

#include "client/sound/synth.h"

typedef struct {
    Cues cues;
    int volume; /* 0 for silence */
} SoundOrder;

/* Plays the orders on standard input, which must not block, until it ends or the device fails.
 * Returns an exit status. */
int playback_serve(void);
