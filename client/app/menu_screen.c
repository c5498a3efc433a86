#include "client/app/menu_screen.h"

#include "client/net/query.h"
#include "client/view/title.h"
#include "common/base/problem.h"

typedef struct {
    App *app;
    Menu *menu;
    Query *query;
} MenuScreen;

static void drop_query(MenuScreen *screen)
{
    query_close(screen->query);
    screen->query = NULL;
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
    if (!menu->asking || menu->choice != CHOICE_NONE)
        drop_query(screen);
    if (menu->choice == CHOICE_LIST_ROOMS) {
        screen->query = query_start(&screen->app->loop, &menu->address, screen->app->remembers, QUERY_ROOMS);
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
    return menu->choice == CHOICE_NONE ? NEVER_MS : ACTIVITY_DONE;
}

static void draw(void *self, Canvas *canvas)
{
    const MenuScreen *screen = self;
    title_draw(canvas, screen->menu);
}

bool menu_screen_run(App *app, Menu *menu)
{
    static const Activity activity = {press, advance, draw};
    return console_run(&app->console, &activity, &(MenuScreen){app, menu, NULL},
                       &app->problem);
}
