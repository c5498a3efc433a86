#include "client/app/screens.h"

#include <string.h>

#include "client/app/core/client_session.h"
#include "client/app/core/saving.h"
#include "client/files/data_folder.h"
#include "client/files/state_folder.h"
#include "client/model/play/controls.h"
#include "client/view/pages/pages.h"
#include "common/base/numbers.h"
#include "common/base/text.h"

typedef struct {
    App *app;
    const PlayRequest *request;
    ClientSession first, second; /* the second starts once the first is seated */
    bool opens_room;             /* its hello asks for a new private room */
    const char *news;            /* to be said on arrival, or NULL */
    Address place;               /* the room that it is in, once it is in one */
    Invites room_invite;
    Controls controls;
    Camera camera;
} GameScreen;

/* Ends both clients without sending `leave`, so that the server holds their seats. */
static void disconnect(GameScreen *screen, const char *sentence)
{
    client_fail(&screen->first.client, sentence);
    if (screen->controls.pair.second)
        client_fail(&screen->second.client, "");
}

static void press(void *self, Key key, int64_t now_ms)
{
    GameScreen *screen = self;
    if (screen->controls.dialog == DIALOG_NONE && keymap_action(KEYS_GAME, key) == ACTION_MUTE)
        room_state_remark(&screen->first.client.room_state, REMARK_NOTICE, now_ms, "%s",
                          audio_toggle(&screen->app->audio));
    /* A host that a signal ends has its game saved to resume, so it must not give up its seat. Nor
     * must a guest who is cut off. */
    int end_signal = screen->app->ui.end_signal;
    if (end_signal && (screen->request->command == COMMAND_HOST ||
                       (screen->app->is_guest && end_signal != SIGINT)))
        disconnect(screen, "");
    else
        controls_press(&screen->controls, &screen->first.client, key, now_ms);
    if (screen->controls.to_copy.length > 0)
        terminal_copy(&screen->app->ui.terminal, screen->controls.to_copy.bytes);
    buffer_clear(&screen->controls.to_copy);
}

static Greeting greeting_of(const GameScreen *screen, const char *name)
{
    Greeting greeting = {.spectator = screen->request->command == COMMAND_WATCH,
                         .unlisted = screen->app->options->unlisted,
                         .knock = screen->request->announced};
    TEXT_COPY(greeting.name, name);
    return greeting;
}

/* The invite and the recent list follow the room and the key that the server has given. */
static void follow_place(GameScreen *screen, int64_t now_ms)
{
    const SessionConfig *config = &screen->first.config;
    RoomState *room = &screen->first.client.room_state;
    if (address_is_same_place(&screen->place, &config->address) &&
        strcmp(screen->place.key, config->address.key) == 0)
        return;
    screen->place = config->address;
    if (screen->app->on_seated)
        screen->app->on_seated();
    if (room->welcome.room_key[0]) {
        screen->room_invite = (Invites){.count = 1, .list = {{.kind = INVITE_ROOM, screen->place}}};
        screen->controls.invites = &screen->room_invite;
    }
    if (screen->news)
        room_state_remark(room, REMARK_NOTICE, now_ms, "%s", screen->news);
    if (config->remembers_pin && screen->opens_room) {
        Address server = screen->place;
        TEXT_COPY(server.key, screen->request->address.key);
        saving_add_recent(screen->app, &server);
        saving_add_own_room(screen->app, &screen->place);
    }
    /* A pin that was only met is left to the file of pins, where a new invite can replace it. */
    Address recent = screen->place;
    if (!room->welcome.room_key[0])
        TEXT_COPY(recent.pin, screen->request->address.pin);
    if (config->remembers_pin)
        saving_add_recent(screen->app, &recent);
    screen->news = NULL;
    screen->opens_room = false;
}

/* The second player follows the first into the room that it was given. */
static void bring_second(GameScreen *screen)
{
    const PlayRequest *request = screen->request;
    if (screen->controls.pair.second || !request->second_name || !request->second_name[0] ||
        request->command == COMMAND_WATCH)
        return;
    SessionConfig config = screen->first.config;
    config.takes_any_name = false;
    client_session_start(&screen->second, &screen->app->loop, &config,
                         greeting_of(screen, request->second_name));
    screen->controls.pair =
        (Pair){.second = &screen->second.client, .second_name = request->second_name};
}

static void show_disk_messages(App *app, RoomState *room, int64_t now_ms)
{
    Problem sentence;
    if (!room_state_has_room(room))
        return;
    if (saving_take(&app->disk_notice, &sentence))
        room_state_remark(room, REMARK_NOTICE, now_ms, "%s", sentence.text);
    while (saving_take(&app->settings_fault, &sentence) ||
           saving_take(&app->disk_failure, &sentence))
        room_state_remark(room, REMARK_ALERT, now_ms, "%s", sentence.text);
}

static void follow_streak(App *app, RoomState *room)
{
    int day = modes[room->snapshot.mode].daily ? daily_day(room->snapshot.maze_name) : NO_DAY;
    if (day == NO_DAY || app->is_guest || room->welcome.id == NOBODY)
        return;
    bool is_news = day != app->streak.day || (room->finished_daily && !app->streak.played);
    if (day != app->streak.day)
        app->streak = (Streak){.day = day};
    app->streak.played |= room->finished_daily;
    if (is_news)
        saving_update_streak(app);
    room->streak = app->streak;
}

static void save_results(GameScreen *screen)
{
    App *app = screen->app;
    RoomState *room = &screen->first.client.room_state;
    saving_store_recording(app);
    if (screen->controls.lobby.to_keep.drawing.tiles)
        saving_keep_maze(app, &screen->controls.lobby.to_keep);
    follow_streak(app, room);
    Phrase line = room_state_daily_result(room);
    if (line.text[0] && room->welcome.id != NOBODY)
        app->daily_result = line;
    if (progress_merge(&app->progress, &room->earned) && !app->is_guest)
        saving_store_progress(app);
}

static int64_t advance(void *self, int64_t now_ms)
{
    GameScreen *screen = self;
    Client *client = &screen->first.client;
    if (screen->app->child.state == CHILD_EXITED && client->connection == CONNECTION_WAITING)
        disconnect(screen, "The game's own server has stopped.");
    if (client->connection == CONNECTION_SEATED)
        follow_place(screen, now_ms);
    if (client_has_seat(client))
        bring_second(screen);
    audio_follow_room(&screen->app->audio, &client->room_state,
                      client->connection == CONNECTION_SEATED, now_ms);
    controls_advance(&screen->controls, client, now_ms);
    save_results(screen);
    /* A guest's connection to its terminal counts as a part of that to the server. */
    client_set_lag(client, ui_loop_lag_ms(&screen->app->ui));
    screen->first.is_cut_off = ui_loop_is_cut_off(&screen->app->ui);
    int64_t next_ms = client_session_advance(&screen->first, true, now_ms);
    /* The second always comes after the first, who therefore leads. */
    if (screen->controls.pair.second)
        next_ms = min_int64(next_ms, client_session_advance(&screen->second,
                                                            client->connection == CONNECTION_SEATED,
                                                            now_ms));
    bool ended = client->connection == CONNECTION_ENDED && !pair_partner(&screen->controls.pair);
    if (ended && screen->controls.dialog != DIALOG_FULL)
        return ACTIVITY_DONE;
    show_disk_messages(screen->app, &client->room_state, now_ms);
    return next_ms;
}

static void draw(void *self, Canvas *canvas)
{
    GameScreen *screen = self;
    Client *client = &screen->first.client;
    pair_make_frame(&screen->controls.pair, client, (int64_t)uv_now(&screen->app->loop));
    audio_follow_frame(&screen->app->audio, client_shown(client), canvas->now_ms);
    game_view_draw(canvas, &screen->camera, client, &screen->controls);
}

static bool play(GameScreen *screen, const Address *address, bool remembers_pin)
{
    static const Activity activity = {press, advance, draw};
    App *app = screen->app;
    const PlayRequest *request = screen->request;
    /* Somebody who has chosen another name does not want the old seat, which keeps its name. */
    bool any_name = !app->options->overrides[SETTING_NAME] && strcmp(request->name, app->name) == 0;
    SessionConfig config = {*address, remembers_pin,
                            !app->is_guest && request->command != COMMAND_SOLO, any_name};
    Greeting greeting = greeting_of(screen, request->name);
    greeting.is_private = screen->opens_room;
    if ((greeting.knock || !address->room[0]) && request->second_name && !greeting.spectator)
        TEXT_COPY(greeting.companion, request->second_name);
    client_session_start(&screen->first, &app->loop, &config, greeting);
    Client *client = &screen->first.client;
    TEXT_COPY(client->token, request->token ? request->token : "");
    screen->controls.shows_seat_code = app->is_guest;
    if (app->recorder.path)
        client->recording = &app->recording;
    screen->controls.lobby = (Lobby){.preset = &request->preset,
                                     .folder = !app->is_guest ? &own_mazes : NULL,
                                     .progress = app->progress};

    /* A knock gets no spectator in, and no list of rooms. */
    screen->controls.may_watch = !request->announced && !screen->controls.invites;
    screen->controls.may_change_rooms = screen->controls.may_watch &&
                                        request->command != COMMAND_SOLO && !request->own_room &&
                                        !client->token[0] && !address_is_private(address);

    if (app_run_screen(app, &activity, screen) && !screen->controls.changes_room)
        app->problem = client->failure;
    app->changes_room = screen->controls.changes_room;
    TEXT_COPY(app->held_token, client->greeting.spectator ? "" : client->token);
    app->key_refused = client->key_refused;
    bool shown = room_state_has_room(&client->room_state);
    client_session_end(&screen->first);
    if (screen->controls.pair.second)
        client_session_end(&screen->second);
    controls_free(&screen->controls);
    return shown;
}

/* An address may hold only a few private rooms, so it goes back to the one that it opened before.
 */
static bool play_in_own_room(App *app, const PlayRequest *request)
{
    if (address_is_private(&request->address))
        return problem_set(&app->problem, "That invite only joins its private room. To open a "
                                          "room, give the server's own invite.");
    Address server = request->address;
    server.room[0] = '\0';
    AddressList own;
    state_read_addresses(OWN_ROOMS_FILE, &own);
    const Address *earlier = address_list_find_server(&own, &server);
    GameScreen screen = {.app = app, .request = request};
    if (earlier) {
        screen.news = "This is the room that you opened here before, so its invite still works.";
        bool shown = play(&screen, earlier, true);
        if (shown || !app->key_refused || app->ui.interrupted)
            return shown;
        app->problem.text[0] = '\0';
    }
    screen = (GameScreen){.app = app, .request = request, .opens_room = true};
    if (earlier)
        screen.news = "This is a new room: your earlier one has closed, or has a new key.";
    return play(&screen, &server, true);
}

bool game_screen_run(App *app, const PlayRequest *request)
{
    if (request->own_room)
        return play_in_own_room(app, request);
    GameScreen screen = {.app = app, .request = request};
    if (request->command != COMMAND_SOLO && request->command != COMMAND_HOST)
        return play(&screen, &request->address, !app->is_guest && !request->announced);
    bool own_mazes_only = !modes[request->preset.mode].takes_maze;
    if (!app_start_server(app,
                          &(ChildOptions){request->command, request->internet, own_mazes_only}))
        return false;
    Address address = app->child.address;
    bool nameless_solo = request->command == COMMAND_SOLO && !request->address.room[0];
    TEXT_COPY(address.room, nameless_solo ? "solo" : request->address.room);
    if (request->command == COMMAND_HOST) {
        TEXT_COPY(app->child.invites.room, address.room);
        app->child.invites.wants_internet = request->internet;
        screen.controls.invites = &app->child.invites;
    }
    bool shown = play(&screen, &address, false);
    if (shown && !app->problem.text[0] && !app->ui.end_signal)
        child_end_games(&app->child);
    return shown;
}
