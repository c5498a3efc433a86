#include "client/app/settings_screen.h"

#include <string.h>

#include "client/app/settings_file.h"
#include "client/view/settings_list.h"

typedef struct {
    App *app;
    Settings saved; /* as of the last time that saving worked */
    SettingsPage page;
} SettingsScreen;

static bool differ(const Settings *a, const Settings *b, Setting first, Setting last)
{
    for (Setting setting = first; setting <= last; setting++)
        if (strcmp(settings_get(a, setting).text, settings_get(b, setting).text) != 0)
            return true;
    return false;
}

static void press(void *self, Key key, int64_t now_ms)
{
    (void)now_ms;
    SettingsScreen *screen = self;
    App *app = screen->app;
    const Settings *chosen = &screen->page.settings;
    settings_page_press(&screen->page, key);
    if (!differ(&app->settings, chosen, 0, SETTING_COUNT - 1))
        return;
    bool new_sound = differ(&app->settings, chosen, SETTING_SOUND, SETTING_VOLUME);
    app->settings = *chosen;
    app_apply_settings(app);
    if (new_sound)
        audio_play(&app->audio, SOUND_REVIVE);
    if (settings_file_save(&screen->saved, chosen, &screen->page.problem))
        screen->saved = *chosen;
}

static int64_t advance(void *self, int64_t now_ms)
{
    (void)now_ms;
    const SettingsScreen *screen = self;
    return screen->page.closed ? ACTIVITY_DONE : NEVER_MS;
}

static void draw(void *self, Canvas *canvas)
{
    const SettingsScreen *screen = self;
    settings_list_draw(canvas, &screen->page);
}

bool settings_screen_run(App *app)
{
    static const Activity activity = {press, advance, draw};
    SettingsScreen screen = {
        app, app->settings, {.settings = app->settings, .login_name = app->options->login_name}};
    for (Setting setting = 0; setting < SETTING_FIRST_KEY; setting++)
        screen.page.overruled_by[setting] = client_options_overrule(app->options, setting);
    bool shown = console_run(&app->console, &activity, &screen, &app->problem);
    audio_stop(&app->audio);
    return shown;
}
