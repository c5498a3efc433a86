#include "client/app/game_screen.h"

#include "client/model/controls.h"
#include "client/net/channel.h"
#include "client/net/invites.h"
#include "client/view/screen.h"
#include "common/base/text.h"

typedef struct {
    App *app;
    Address address;
    Channel *channel;
    Client client;
    Controls controls;
    Camera camera;
} GameScreen;

static int64_t loop_ms(const GameScreen *screen)
{
    return (int64_t)uv_now(&screen->app->loop);
}

static void on_connected(void *self, const char *pin)
{
    GameScreen *screen = self;
    TEXT_COPY(screen->address.pin, pin); /* the key and the token must go to no other server */
    if (screen->client.link == LINK_DIALING) /* unless the player left in the same moment */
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

static void press(void *self, Key key, int64_t now_ms)
{
    GameScreen *screen = self;
    controls_press(&screen->controls, &screen->client, key, now_ms);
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
        screen->channel = channel_open(&app->loop, &screen->address, app->remembers, &events, screen);
    else if (screen->channel)
        channel_send(screen->channel, &client->outbox);
    return client->link == LINK_ENDED ? ACTIVITY_DONE : next_ms;
}

static void draw(void *self, Canvas *canvas)
{
    GameScreen *screen = self;
    screen_draw_game(canvas, &screen->camera, &screen->client, &screen->controls);
    screen->client.drawn_tick = screen->client.mirror.room.state.tick;
}

static PlayOutcome play_at(App *app, const PlayRequest *request, const Address *address,
                           const Invites *invites)
{
    static const Activity activity = {press, advance, draw};
    Greeting greeting = {.spectator = request->command == COMMAND_WATCH,
                         .unlisted = app->options->flags[FLAG_UNLISTED] != NULL};
    TEXT_COPY(greeting.name, request->name);
    TEXT_COPY(greeting.key, address->key);
    TEXT_COPY(greeting.room, address_room(address));

    GameScreen screen = {.app = app, .address = *address, .controls.invites = invites};
    uv_update_time(&app->loop);
    client_init(&screen.client, &greeting, loop_ms(&screen));
    if (app->recorder.path)
        screen.client.tape = &app->recorder.tape;
    if (console_run(&app->console, &activity, &screen, &app->problem))
        app->problem = screen.client.failure;
    PlayOutcome outcome = !app->problem.text[0]                    ? PLAY_LEFT
                          : mirror_has_room(&screen.client.mirror) ? PLAY_FAILED
                                                                   : PLAY_REFUSED;
    client_free(&screen.client);
    return outcome;
}

PlayOutcome game_screen_run(App *app, const PlayRequest *request)
{
    if (request->command != COMMAND_SOLO && request->command != COMMAND_HOST)
        return play_at(app, request, &request->address, NULL);
    if (!app_start_server(app, request->command))
        return PLAY_REFUSED;
    Address listening = app->child.address;
    bool nameless_solo = request->command == COMMAND_SOLO && !request->address.room[0];
    TEXT_COPY(listening.room, nameless_solo ? "solo" : request->address.room);
    Address own = invites_own_address(&listening);
    Invites invites = {0};
    if (request->command == COMMAND_HOST)
        invites_compose(&invites, &listening);
    PlayOutcome outcome = play_at(app, request, &own, invites.count > 0 ? &invites : NULL);
    invites_free(&invites);
    if (outcome == PLAY_LEFT && !app->console.end_signal)
        child_end_games(&app->child);
    return outcome;
}
