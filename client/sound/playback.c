#include "client/sound/playback.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <portaudio.h>
#include <signal.h>
#include <stdlib.h>
#include <unistd.h>
#include <uv.h>

#include "common/base/numbers.h"
#include "common/system/platform.h"

enum {
    CHANNELS = 2,
    /* Longer blocks would wake the process less often, but make a sound start late. */
    BLOCK_MS = 6,
    BLOCK_SAMPLES = BLOCK_MS * SAMPLES_PER_MS,
    BUFFER_MS = 18,
    /* After this much silence the stream stops, and costs nothing. A start can be slow. */
    LINGER_MS = 3000,
    SIREN_LASTS_MS = 1000, /* So the siren ends if the game is stopped. */
    MAX_LEAD_MS = 200,
    HUNG_SECONDS = 5, /* Then SIGALRM ends the process, so that another can be started. */
    NS_PER_MS = 1000000,
};

typedef struct {
    PaStream *stream;
    Synth synth;
    int volume;
    int unordered_ms; /* This much has been played since the last order. */
    int failures;     /* They count from when the device last played a sound to its end. */
    bool closing;
} Playback;

static void take_orders(Playback *playback)
{
    SoundOrder all = {{0, playback->synth.siren}, playback->volume}, order;
    ssize_t length;
    playback->unordered_ms = min_int(playback->unordered_ms + BLOCK_MS, SIREN_LASTS_MS);
    while ((length = read(STDIN_FILENO, &order, sizeof order)) == sizeof order) {
        all = (SoundOrder){{all.cues.starts | order.cues.starts, order.cues.siren}, order.volume};
        playback->unordered_ms = 0;
    }
    if (playback->unordered_ms == SIREN_LASTS_MS)
        all.cues.siren.kind = SIREN_OFF;
    playback->closing |= length >= 0 || errno != EAGAIN;
    playback->volume = playback->closing ? 0 : clamp_int(all.volume, 0, MAX_VOLUME);
    synth_take(&playback->synth, all.cues, playback->volume);
}

/* Returns false if the orders end first. */
static bool await_sound(Playback *playback)
{
    alarm(0);
    while (!playback->closing && synth_is_silent(&playback->synth)) {
        poll(&(struct pollfd){.fd = STDIN_FILENO, .events = POLLIN}, 1, -1);
        take_orders(playback);
    }
    alarm(HUNG_SECONDS);
    return !playback->closing;
}

static bool write_block(Playback *playback)
{
    int16_t samples[BLOCK_SAMPLES];
    int16_t frames[BLOCK_SAMPLES * CHANNELS];
    synth_render(&playback->synth, samples, BLOCK_MS);
    for (int i = 0; i < BLOCK_SAMPLES * CHANNELS; i++)
        frames[i] = samples[i / CHANNELS];
    alarm(HUNG_SECONDS);
    PaError error = Pa_WriteStream(playback->stream, frames, BLOCK_SAMPLES);
    return error == paNoError || error == paOutputUnderflowed;
}

/* A real device holds the writer to its pace, but ALSA's `null` and `file` take all at once. A
 * block counts as 1% short here, so that a card whose clock is fast is never kept waiting. */
static void keep_pace(int64_t *written_until_ns)
{
    int64_t now_ns = (int64_t)uv_hrtime();
    *written_until_ns =
        max_int64(*written_until_ns, now_ns) + (int64_t)BLOCK_MS * NS_PER_MS / 100 * 99;
    if (*written_until_ns - now_ns > (int64_t)MAX_LEAD_MS * NS_PER_MS)
        uv_sleep(BLOCK_MS);
}

/* Returns false if the device fails. */
static bool play_until_silent(Playback *playback)
{
    if (Pa_StartStream(playback->stream) != paNoError)
        return false;
    int64_t written_until_ns = 0;
    for (int silent_ms = 0; silent_ms <= (playback->closing ? BUFFER_MS + BLOCK_MS : LINGER_MS);) {
        if (!write_block(playback))
            return false;
        keep_pace(&written_until_ns);
        take_orders(playback);
        silent_ms = synth_is_silent(&playback->synth) ? silent_ms + BLOCK_MS : 0;
    }
    playback->failures = 0;
    return Pa_AbortStream(playback->stream) == paNoError;
}

/* Returns when the orders end or the device fails, or at once with false if there is none. */
static bool use_default_device(Playback *playback)
{
    PaStreamParameters output = {.device = Pa_GetDefaultOutputDevice(),
                                 .channelCount = CHANNELS,
                                 .sampleFormat = paInt16,
                                 .suggestedLatency = BUFFER_MS / 1000.0};
    if (output.device == paNoDevice ||
        Pa_OpenStream(&playback->stream, NULL, &output, SAMPLE_HZ, BLOCK_SAMPLES, paNoFlag, NULL,
                      NULL) != paNoError)
        return false;
    while (await_sound(playback) && play_until_silent(playback))
        ;
    Pa_CloseStream(playback->stream);
    return true;
}

int playback_serve(void)
{
    /* PortAudio 19.6 aborts if ALSA's configuration defines no device, which needs no core dump. */
    platform_forbid_core_dumps();
    signal(SIGALRM, SIG_DFL);
    fcntl(STDIN_FILENO, F_SETFL, O_NONBLOCK);
    platform_name_process("pacmates"); /* Otherwise it is listed as "exe", which started it. */
    Playback playback = {0};
    synth_init(&playback.synth);
    /* A sound server that restarted during a silence is only missed by the next sound, so a device
     * that fails is opened once more for that sound. PortAudio lists devices only as it starts. */
    for (bool found = true; found && !playback.closing && playback.failures < 2;
         playback.failures++) {
        alarm(HUNG_SECONDS);
        if (Pa_Initialize() != paNoError)
            break;
        found = use_default_device(&playback);
        Pa_Terminate();
    }
    return playback.closing ? EXIT_SUCCESS : EXIT_FAILURE;
}
