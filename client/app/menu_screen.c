#include "client/app/screens.h"

#include <string.h>

#include "client/app/core/saving.h"
#include "client/files/state_folder.h"
#include "client/net/lan_browser.h"
#include "client/net/query.h"
#include "client/view/pages/pages.h"
#include "common/base/text.h"

typedef struct {
    App *app;
    Menu *menu;
    Query query;
    LanBrowser *browser; /* only while the Join page is shown */
    MenuPage page;       /* as it was at the last advance */
} MenuScreen;

static void follow_page(MenuScreen *screen)
{
    Menu *menu = screen->menu;
    AddressList *forgotten = &menu->join.forgotten;
    while (forgotten->count > 0)
        saving_forget_recent(screen->app, &forgotten->addresses[--forgotten->count]);
    /* The game that was just left may have reached the recent list only after the page read it. */
    if (menu->page == screen->page && !screen->app->recent_has_grown)
        return;
    screen->app->recent_has_grown = false;
    screen->page = menu->page;
    audio_stop(&screen->app->audio); /* only the Settings page plays a sound */
    lan_browser_stop(screen->browser);
    screen->browser = menu->page == PAGE_JOIN ? lan_browser_start(&screen->app->loop) : NULL;
    if (menu->page == PAGE_JOIN || menu->page == PAGE_SERVERS) {
        AddressList recent;
        state_read_addresses(RECENT_FILE, &recent);
        (menu->page == PAGE_JOIN ? join_page_open : join_page_open_servers)(&menu->join, &recent);
    }
}

/* Each change is applied and saved at once. A name that was typed on the title page stays, unless
 * the settings bring a new one. */
static void follow_settings(App *app, Menu *menu)
{
    const Settings *chosen = &menu->settings.settings;
    if (!settings_differ(&app->settings, chosen, 0, SETTING_COUNT - 1))
        return;
    bool new_sound = settings_differ(&app->settings, chosen, SETTING_SOUND, SETTING_VOLUME);
    Phrase old_name = phrase_format("%s", app->name);
    app->settings = *chosen;
    app_apply_settings(app);
    if (strcmp(old_name.text, app->name) != 0)
        TEXT_COPY(menu->typed_name.text, app->name);
    if (new_sound)
        audio_play(&app->audio, SOUND_REVIVE);
    saving_store_settings(app);
}

static void press(void *self, Key key, int64_t now_ms)
{
    const MenuScreen *screen = self;
    menu_press(screen->menu, key, now_ms);
    if (screen->menu->page == PAGE_SETTINGS)
        follow_settings(screen->app, screen->menu);
}

static int64_t advance(void *self, int64_t now_ms)
{
    MenuScreen *screen = self;
    Menu *menu = screen->menu;
    follow_page(screen);
    Query *query = &screen->query;
    if (menu->asking && menu->choice == CHOICE_NONE && !query->channel) {
        if (query->problem.text[0])
            menu_refuse(menu, query->problem.text);
        else
            menu_take_rooms(menu, &query->reply.rooms);
    }
    if (!menu->asking || menu->choice != CHOICE_NONE)
        query_close(query);
    if (menu->choice == CHOICE_LIST_ROOMS) {
        query_start(query, &screen->app->loop, &menu->address, !screen->app->is_guest, QUERY_ROOMS);
        menu->choice = CHOICE_NONE;
    }
    if (menu->choice != CHOICE_NONE)
        return ACTIVITY_DONE;
    saving_take(&screen->app->disk_failure,
                menu->page == PAGE_SETTINGS ? &menu->settings.problem : &menu->problem);
    return screen->browser ? lan_browser_advance(screen->browser, &menu->join, now_ms) : NEVER_MS;
}

static void draw(void *self, Canvas *canvas)
{
    const MenuScreen *screen = self;
    menu_view_draw(canvas, screen->menu);
}

bool menu_screen_run(App *app, Menu *menu)
{
    static const Activity activity = {press, advance, draw};
    MenuScreen screen = {.app = app, .menu = menu};
    menu->settings = (SettingsPage){app->settings, .login_name = app->options->login_name};
    memcpy(menu->settings.overrides, app->options->overrides, sizeof menu->settings.overrides);
    bool shown = app_run_screen(app, &activity, &screen);
    lan_browser_stop(screen.browser);
    return shown;
}
