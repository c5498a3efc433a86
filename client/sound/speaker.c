#include "client/sound/speaker.h"

#include <signal.h>

enum { CLOSE_WAIT_MS = 300, CLOSE_STEP_MS = 2, RESTART_GAP_MS = 4000, NS_PER_MS = 1000000 };

static int64_t now_ms(void)
{
    return (int64_t)(uv_hrtime() / NS_PER_MS);
}

void speaker_open(Speaker *speaker)
{
    static const char *const arguments[] = {"pacmates", SPEAKER_ARGUMENT, NULL};
    speaker_close(speaker);
    speaker->started_at_ms = now_ms();
    speaker->open = uv_loop_init(&speaker->loop) == 0;
    SubprocessSpec spec = {.arguments = arguments, .is_self = true, .input = SUBPROCESS_PIPE};
    if (speaker->open)
        subprocess_start(&speaker->process, &speaker->loop, spec, &(Problem){""});
}

bool speaker_has_failed(Speaker *speaker)
{
    if (speaker->open)
        uv_run(&speaker->loop, UV_RUN_NOWAIT);
    return speaker->open && !subprocess_is_running(&speaker->process);
}

static bool send_order(Speaker *speaker, SoundOrder order)
{
    bool sent = subprocess_write(&speaker->process, &order, sizeof order);
    if (sent)
        speaker->last = order;
    return sent;
}

void speaker_play(Speaker *speaker, SoundOrder order)
{
    if (order.volume == 0)
        order.cues = (Cues){0};
    bool is_heard = order.cues.starts || order.cues.siren.kind != SIREN_OFF;
    bool is_news = is_heard || speaker->last.cues.siren.kind != SIREN_OFF ||
                   order.volume != speaker->last.volume;
    if (is_news && !send_order(speaker, order) && speaker_has_failed(speaker) && is_heard &&
        now_ms() >= speaker->started_at_ms + RESTART_GAP_MS) {
        speaker_open(speaker);
        send_order(speaker, order);
    }
}

void speaker_close(Speaker *speaker)
{
    if (!speaker->open)
        return;
    subprocess_close_input(&speaker->process);
    for (int ms = 0; ms < CLOSE_WAIT_MS && !speaker_has_failed(speaker); ms += CLOSE_STEP_MS)
        uv_sleep(CLOSE_STEP_MS);
    subprocess_kill(&speaker->process, SIGKILL);
    subprocess_wait(&speaker->process);
    uv_loop_close(&speaker->loop);
    *speaker = (Speaker){0};
}
