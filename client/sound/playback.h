/* The speaker's process feeds the default device, through PortAudio, from the synthesiser. */
#pragma once

#include "client/sound/synth.h"

/* With this as its only argument, the program is to call playback_serve. */
#define SPEAKER_ARGUMENT "--speaker"

/* A siren stops unless it is ordered again within a second. */
typedef struct {
    Cues cues;
    int volume; /* A volume of 0 is silence. */
} SoundOrder;

/* Plays the orders on standard input, which must not block, until it ends or the device fails.
 * Returns an exit status. */
int playback_serve(void);
