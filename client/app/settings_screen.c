#include "client/app/screens.h"

#include "client/app/core/saving.h"
#include "client/view/pages/pages.h"

typedef struct {
    App *app;
    SettingsPage page;
} SettingsScreen;

static void press(void *self, Key key, int64_t now_ms)
{
    (void)now_ms;
    SettingsScreen *screen = self;
    App *app = screen->app;
    const Settings *chosen = &screen->page.settings;
    settings_page_press(&screen->page, key);
    if (!settings_differ(&app->settings, chosen, 0, SETTING_COUNT - 1))
        return;
    bool new_sound = settings_differ(&app->settings, chosen, SETTING_SOUND, SETTING_VOLUME);
    app->settings = *chosen;
    app_apply_settings(app);
    if (new_sound)
        audio_play(&app->audio, SOUND_REVIVE);
    saving_store_settings(app);
}

static int64_t advance(void *self, int64_t now_ms)
{
    (void)now_ms;
    SettingsScreen *screen = self;
    if (screen->page.closed)
        return ACTIVITY_DONE;
    saving_take(&screen->app->disk_failure, &screen->page.problem);
    return NEVER_MS;
}

static void draw(void *self, Canvas *canvas)
{
    const SettingsScreen *screen = self;
    settings_view_draw(canvas, &screen->page);
}

void settings_screen_run(App *app)
{
    static const Activity activity = {press, advance, draw};
    SettingsScreen screen = {app,
                             {.settings = app->settings, .login_name = app->options->login_name}};
    for (Setting setting = 0; setting < SETTING_FIRST_KEY; setting++)
        screen.page.overridden_by[setting] = client_options_overriding_flag(app->options, setting);
    app_run_screen(app, &activity, &screen);
}
