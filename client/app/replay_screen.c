#include "client/app/screens.h"

#include "client/model/play/replay.h"
#include "client/view/pages/pages.h"

typedef struct {
    Audio *audio;
    Replay replay;
    Camera camera;
} ReplayScreen;

static void press(void *self, Key key, int64_t now_ms)
{
    ReplayScreen *screen = self;
    Replay *replay = &screen->replay;
    if (replay->dialog == DIALOG_NONE && keymap_action(KEYS_REPLAY, key) == ACTION_MUTE)
        room_state_remark(&replay->room_state, REMARK_NOTICE, replay->position_us / 1000, "%s",
                          audio_toggle(screen->audio));
    replay_press(replay, key, now_ms);
}

static int64_t advance(void *self, int64_t now_ms)
{
    ReplayScreen *screen = self;
    Replay *replay = &screen->replay;
    if (replay->finished)
        return ACTIVITY_DONE;
    int64_t next_ms = replay_advance(replay, now_ms);
    int64_t position_ms = replay->position_us / 1000;
    bool cut_short = replay_at_end(replay) && replay->room_state.snapshot.phase == PHASE_PLAYING;
    bool running = !replay->paused && !cut_short && replay->dialog == DIALOG_NONE &&
                   replay->speed_quarters == TRUE_SPEED_QUARTERS;
    audio_follow_room(screen->audio, &replay->room_state, running, position_ms);
    if (running)
        audio_follow_frame(screen->audio, &replay->room_state, position_ms);
    return next_ms;
}

static void draw(void *self, Canvas *canvas)
{
    ReplayScreen *screen = self;
    game_view_draw_replay(canvas, &screen->camera, &screen->replay);
}

bool replay_screen_run(App *app, const char *path)
{
    static const Activity activity = {press, advance, draw};
    Recording recording;
    if (!recording_file_load(path, &recording, &app->problem))
        return false;
    ReplayScreen screen = {.audio = &app->audio};
    uv_update_time(&app->loop);
    replay_init(&screen.replay, &recording, (int64_t)uv_now(&app->loop));
    bool played = app_run_screen(app, &activity, &screen);
    if (played && recording.bad_line)
        problem_set(&app->problem, "%s is cut or damaged at line %d, and ends there.", path,
                    recording.bad_line);
    replay_free(&screen.replay);
    recording_free(&recording);
    return played;
}
