#include "client/app/game_screen.h"

#include <string.h>

#include "client/app/recent.h"
#include "client/app/seat_file.h"
#include "client/model/controls.h"
#include "client/net/channel.h"
#include "client/view/screen.h"
#include "common/base/text.h"

typedef struct {
    App *app;
    const PlayRequest *request;
    Address address;
    bool remembers_server; /* its pin, and its address among the recent ones */
    bool met_server, seated;
    SeatFile seat;
    Channel *channel;
    Client client;
    Controls controls;
    Camera camera;
} GameScreen;

static int64_t loop_ms(const GameScreen *screen)
{
    return (int64_t)uv_now(&screen->app->loop);
}

/* A seat is looked up by the pin that the server has proved, so its token goes to no other. */
static void claim_seat(GameScreen *screen)
{
    const ClientOptions *options = screen->app->options;
    const PlayRequest *request = screen->request;
    if (!screen->app->remembers ||
        (request->command != COMMAND_JOIN && request->command != COMMAND_HOST))
        return;
    /* Somebody who has chosen another name does not want the old seat, which keeps its name. */
    bool any_name = !options->flags[FLAG_NAME] && strcmp(request->name, options->name) == 0;
    seat_file_claim(&screen->seat, screen->address.pin, address_room(&screen->address),
                    request->name, any_name);
    memcpy(screen->client.token, screen->seat.record.token, SECRET_SIZE);
}

static void on_connected(void *self, const char *pin)
{
    GameScreen *screen = self;
    if (screen->client.link != LINK_DIALING) /* the player left in the same moment */
        return;
    if (!screen->met_server) {
        screen->met_server = true;
        TEXT_COPY(screen->address.pin, pin); /* a reconnect must meet the same server */
        claim_seat(screen);
    }
    client_connected(&screen->client, loop_ms(screen));
}

static void on_received(void *self, const char *bytes, size_t length)
{
    GameScreen *screen = self;
    client_receive(&screen->client, bytes, length, loop_ms(screen));
}

static void on_lost(void *self, const char *sentence)
{
    GameScreen *screen = self;
    client_disconnected(&screen->client, sentence, loop_ms(screen));
}

static void copy_invite(GameScreen *screen, int64_t now_ms)
{
    const Invites *invites = screen->controls.invites;
    int marked = controls_marked_invite(&screen->controls);
    Buffer command = {0};
    invites_write(invites, marked, &command);
    terminal_copy(&screen->app->console.terminal, command.bytes);
    buffer_free(&command);
    mirror_remark(&screen->client.mirror, REMARK_NOTICE, now_ms,
                  "%s: invite copied, if your terminal allows.",
                  invite_label(&invites->list[marked]).text);
}

static void press(void *self, Key key, int64_t now_ms)
{
    GameScreen *screen = self;
    /* A host that a signal ends has its game saved to resume, so it must not give up its seat. */
    if (screen->request->command == COMMAND_HOST && screen->app->console.end_signal)
        client_fail(&screen->client, "");
    else
        controls_press(&screen->controls, &screen->client, key, now_ms);
    if (screen->controls.copy_wanted)
        copy_invite(screen, now_ms);
    screen->controls.copy_wanted = false;
}

static void keep_state(GameScreen *screen, int64_t now_ms)
{
    seat_file_keep(&screen->seat, screen->client.token, now_ms);
    if (screen->seated || screen->client.link != LINK_SEATED)
        return;
    screen->seated = true;
    Address joined = screen->request->address;
    TEXT_COPY(joined.room, address_room(&screen->address));
    if (screen->remembers_server)
        recent_add(&joined);
}

static void hang_up_if_asked(GameScreen *screen)
{
    if (screen->client.link == LINK_WAITING || screen->client.link == LINK_ENDED) {
        channel_close(screen->channel);
        screen->channel = NULL;
    }
}

static int64_t advance(void *self, int64_t now_ms)
{
    static const ChannelEvents events = {on_connected, on_received, on_lost};
    GameScreen *screen = self;
    Client *client = &screen->client;
    App *app = screen->app;
    if (!recorder_flush(&app->recorder))
        mirror_remark(&client->mirror, REMARK_ALERT, now_ms, "%s", app->recorder.failure.text);
    if (app->child.state == CHILD_EXITED && client->link == LINK_WAITING)
        client_fail(client, "The game's own server has stopped.");

    controls_advance(&screen->controls, client, now_ms);
    hang_up_if_asked(screen); /* client_advance may go straight on to dial again */
    int64_t next_ms = client_advance(client, now_ms);
    hang_up_if_asked(screen);
    if (client->link == LINK_DIALING && !screen->channel)
        screen->channel =
            channel_open(&app->loop, &screen->address, screen->remembers_server, &events, screen);
    else if (screen->channel)
        channel_send(screen->channel, &client->outbox);
    keep_state(screen, now_ms);
    return client->link == LINK_ENDED ? ACTIVITY_DONE : next_ms;
}

static void draw(void *self, Canvas *canvas)
{
    GameScreen *screen = self;
    client_make_frame(&screen->client, loop_ms(screen));
    screen_draw_game(canvas, &screen->camera, &screen->client, &screen->controls);
}

static bool play(GameScreen *screen)
{
    static const Activity activity = {press, advance, draw};
    App *app = screen->app;
    Greeting greeting = {.spectator = screen->request->command == COMMAND_WATCH,
                         .unlisted = app->options->flags[FLAG_UNLISTED] != NULL,
                         .knock = screen->request->announced};
    TEXT_COPY(greeting.name, screen->request->name);
    TEXT_COPY(greeting.key, screen->address.key);
    TEXT_COPY(greeting.room, address_room(&screen->address));

    uv_update_time(&app->loop);
    client_init(&screen->client, &greeting, loop_ms(screen));
    if (app->recorder.path)
        screen->client.tape = &app->recorder.tape;
    if (console_run(&app->console, &activity, screen, &app->problem))
        app->problem = screen->client.failure;
    bool shown = mirror_has_room(&screen->client.mirror);
    seat_file_release(&screen->seat);
    client_free(&screen->client);
    return shown;
}

bool game_screen_run(App *app, const PlayRequest *request)
{
    GameScreen screen = {.app = app, .request = request, .address = request->address};
    if (request->command != COMMAND_SOLO && request->command != COMMAND_HOST) {
        screen.remembers_server = app->remembers && !request->announced;
        return play(&screen);
    }
    if (!app_start_server(app, request->command, request->internet))
        return false;
    screen.address = app->child.address;
    bool nameless_solo = request->command == COMMAND_SOLO && !request->address.room[0];
    TEXT_COPY(screen.address.room, nameless_solo ? "solo" : request->address.room);
    if (request->command == COMMAND_HOST) {
        TEXT_COPY(app->child.invites.room, screen.address.room);
        app->child.invites.wants_internet = request->internet;
        screen.controls.invites = &app->child.invites;
    }
    bool shown = play(&screen);
    if (shown && !app->problem.text[0] && !app->console.end_signal)
        child_end_games(&app->child);
    return shown;
}
