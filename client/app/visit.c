/* Joins a Client to a socket, the keyboard and the screen. */
#include "client/app/app.h"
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
} Play;

static int64_t loop_ms(const Play *play)
{
    return (int64_t)uv_now(&play->app->loop);
}

static void on_connected(void *self)
{
    Play *play = self;
    if (play->client.link == LINK_DIALING) /* unless the player left in the same moment */
        client_connected(&play->client, loop_ms(play));
}

static void on_received(void *self, const char *bytes, size_t length)
{
    Play *play = self;
    client_receive(&play->client, bytes, length, loop_ms(play));
}

static void on_lost(void *self, const char *sentence)
{
    Play *play = self;
    client_disconnected(&play->client, sentence, loop_ms(play));
}

static void press(void *self, Key key, int64_t now_ms)
{
    Play *play = self;
    controls_press(&play->controls, &play->client, key, now_ms);
}

static void hang_up_if_asked(Play *play)
{
    if (play->client.link == LINK_WAITING || play->client.link == LINK_ENDED) {
        channel_close(play->channel);
        play->channel = NULL;
    }
}

static int64_t advance(void *self, int64_t now_ms)
{
    static const ChannelEvents events = {on_connected, on_received, on_lost};
    Play *play = self;
    Client *client = &play->client;
    App *app = play->app;
    if (!recorder_flush(&app->recorder))
        mirror_remark(&client->mirror, REMARK_ALERT, now_ms, "Recording has stopped: can't write.");
    if (app->child.state == CHILD_EXITED && client->link == LINK_WAITING)
        client_fail(client, "The game's own server has stopped.");

    controls_advance(&play->controls, client, now_ms);
    hang_up_if_asked(play); /* client_advance may go straight on to dial again */
    int64_t next_ms = client_advance(client, now_ms);
    hang_up_if_asked(play);
    if (client->link == LINK_DIALING && !play->channel)
        play->channel = channel_open(&app->loop, &play->address, &events, play);
    else if (play->channel)
        channel_send(play->channel, &client->outbox);
    return client->link == LINK_ENDED ? ACTIVITY_DONE : next_ms;
}

static void draw(void *self, Canvas *canvas)
{
    Play *play = self;
    screen_draw_game(canvas, &play->camera, &play->client, &play->controls);
    play->client.drawn_tick = play->client.mirror.room.state.tick;
}

static VisitEnd play_at(App *app, const Visit *visit, const Address *address,
                        const Invites *invites)
{
    static const Activity activity = {press, advance, draw};
    Greeting greeting = {.spectator = visit->command == COMMAND_WATCH,
                         .unlisted = app->options->flags[FLAG_UNLISTED] != NULL};
    TEXT_COPY(greeting.name, visit->name);
    TEXT_COPY(greeting.key, address->key);
    TEXT_COPY(greeting.room, address->room[0] ? address->room : DEFAULT_ROOM);

    Play play = {.app = app, .address = *address, .controls.invites = invites};
    uv_update_time(&app->loop);
    client_init(&play.client, &greeting, loop_ms(&play));
    if (app->recorder.path)
        play.client.tape = &app->recorder.tape;
    if (console_run(&app->console, &activity, &play, &app->problem))
        app->problem = play.client.failure;
    VisitEnd end = !app->problem.text[0]                  ? VISIT_LEFT
                   : mirror_has_room(&play.client.mirror) ? VISIT_FAILED
                                                          : VISIT_REFUSED;
    client_free(&play.client);
    return end;
}

VisitEnd app_visit(App *app, const Visit *visit)
{
    if (visit->command != COMMAND_SOLO && visit->command != COMMAND_HOST)
        return play_at(app, visit, &visit->address, NULL);
    if (!app_start_server(app, visit->command))
        return VISIT_REFUSED;
    Address listening = app->child.address;
    bool nameless_solo = visit->command == COMMAND_SOLO && !visit->address.room[0];
    TEXT_COPY(listening.room, nameless_solo ? "solo" : visit->address.room);
    Address own = invites_own_address(&listening);
    Invites invites = {0};
    if (visit->command == COMMAND_HOST)
        invites_compose(&invites, &listening);
    VisitEnd end = play_at(app, visit, &own, invites.count > 0 ? &invites : NULL);
    invites_free(&invites);
    if (end == VISIT_LEFT && !app->console.end_signal)
        child_end_games(&app->child);
    return end;
}
