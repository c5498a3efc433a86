#include "client/model/controls.h"

#include <string.h>

#include "common/base/text.h"

enum { WAKE_GAP_MS = 5000, SETTINGS_ECHO_MS = 1000 };

static bool request(Client *client, ClientMessageType type, int64_t now_ms)
{
    return client_request(client, &(ClientMessage){.type = type}, now_ms);
}

static bool has_seat(const Client *client)
{
    return client->link == LINK_SEATED && client->mirror.welcome.id != NOBODY;
}

int controls_next_player(const Mirror *mirror, int id)
{
    for (int step = 1; step < MAX_PLAYERS; step++)
        if (mirror_player(mirror, (id + step) % MAX_PLAYERS))
            return (id + step) % MAX_PLAYERS;
    return id;
}

/* Somebody who plays alone should not be caught while reading a dialog. */
static void hold_game(Controls *controls, Client *client, int64_t now_ms)
{
    if (has_seat(client) && client->mirror.room.phase == PHASE_PLAYING &&
        mirror_other_people(&client->mirror) == 0 && !controls->holding_game)
        controls->holding_game = request(client, CLIENT_PAUSE, now_ms);
}

static void release_game(Controls *controls, Client *client, int64_t now_ms)
{
    if (controls->holding_game && controls->dialog == DIALOG_NONE) {
        request(client, CLIENT_RESUME, now_ms);
        controls->holding_game = false;
    }
}

static const char *maze_after(const Welcome *welcome, const char *maze)
{
    for (int i = 0; i < welcome->maze_count - 1; i++)
        if (strcmp(welcome->mazes[i], maze) == 0)
            return welcome->mazes[i + 1];
    return welcome->mazes[0];
}

static void change_setting(Controls *controls, Client *client, Key key, int64_t now_ms)
{
    Mirror *mirror = &client->mirror;
    if (!mirror_is_between_games(mirror))
        return;
    if (!mirror_is_leader(mirror)) {
        mirror_remark(mirror, REMARK_NOTICE, now_ms, "The settings are up to %s.",
                      mirror_name(mirror, mirror->room.leader));
        return;
    }
    /* Quick presses build on each other, and not on what the server has yet to echo. */
    RoomSettings *wished = &controls->wished_settings;
    if (now_ms >= controls->wished_until_ms)
        *wished = mirror->room.settings;
    controls->wished_until_ms = now_ms + SETTINGS_ECHO_MS;
    if (key == 'm')
        TEXT_COPY(wished->maze, maze_after(&mirror->welcome, wished->maze));
    else if (key == 'f')
        wished->difficulty = (Difficulty)((wished->difficulty + 1) % DIFFICULTY_COUNT);
    else
        wished->bots = (wished->bots + 1) % (MAX_BOTS + 1);
    SettingsChange change = {
        .values = *wished, .has_difficulty = key == 'f', .has_bots = key == 'b'};
    if (key != 'm')
        change.values.maze[0] = '\0';
    client_request(client, &(ClientMessage){.type = CLIENT_SETTINGS, .settings = change}, now_ms);
}

static void offer_kick(Controls *controls, Mirror *mirror, int64_t now_ms)
{
    if (!mirror_is_leader(mirror))
        mirror_remark(mirror, REMARK_NOTICE, now_ms, "Only %s can kick.",
                      mirror_name(mirror, mirror->room.leader));
    else if (mirror_other_people(mirror) == 0)
        mirror_remark(mirror, REMARK_NOTICE, now_ms, "There is nobody to kick.");
    else
        controls->dialog = DIALOG_KICK;
}

static void press_as_player(Controls *controls, Client *client, Key key, int64_t now_ms)
{
    Phase phase = client->mirror.room.phase;
    switch (key) {
    case PRESS_ENTER:
        if (mirror_is_between_games(&client->mirror))
            request(client, CLIENT_READY, now_ms);
        else if (phase == PHASE_PAUSED)
            request(client, CLIENT_RESUME, now_ms);
        break;
    case 'p':
        if (!mirror_is_between_games(&client->mirror))
            request(client, phase == PHASE_PAUSED ? CLIENT_RESUME : CLIENT_PAUSE, now_ms);
        break;
    case '1':
    case '2':
    case '3':
        client_request(client,
                       &(ClientMessage){.type = CLIENT_CALLOUT, .callout = (Callout)(key - '1')},
                       now_ms);
        break;
    case 'm':
    case 'f':
    case 'b':
        change_setting(controls, client, key, now_ms);
        break;
    case 'x':
        offer_kick(controls, &client->mirror, now_ms);
        break;
    default:
        break;
    }
}

static void press_command(Controls *controls, Client *client, Key key, int64_t now_ms)
{
    if (key == 'q' || key == '?') {
        controls->dialog = key == 'q' ? DIALOG_QUIT : DIALOG_HELP;
        hold_game(controls, client, now_ms);
    } else if (key == 't' && client->link == LINK_SEATED) {
        controls->dialog = DIALOG_CHAT;
    } else if (key == 'i' && controls->invites) {
        controls->dialog = DIALOG_INVITE;
    } else if (key == 'o') {
        client->overlay_wanted = !client->overlay_wanted;
    } else if (key == PRESS_TAB) {
        controls->followed_id = controls_next_player(&client->mirror, controls->followed_id);
    } else if (has_seat(client)) {
        press_as_player(controls, client, key, now_ms);
    }
}

/* A line that can't be sent stays open, so that nothing typed is lost. */
static void send_chat(Controls *controls, Client *client, int64_t now_ms)
{
    ClientMessage message = {.type = CLIENT_CHAT};
    TextVerdict verdict = text_accept(controls->chat.text, CHAT_COLUMNS, message.chat, CHAT_SIZE);
    if (verdict == TEXT_BLANK || (verdict == TEXT_OK && client_request(client, &message, now_ms))) {
        controls->chat.text[0] = '\0';
        controls->dialog = DIALOG_NONE;
    }
}

static void press_in_chat(Controls *controls, Client *client, Key key, int64_t now_ms)
{
    if (key == PRESS_ENTER)
        send_chat(controls, client, now_ms);
    else if (key == PRESS_ESCAPE)
        controls->dialog = DIALOG_NONE;
    else
        field_press(&controls->chat, key, CHAT_COLUMNS);
}

/* Any key closes these dialogs. */
static void answer(Controls *controls, Client *client, Key key, int64_t now_ms)
{
    Dialog dialog = controls->dialog;
    controls->dialog = key == 'q' ? DIALOG_QUIT : DIALOG_NONE;
    const RosterEntry *seat = mirror_seat(&client->mirror, key - '1');
    if (dialog == DIALOG_QUIT && key == 'y')
        client_leave(client, now_ms);
    else if (dialog == DIALOG_KICK && seat && !seat->bot && seat->id != client->mirror.welcome.id)
        client_request(client, &(ClientMessage){.type = CLIENT_KICK, .kicked_id = seat->id},
                       now_ms);
    release_game(controls, client, now_ms);
}

/* Tells the server that somebody is at the keyboard, when no turn does. */
static void stay_awake(Controls *controls, Client *client, int64_t now_ms)
{
    const WireActor *me = mirror_player(&client->mirror, client->mirror.welcome.id);
    bool away = me && me->state == WIRE_AWAY;
    if ((away || now_ms >= controls->wake_due_ms) && request(client, CLIENT_WAKE, now_ms))
        controls->wake_due_ms = now_ms + WAKE_GAP_MS;
}

void controls_press(Controls *controls, Client *client, Key key, int64_t now_ms)
{
    bool typing = controls->dialog == DIALOG_CHAT;
    if (key == PRESS_INTERRUPT)
        client_leave(client, now_ms);
    else if (key == PRESS_SUSPEND)
        hold_game(controls, client, now_ms);
    else if (key == PRESS_CONTINUE)
        release_game(controls, client, now_ms);
    else if (typing)
        press_in_chat(controls, client, key, now_ms);
    else if (controls->dialog != DIALOG_NONE)
        answer(controls, client, key_lower(key), now_ms);
    else
        press_command(controls, client, key_lower(key), now_ms);

    if (!has_seat(client))
        return;
    Direction dir = typing ? key_arrow(key) : key_direction(key);
    if (dir != DIR_NONE && phase_is_ticking(client->mirror.room.phase))
        client_steer(client, dir, now_ms);
    else
        stay_awake(controls, client, now_ms);
}
