#include "client/sound/audio.h"

#include <signal.h>

enum { CLOSE_WAIT_MS = 300, CLOSE_STEP_MS = 2, RESTART_GAP_MS = 4000, NS_PER_MS = 1000000 };

/* A speaker ends by itself when it finds no device, or loses it. */
static bool speaker_has_ended(Audio *audio)
{
    if (audio->open)
        uv_run(&audio->loop, UV_RUN_NOWAIT);
    return audio->open && !subprocess_is_running(&audio->speaker);
}

/* Lets the sound fade, but gives up on a device that hangs. */
static void close_speaker(Audio *audio)
{
    if (!audio->open)
        return;
    subprocess_close_input(&audio->speaker);
    for (int ms = 0; ms < CLOSE_WAIT_MS && !speaker_has_ended(audio); ms += CLOSE_STEP_MS)
        uv_sleep(CLOSE_STEP_MS);
    subprocess_kill(&audio->speaker, SIGKILL);
    subprocess_wait(&audio->speaker);
    uv_loop_close(&audio->loop);
    audio->open = false;
    audio->last = (SoundOrder){0};
}

static void open_speaker(Audio *audio)
{
    static const char *const arguments[] = {"pacmates", SPEAKER_ARGUMENT, NULL};
    close_speaker(audio);
    audio->started_at_ns = uv_hrtime();
    audio->open = uv_loop_init(&audio->loop) == 0;
    SubprocessSpec spec = {.arguments = arguments, .is_self = true, .input = SUBPROCESS_PIPE};
    if (audio->open)
        subprocess_start(&audio->speaker, &audio->loop, spec, &(Problem){""});
}

static bool send_order(Audio *audio, SoundOrder order)
{
    bool sent = subprocess_write(&audio->speaker, &order, sizeof order);
    if (sent)
        audio->last = order;
    return sent;
}

static void cue(Audio *audio, Cues cues)
{
    if (audio->on && !audio->forbidden && !audio->open)
        open_speaker(audio);
    SoundOrder order =
        audio->on && audio->volume > 0 ? (SoundOrder){cues, audio->volume} : (SoundOrder){0};
    bool is_heard = order.cues.starts || order.cues.siren.kind != SIREN_OFF;
    bool is_news =
        is_heard || audio->last.cues.siren.kind != SIREN_OFF || order.volume != audio->last.volume;
    if (is_news && !send_order(audio, order) && speaker_has_ended(audio) && is_heard &&
        (uv_hrtime() - audio->started_at_ns) / NS_PER_MS >= RESTART_GAP_MS) {
        open_speaker(audio);
        send_order(audio, order);
    }
}

void audio_follow_room(Audio *audio, const RoomState *room, bool running, int64_t now_ms)
{
    Cues cues = soundtrack_follow_room(&audio->track, room, now_ms);
    if (!running)
        audio->track.siren = (Siren){SIREN_OFF, 0};
    cue(audio, running ? cues : (Cues){0});
}

void audio_follow_frame(Audio *audio, const RoomState *shown, int64_t now_ms)
{
    Cues cues = soundtrack_follow_frame(&audio->track, shown, now_ms);
    if (cues.starts)
        cue(audio, cues);
}

void audio_play(Audio *audio, Sound sound)
{
    cue(audio, (Cues){SOUND_BIT(sound), audio->track.siren});
}

const char *audio_toggle(Audio *audio)
{
    if (audio->forbidden)
        return "A guest has no sound.";
    bool failed = speaker_has_ended(audio);
    if (failed) /* The key then looks for a device at once. */
        close_speaker(audio);
    audio->on = !audio->on;
    audio_play(audio, SOUND_GO);
    return audio->on ? "Sound on." : failed ? "Sound off. No device was found." : "Sound off.";
}

void audio_stop(Audio *audio)
{
    close_speaker(audio);
    audio->track = (Soundtrack){0};
}
