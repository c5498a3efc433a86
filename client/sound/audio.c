#include "client/sound/audio.h"

static void cue(Audio *audio, Cues cues)
{
    if (audio->on && !audio->forbidden && !audio->speaker.open)
        speaker_open(&audio->speaker);
    speaker_play(&audio->speaker, (SoundOrder){cues, audio->on ? audio->volume : 0});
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
    bool failed = speaker_has_failed(&audio->speaker);
    if (failed) /* so that the key looks for a device at once */
        speaker_close(&audio->speaker);
    audio->on = !audio->on;
    audio_play(audio, SOUND_GO);
    return audio->on ? "Sound on." : failed ? "Sound off. No device was found." : "Sound off.";
}

void audio_stop(Audio *audio)
{
    speaker_close(&audio->speaker);
    audio->track = (Soundtrack){0};
}
