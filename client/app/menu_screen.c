#include "client/app/screens.h"

#include "client/app/core/saving.h"
#include "client/files/recent.h"
#include "client/net/lan_browser.h"
#include "client/net/query.h"
#include "client/view/pages/pages.h"
#include "common/base/numbers.h"
#include "common/base/text.h"

typedef struct {
    App *app;
    Menu *menu;
    Query *query;
    LanBrowser *browser; /* only while the Join page is shown */
} MenuScreen;

static void drop_query(MenuScreen *screen)
{
    query_close(screen->query);
    screen->query = NULL;
}

static void list_nearby(JoinPage *page, const LanGames *found)
{
    NearbyGame games[MAX_NEARBY_GAMES];
    int count = min_int(found->count, MAX_NEARBY_GAMES);
    for (int i = 0; i < count; i++) {
        const LanGame *game = &found->games[i];
        games[i] = (NearbyGame){{.port = game->port}, game->room, game->needs_knock};
        TEXT_COPY(games[i].address.host, game->host);
        TEXT_COPY(games[i].address.pin, game->pin);
        TEXT_COPY(games[i].address.room, game->room.name);
    }
    join_page_take_nearby(page, games, count);
}

static void follow_join_page(MenuScreen *screen)
{
    Menu *menu = screen->menu;
    AddressList *forgotten = &menu->join.forgotten;
    while (forgotten->count > 0)
        saving_forget_recent(screen->app, &forgotten->addresses[--forgotten->count]);
    if (menu->page != PAGE_JOIN) {
        lan_browser_stop(screen->browser);
        screen->browser = NULL;
        return;
    }
    if (!screen->browser) {
        AddressList recent;
        recent_load(&recent);
        join_page_open(&menu->join, &recent);
        screen->browser = lan_browser_start(&screen->app->loop);
    }
    list_nearby(&menu->join, lan_browser_games(screen->browser));
}

static void press(void *self, Key key, int64_t now_ms)
{
    const MenuScreen *screen = self;
    menu_press(screen->menu, key, now_ms);
}

static int64_t advance(void *self, int64_t now_ms)
{
    (void)now_ms;
    MenuScreen *screen = self;
    Menu *menu = screen->menu;
    follow_join_page(screen);
    if (!menu->asking || menu->choice != CHOICE_NONE)
        drop_query(screen);
    if (menu->choice == CHOICE_LIST_ROOMS) {
        screen->query =
            query_start(&screen->app->loop, &menu->address, screen->app->remembers, QUERY_ROOMS);
        menu->choice = CHOICE_NONE;
    } else if (screen->query && query_is_done(screen->query)) {
        Problem problem;
        ServerMessage *reply = query_reply(screen->query, &problem);
        if (reply)
            menu_take_rooms(menu, &reply->rooms);
        else
            menu_refuse(menu, problem.text);
        drop_query(screen);
    }
    if (menu->choice != CHOICE_NONE)
        return ACTIVITY_DONE;
    saving_take(&screen->app->disk_failure, &menu->problem);
    return NEVER_MS;
}

static void draw(void *self, Canvas *canvas)
{
    const MenuScreen *screen = self;
    title_draw(canvas, screen->menu);
}

bool menu_screen_run(App *app, Menu *menu)
{
    static const Activity activity = {press, advance, draw};
    MenuScreen screen = {.app = app, .menu = menu};
    bool shown = console_run(&app->console, &activity, &screen, &app->problem);
    lan_browser_stop(screen.browser);
    return shown;
}
