/* Joins a Replay to its file, the keyboard and the screen. */
#include "client/app/app.h"
#include "client/view/screen.h"
#include "common/base/problem.h"

typedef struct {
    Replay replay;
    Camera camera;
} Playback;

static void press(void *self, Key key, int64_t now_ms)
{
    Playback *playback = self;
    replay_press(&playback->replay, key, now_ms);
}

static int64_t advance(void *self, int64_t now_ms)
{
    Playback *playback = self;
    return playback->replay.finished ? ACTIVITY_DONE : replay_advance(&playback->replay, now_ms);
}

static void draw(void *self, Canvas *canvas)
{
    Playback *playback = self;
    screen_draw_replay(canvas, &playback->camera, &playback->replay);
}

bool app_replay(App *app, const char *path)
{
    static const Activity activity = {press, advance, draw};
    Recording recording;
    if (!files_load_recording(path, &recording, &app->problem))
        return false;
    Playback playback = {0};
    uv_update_time(&app->loop);
    replay_init(&playback.replay, &recording, (int64_t)uv_now(&app->loop));
    bool played = console_run(&app->console, &activity, &playback, &app->problem);
    if (played && recording.bad_line)
        problem_set(&app->problem, "%s is cut or damaged at line %d, and ends there.", path,
                    recording.bad_line);
    replay_free(&playback.replay);
    recording_free(&recording);
    return played;
}
