/* Joins a Menu to the keyboard, the screen and the query for a server's rooms. */
#include "client/app/app.h"
#include "client/net/query.h"
#include "client/view/title.h"
#include "common/base/problem.h"

typedef struct {
    uv_loop_t *loop;
    Menu *menu;
    Query *query;
} Chooser;

static void drop_query(Chooser *chooser)
{
    query_close(chooser->query);
    chooser->query = NULL;
}

static void press(void *self, Key key, int64_t now_ms)
{
    const Chooser *chooser = self;
    menu_press(chooser->menu, key, now_ms);
}

static int64_t advance(void *self, int64_t now_ms)
{
    (void)now_ms;
    Chooser *chooser = self;
    Menu *menu = chooser->menu;
    if (!menu->asking || menu->choice != CHOICE_NONE)
        drop_query(chooser);
    if (menu->choice == CHOICE_LIST_ROOMS) {
        chooser->query = query_start(chooser->loop, &menu->address, QUERY_ROOMS);
        menu->choice = CHOICE_NONE;
    } else if (chooser->query && query_is_done(chooser->query)) {
        Problem problem;
        ServerMessage *reply = query_reply(chooser->query, &problem);
        if (reply)
            menu_take_rooms(menu, &reply->rooms);
        else
            menu_refuse(menu, problem.text);
        drop_query(chooser);
    }
    return menu->choice == CHOICE_NONE ? NEVER_MS : ACTIVITY_DONE;
}

static void draw(void *self, Canvas *canvas)
{
    const Chooser *chooser = self;
    title_draw(canvas, chooser->menu);
}

bool app_choose(App *app, Menu *menu)
{
    static const Activity activity = {press, advance, draw};
    return console_run(&app->console, &activity, &(Chooser){&app->loop, menu, NULL}, &app->problem);
}
