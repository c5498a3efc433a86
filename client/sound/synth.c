#include "client/sound/synth.h"

#include <math.h>
#include <stddef.h>

#include "common/base/numbers.h"

enum { HARMONICS = 5, FADE_MS = 5, SIREN_FADE_MS = 60 };

static const float turn_radians = 6.2831853F;
static const float siren_level = 0.04F;
static const float level_at_note_end = 0.55F; /* It is a share of the level at the start. */

/* A wave is a few harmonics, so that no note is shrill or aliases. */
static const float harmonics[TIMBRE_COUNT][HARMONICS] = {
    [TIMBRE_ROUND] = {0.9F, 0.1F, -0.1F, 0, 0.03F},
    [TIMBRE_HOLLOW] = {1, 0, 0.3F, 0, 0.13F},
    [TIMBRE_REEDY] = {0.7F, 0.35F, 0.2F, 0.12F, 0.06F},
};

void synth_init(Synth *synth)
{
    *synth = (Synth){0};
    for (int timbre = 0; timbre < TIMBRE_COUNT; timbre++)
        for (int step = 0; step <= WAVE_STEPS; step++)
            for (int i = 0; i < HARMONICS; i++)
                synth->waves[timbre][step] +=
                    harmonics[timbre][i] *
                    sinf(turn_radians * (float)((i + 1) * step) / WAVE_STEPS);
}

static void start_part(Synth *synth, const Part *part)
{
    Voice *vacant = NULL;
    for (Voice *voice = synth->voices; voice < synth->voices + MAX_VOICES; voice++) {
        voice->released |= voice->part == part;
        if (!voice->part)
            vacant = voice;
    }
    if (vacant)
        *vacant = (Voice){.part = part, .note = part->notes};
}

void synth_take(Synth *synth, Cues cues, int volume)
{
    if (volume == 0) {
        cues = (Cues){0};
        for (int i = 0; i < MAX_VOICES; i++)
            synth->voices[i].released = true;
    } else {
        synth->volume = volume;
    }
    synth->siren = cues.siren;
    for (Sound sound = 0; sound < SOUND_COUNT; sound++)
        for (int i = 0; i < PARTS_PER_SOUND; i++)
            if ((cues.starts & SOUND_BIT(sound)) && sound_parts[sound][i].notes)
                start_part(synth, &sound_parts[sound][i]);
}

static float toward(float value, float target, float most)
{
    return fabsf(target - value) <= most ? target : value + copysignf(most, target - value);
}

/* Adds a millisecond of the wave to `mix`, while its level glides to `level`. */
static void oscillate(Oscillator *oscillator, const float *wave, float pitch, float level,
                      float mix[SAMPLES_PER_MS])
{
    float turns_per_sample = 440 * exp2f((pitch - 69) / 12) / SAMPLE_HZ;
    float rise = (level - oscillator->level) / SAMPLES_PER_MS;
    float phase = oscillator->phase;
    for (int i = 0; i < SAMPLES_PER_MS; i++) {
        float place = phase * WAVE_STEPS;
        int step = (int)place;
        float value = wave[step] + (place - (float)step) * (wave[step + 1] - wave[step]);
        mix[i] += value * (oscillator->level + rise * (float)i);
        phase += turns_per_sample;
        if (phase >= 1)
            phase -= 1;
    }
    *oscillator = (Oscillator){phase, level};
}

static void play_voice(const Synth *synth, Voice *voice, float mix[SAMPLES_PER_MS])
{
    const Note *note = voice->note;
    float progress = (float)voice->note_ms / (float)note->ms;
    float peak = (float)voice->part->level / 100;
    bool sounds = note->pitch > 0 && !voice->released && voice->note_ms < note->ms - FADE_MS;
    float wanted = sounds ? peak * (1 - (1 - level_at_note_end) * progress) : 0;
    oscillate(&voice->oscillator, synth->waves[voice->part->timbre],
              (float)note->pitch + (float)note->slide * progress,
              toward(voice->oscillator.level, wanted, peak / FADE_MS), mix);
    if (++voice->note_ms == note->ms) {
        voice->note++;
        voice->note_ms = 0;
    }
    if (voice->note->ms == 0 || (voice->released && voice->oscillator.level == 0))
        voice->part = NULL;
}

/* The Hunters' siren swings up and down. The cookie's bubbles: it climbs, and drops back. */
static void play_siren(Synth *synth, float mix[SAMPLES_PER_MS])
{
    Oscillator *oscillator = &synth->siren_oscillator;
    SirenKind kind = synth->siren.kind;
    if (kind == SIREN_OFF && oscillator->level == 0)
        return;
    float urgency = (float)clamp_int(synth->siren.urgency, 0, 100) / 100;
    float sweeps_a_second = kind == SIREN_COOKIE ? 6 + 3 * urgency : 1.6F + 1.4F * urgency;
    float sweep = synth->siren_sweep = fmodf(synth->siren_sweep + sweeps_a_second / 1000, 1);
    if (kind == SIREN_COOKIE)
        synth->siren_pitch = 50 + 12 * sweep + 5 * urgency;
    else if (kind == SIREN_HUNTERS)
        synth->siren_pitch = 60 + 10 * urgency + 2.5F * sinf(turn_radians * sweep);
    oscillate(
        oscillator, synth->waves[TIMBRE_ROUND], synth->siren_pitch,
        toward(oscillator->level, kind == SIREN_OFF ? 0 : siren_level, siren_level / SIREN_FADE_MS),
        mix);
}

/* Each step of the volume is 3 dB. */
static float gain_of(int volume)
{
    return exp2f((float)(volume - MAX_VOLUME) / 2);
}

void synth_render(Synth *synth, int16_t *samples, int ms)
{
    for (; ms > 0; ms--) {
        float mix[SAMPLES_PER_MS] = {0};
        for (Voice *voice = synth->voices; voice < synth->voices + MAX_VOICES; voice++)
            if (voice->part)
                play_voice(synth, voice, mix);
        play_siren(synth, mix);
        float gain = gain_of(synth->volume);
        for (int i = 0; i < SAMPLES_PER_MS; i++) {
            synth->gain = toward(synth->gain, gain, 1.0F / (FADE_MS * SAMPLES_PER_MS));
            /* This is nearly straight for one sound, and keeps any number of them in range. */
            float limited = mix[i] / sqrtf(1 + mix[i] * mix[i]);
            *samples++ = (int16_t)(limited * synth->gain * INT16_MAX);
        }
    }
}

bool synth_is_silent(const Synth *synth)
{
    for (int i = 0; i < MAX_VOICES; i++)
        if (synth->voices[i].part)
            return false;
    return synth->siren.kind == SIREN_OFF && synth->siren_oscillator.level == 0;
}
