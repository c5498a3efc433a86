#include "client/app/replay_screen.h"

#include "client/model/replay.h"
#include "client/view/screen.h"

typedef struct {
    Replay replay;
    Camera camera;
} ReplayScreen;

static void press(void *self, Key key, int64_t now_ms)
{
    ReplayScreen *screen = self;
    replay_press(&screen->replay, key, now_ms);
}

static int64_t advance(void *self, int64_t now_ms)
{
    ReplayScreen *screen = self;
    return screen->replay.finished ? ACTIVITY_DONE : replay_advance(&screen->replay, now_ms);
}

static void draw(void *self, Canvas *canvas)
{
    ReplayScreen *screen = self;
    screen_draw_replay(canvas, &screen->camera, &screen->replay);
}

bool replay_screen_run(App *app, const char *path)
{
    static const Activity activity = {press, advance, draw};
    Recording recording;
    if (!recording_file_load(path, &recording, &app->problem))
        return false;
    ReplayScreen screen = {0};
    uv_update_time(&app->loop);
    replay_init(&screen.replay, &recording, (int64_t)uv_now(&app->loop));
    bool played = console_run(&app->console, &activity, &screen, &app->problem);
    if (played && recording.bad_line)
        problem_set(&app->problem, "%s is cut or damaged at line %d, and ends there.", path,
                    recording.bad_line);
    replay_free(&screen.replay);
    recording_free(&recording);
    return played;
}
