#include <math.h>
#include <stdlib.h>

#include "client/sound/synth.h"
#include "common/base/numbers.h"
#include "common/base/rng.h"
#include "tests/support/check.h"

enum { MAX_MS = 6000, ALL_SOUNDS = SOUND_BIT(SOUND_COUNT) - 1 };

static Synth synth;
static int16_t recording[MAX_MS * SAMPLES_PER_MS];
static int tape_ms;

static void start_recording(void)
{
    synth_init(&synth);
    tape_ms = 0;
}

static void record(Cues cues, int volume, int ms)
{
    assert_true(tape_ms + ms <= MAX_MS);
    synth_take(&synth, cues, volume);
    synth_render(&synth, recording + tape_ms * SAMPLES_PER_MS, ms);
    tape_ms += ms;
}

static void record_whole(uint32_t sounds, int volume)
{
    start_recording();
    record((Cues){.starts = sounds}, volume, 1);
    while (!synth_is_silent(&synth))
        record((Cues){0}, volume, 1);
}

/* Of full scale, as are the next two. */
static double peak(int from_ms, int to_ms)
{
    int most = 0;
    for (int i = from_ms * SAMPLES_PER_MS; i < to_ms * SAMPLES_PER_MS; i++)
        most = max_int(most, abs(recording[i]));
    return most / 32768.0;
}

static double loudness(void)
{
    double sum = 0;
    for (int i = 0; i < tape_ms * SAMPLES_PER_MS; i++)
        sum += (double)recording[i] * recording[i];
    return sqrt(sum / (tape_ms * SAMPLES_PER_MS)) / 32768;
}

/* A click is a step in the wave. The fourth difference all but removes the tones, and leaves a step
 * at three times its height. */
static double sharpest_edge(void)
{
    int most = 0;
    for (const int16_t *at = recording; at + 4 < recording + tape_ms * SAMPLES_PER_MS; at++)
        most = max_int(most, abs(at[0] - 4 * at[1] + 6 * at[2] - 4 * at[3] + at[4]));
    return most / 3.0 / 32768;
}

static int rising_crossings(int from_ms, int to_ms)
{
    int count = 0;
    for (int i = from_ms * SAMPLES_PER_MS + 1; i < to_ms * SAMPLES_PER_MS; i++)
        count += recording[i - 1] < 0 && recording[i] >= 0;
    return count;
}

TEST(every_sound_is_heard_at_a_moderate_level_and_ends_without_a_click)
{
    for (Sound sound = 0; sound < SOUND_COUNT; sound++) {
        record_whole(SOUND_BIT(sound), MAX_VOLUME);
        assert_in_range(tape_ms, 50, 3000);
        assert_in_range(lround(100 * peak(0, tape_ms)), 10, 50);
        record((Cues){0}, MAX_VOLUME, 5);
        assert_true(peak(tape_ms - 5, tape_ms) == 0);
        assert_true(sharpest_edge() < 0.01);
        /* This tune waits for the last catch to be heard. */
        assert_true(sound == SOUND_GAME_OVER || peak(0, 5) > 0.03);
    }
}

TEST(no_two_sounds_are_alike)
{
    double loudnesses[SOUND_COUNT];
    for (Sound sound = 0; sound < SOUND_COUNT; sound++) {
        record_whole(SOUND_BIT(sound), MAX_VOLUME);
        loudnesses[sound] = loudness();
        for (Sound other = 0; other < sound; other++)
            assert_true(loudnesses[other] != loudnesses[sound]);
    }
}

TEST(a_note_is_in_tune)
{
    record_whole(SOUND_BIT(SOUND_GO), MAX_VOLUME);
    assert_in_range(rising_crossings(10, 110), 104, 105); /* C6 is 1,046.5 Hz */
}

TEST(all_sounds_at_once_do_not_clip)
{
    record_whole(ALL_SOUNDS, MAX_VOLUME);
    assert_in_range(lround(100 * peak(0, tape_ms)), 50, 97);
}

TEST(a_sound_that_keeps_starting_is_no_louder_and_never_clicks)
{
    record_whole(SOUND_BIT(SOUND_COOKIE), MAX_VOLUME);
    double alone = peak(0, tape_ms);
    start_recording();
    for (int i = 0; i < 200; i++)
        record((Cues){.starts = SOUND_BIT(SOUND_COOKIE)}, MAX_VOLUME, 8 + i % 23);
    assert_true(peak(0, tape_ms) < 1.2 * alone);
    assert_true(sharpest_edge() < 0.005);
}

TEST(no_change_of_siren_or_volume_clicks)
{
    Rng rng = {7};
    start_recording();
    for (int i = 0; i < 200; i++)
        record((Cues){rng_below(&rng, 4) ? 0 : SOUND_BIT(SOUND_CAUGHT),
                      {rng_below(&rng, 3), rng_below(&rng, 101)}},
               rng_below(&rng, MAX_VOLUME + 1), 1 + rng_below(&rng, 40));
    assert_true(peak(0, tape_ms) > 0.1);
    assert_true(sharpest_edge() < 0.005);
}

TEST(the_siren_rises_and_stays_under_the_dots)
{
    record_whole(SOUND_BIT(SOUND_BITE_UP), MAX_VOLUME);
    double bite = loudness();
    int before = 0;
    for (int urgency = 0; urgency <= 100; urgency += 25) {
        start_recording();
        record((Cues){0, {SIREN_HUNTERS, urgency}}, MAX_VOLUME, 3000);
        assert_true(rising_crossings(0, 3000) > 1.1 * before);
        before = rising_crossings(0, 3000);
        assert_true(loudness() > 0.01 && loudness() < bite / 2);
    }
}

TEST(a_volume_of_nothing_ends_all_sound_and_each_step_is_three_decibels)
{
    start_recording();
    record((Cues){ALL_SOUNDS, {SIREN_COOKIE, 50}}, MAX_VOLUME, 100);
    record((Cues){ALL_SOUNDS, {SIREN_COOKIE, 50}}, 0, 70);
    assert_true(synth_is_silent(&synth));
    record_whole(SOUND_BIT(SOUND_START), MAX_VOLUME);
    double full = loudness();
    record_whole(SOUND_BIT(SOUND_START), MAX_VOLUME - 2);
    assert_float_equal(loudness() / full, 0.5, 0.01);
}
