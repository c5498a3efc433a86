/* The synthesiser turns cues into samples. Its only clock is the samples that it has made. */
#pragma once

#include <stdbool.h>

#include "client/sound/sounds.h"

enum { SAMPLE_HZ = 48000, MAX_VOLUME = 10 };
enum { WAVE_STEPS = 256, MAX_VOICES = 2 * SOUND_COUNT * PARTS_PER_SOUND };

typedef struct {
    float phase; /* It counts turns. */
    float level; /* It only ever glides, so nothing clicks. */
} Oscillator;

typedef struct {
    const Part *part; /* It is NULL while the voice is free. */
    const Note *note;
    int note_ms;
    bool released; /* The voice fades, since its sound has started again. */
    Oscillator oscillator;
} Voice;

typedef struct {
    float waves[TIMBRE_COUNT][WAVE_STEPS + 1];
    Voice voices[MAX_VOICES];
    Siren siren;
    float siren_pitch, siren_sweep;
    Oscillator siren_oscillator;
    int volume;
    float gain;
} Synth;

/* It works a millisecond at a time. */
enum { SAMPLES_PER_MS = SAMPLE_HZ / 1000 };

void synth_init(Synth *synth);
/* A sound that is still playing starts again, and never adds to itself. A volume of 0 fades
 * everything out. */
void synth_take(Synth *synth, Cues cues, int volume);
/* Writes `ms` times SAMPLES_PER_MS samples of one channel. */
void synth_render(Synth *synth, int16_t *samples, int ms);
/* Returns whether it would make nothing but zeros until the next cue. */
bool synth_is_silent(const Synth *synth);
