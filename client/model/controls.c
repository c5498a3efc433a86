#include "client/model/controls.h"

#include "client/input/keypad.h"
#include "client/model/share_line.h"
#include "common/base/text.h"

enum {
    WAKE_GAP_MS = 5000,
    KEY_REPEAT_MS = 750, /* longer than keyboards usually wait before a held key repeats */
};

void controls_free(Controls *controls)
{
    lobby_free(&controls->lobby);
}

static bool request(Client *client, ClientMessageType type, int64_t now_ms)
{
    return client_request(client, &(ClientMessage){.type = type}, now_ms);
}

/* For everybody at this keyboard. */
static bool request_for_all(const Controls *controls, Client *client, ClientMessageType type,
                            int64_t now_ms)
{
    if (!request(client, type, now_ms))
        return false;
    if (pair_partner(&controls->pair))
        request(pair_partner(&controls->pair), type, now_ms);
    return true;
}

static bool is_reading(const Controls *controls)
{
    return controls->dialog == DIALOG_HELP || controls->dialog == DIALOG_QUIT;
}

/* Somebody who plays alone should not be caught while reading a dialog, or while in the shell. */
static void hold_game(Controls *controls, Client *client, int64_t now_ms)
{
    if (client_has_seat(client) && phase_is_ticking(client->mirror.room.phase) &&
        mirror_other_people(&client->mirror) == 0 && !controls->holding_game)
        controls->holding_game = request(client, CLIENT_PAUSE, now_ms);
}

static void release_game(Controls *controls, Client *client, int64_t now_ms)
{
    if (controls->holding_game && !is_reading(controls)) {
        request(client, CLIENT_RESUME, now_ms);
        controls->holding_game = false;
    }
}

static void offer_kick(Controls *controls, Mirror *mirror, int64_t now_ms)
{
    if (!mirror_is_leader(mirror))
        mirror_remark(mirror, REMARK_NOTICE, now_ms, "Only %s can kick.",
                      mirror_name(mirror, mirror->room.leader));
    else if (!kick_page_open(&controls->kick, mirror))
        mirror_remark(mirror, REMARK_NOTICE, now_ms, "There is nobody to kick.");
    else
        controls->dialog = DIALOG_KICK;
}

/* A held or doubled key counts once, or it would take back what it has just said. */
static void toggle_ready(Controls *controls, Client *client, int64_t now_ms)
{
    const RosterEntry *seat = mirror_seat(&client->mirror, client->mirror.welcome.id);
    if (now_ms < controls->ready_repeats_until_ms ||
        request_for_all(controls, client, seat && seat->ready ? CLIENT_UNREADY : CLIENT_READY,
                        now_ms))
        controls->ready_repeats_until_ms = now_ms + KEY_REPEAT_MS;
}

static void answer_knock(const Controls *controls, Client *client, bool admit, int64_t now_ms)
{
    ClientMessage message = {.type = CLIENT_ANSWER, .answer = {controls->knock_id, admit}};
    if (controls->knock_id && now_ms >= controls->knock_answerable_ms)
        client_request(client, &message, now_ms);
}

static void follow_knock(Controls *controls, const Client *client, int64_t now_ms)
{
    int id = client_has_seat(client) && mirror_is_leader(&client->mirror)
                 ? client->mirror.room.knock.id
                 : 0;
    if (controls->knock_id && id && id != controls->knock_id)
        controls->knock_answerable_ms = now_ms + KEY_REPEAT_MS;
    controls->knock_id = id;
}

static bool has_invites(const Controls *controls)
{
    return controls->invites && controls->invites->count > 0;
}

int controls_marked_invite(const Controls *controls)
{
    return controls->invite_turns % controls->invites->count;
}

bool controls_show_invites(const Controls *controls, const Mirror *mirror)
{
    return has_invites(controls) &&
           (controls->dialog == DIALOG_INVITE || mirror->room.phase == PHASE_LOBBY);
}

static bool is_down(const Client *client)
{
    const WireActor *own = mirror_player(&client->mirror, client->mirror.welcome.id);
    return own && own->state == WIRE_DOWN;
}

/* Two who share the keys call from the first one's place, unless only the second is down. */
static void call_out(const Controls *controls, Client *client, Callout callout, int64_t now_ms)
{
    Client *partner = pair_partner(&controls->pair);
    client_request(partner && is_down(partner) && !is_down(client) ? partner : client,
                   &(ClientMessage){.type = CLIENT_CALLOUT, .callout = callout}, now_ms);
}

static void ask_for_seat(const Controls *controls, Client *client, int64_t now_ms)
{
    Client *seatless = !client_has_seat(client)  ? client
                       : controls->pair.sits_out ? controls->pair.second
                                                 : NULL;
    if (!seatless || client->link != LINK_SEATED)
        return;
    if (mirror_has_free_seat(&client->mirror))
        client_ask_for_seat(seatless, now_ms);
    else
        mirror_remark(&client->mirror, REMARK_NOTICE, now_ms, "No seat is free.");
}

static CopyWish thing_to_copy(const Controls *controls, const Mirror *mirror)
{
    if (controls->dialog != DIALOG_INVITE && share_line_of(mirror).text[0])
        return COPY_RESULT;
    return has_invites(controls) ? COPY_INVITE : COPY_NOTHING;
}

static void act_as_player(Controls *controls, Client *client, Action action, int64_t now_ms)
{
    bool paused = client->mirror.room.phase == PHASE_PAUSED;
    switch (action) {
    case ACTION_READY:
        toggle_ready(controls, client, now_ms);
        break;
    case ACTION_PLAY_ON:
        if (paused)
            request(client, CLIENT_RESUME, now_ms);
        break;
    case ACTION_PAUSE:
        request(client, paused ? CLIENT_RESUME : CLIENT_PAUSE, now_ms);
        break;
    case ACTION_CALL_HELP:
    case ACTION_CALL_COOKIE:
    case ACTION_CALL_WAIT:
        call_out(controls, client, (Callout)(action - ACTION_CALL_HELP), now_ms);
        break;
    case ACTION_MODE:
    case ACTION_MAZE:
    case ACTION_DIFFICULTY:
    case ACTION_BOTS:
        controls->dialog = lobby_change(&controls->lobby, client, action, now_ms);
        break;
    case ACTION_KICK:
        offer_kick(controls, &client->mirror, now_ms);
        break;
    case ACTION_LET_IN:
    case ACTION_TURN_AWAY:
        answer_knock(controls, client, action == ACTION_LET_IN, now_ms);
        break;
    default:
        break;
    }
}

static void act(Controls *controls, Client *client, Action action, int64_t now_ms)
{
    if (action == ACTION_QUIT || action == ACTION_HELP)
        controls->dialog = action == ACTION_QUIT ? DIALOG_QUIT : DIALOG_HELP;
    else if (action == ACTION_CHAT && client->link == LINK_SEATED)
        controls->dialog = DIALOG_CHAT;
    else if (action == ACTION_INVITE && has_invites(controls))
        controls->dialog = DIALOG_INVITE;
    else if (action == ACTION_COPY)
        controls->copy_wanted = thing_to_copy(controls, &client->mirror);
    else if (action == ACTION_KEEP_MAZE)
        lobby_keep_maze(&controls->lobby, client, now_ms);
    else if (action == ACTION_TAKE_SEAT)
        ask_for_seat(controls, client, now_ms);
    else if (action == ACTION_FOLLOW && controls_show_invites(controls, &client->mirror))
        controls->invite_turns = controls_marked_invite(controls) + 1;
    else if (action == ACTION_PLANS)
        client->overlay_wanted = !client->overlay_wanted;
    else if (action == ACTION_FOLLOW)
        controls->followed_id = mirror_next_player(&client->mirror, controls->followed_id);
    else if (client_has_seat(client))
        act_as_player(controls, client, action, now_ms);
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
    Action action = keymap_action(KEYS_CHAT, key);
    if (action == ACTION_ACCEPT)
        send_chat(controls, client, now_ms);
    else if (action == ACTION_BACK)
        controls->dialog = DIALOG_NONE;
    else
        field_press(&controls->chat, key, CHAT_COLUMNS);
}

/* False for a key that closes the dialog, whether or not it also did something. */
static bool press_in_kick(Controls *controls, Client *client, Key key, int64_t now_ms)
{
    Action action = keymap_action(KEYS_KICK, key);
    int pick = action_picked(action);
    if (action == ACTION_NEXT_ROW) {
        kick_page_turn(&controls->kick, &client->mirror);
    } else if (kick_page_name(&controls->kick, &client->mirror, pick)) {
        ClientMessage message = kick_page_message(&controls->kick, pick);
        client_request(client, &message, now_ms);
    }
    return action == ACTION_NEXT_ROW;
}

/* Likewise. The keys that are named on the screen at the time keep their meaning. */
static bool press_in_invites(Controls *controls, Client *client, Key key, int64_t now_ms)
{
    Action action = keymap_action(KEYS_GAME, key);
    if (action == ACTION_COPY || action == ACTION_FOLLOW || action == ACTION_LET_IN ||
        action == ACTION_TURN_AWAY)
        act(controls, client, action, now_ms);
    return action == ACTION_FOLLOW;
}

static void press_in_list(Controls *controls, Client *client, Key key, int64_t now_ms)
{
    Action action = keymap_action(KEYS_GAME, key);
    if (action == ACTION_LET_IN || action == ACTION_TURN_AWAY)
        act(controls, client, action, now_ms);
    else
        controls->dialog = lobby_press(&controls->lobby, client, controls->dialog, key, now_ms);
}

static void press_in_dialog(Controls *controls, Client *client, Key key, int64_t now_ms)
{
    if ((controls->dialog == DIALOG_KICK && press_in_kick(controls, client, key, now_ms)) ||
        (controls->dialog == DIALOG_INVITE && press_in_invites(controls, client, key, now_ms)))
        return;
    if (dialog_press(&controls->dialog, key))
        client_leave(client, now_ms);
    release_game(controls, client, now_ms);
}

/* Tells the server that somebody is at the keyboard, when no turn does. */
static void stay_awake(Controls *controls, Client *client, int64_t now_ms)
{
    const WireActor *me = mirror_player(&client->mirror, client->mirror.welcome.id);
    bool away = me && me->state == WIRE_AWAY;
    if ((away || now_ms >= controls->wake_due_ms) &&
        request_for_all(controls, client, CLIENT_WAKE, now_ms))
        controls->wake_due_ms = now_ms + WAKE_GAP_MS;
}

/* Returns the direction in which the key also steers, if any. */
static Direction take_key(Controls *controls, Client *client, Key key, int64_t now_ms)
{
    KeyContext context = mirror_is_between_games(&client->mirror) ? KEYS_LOBBY : KEYS_PLAY;
    if (controls->dialog == DIALOG_CHAT) {
        press_in_chat(controls, client, key, now_ms);
        return action_direction(keymap_action(KEYS_CHAT, key));
    }
    if (dialog_is_list(controls->dialog)) {
        press_in_list(controls, client, key, now_ms);
        return DIR_NONE;
    }
    if (controls->dialog != DIALOG_NONE) {
        press_in_dialog(controls, client, key, now_ms);
        return action_direction(keymap_action(context, key));
    }
    Action action = keypad_action(&controls->steers_by_keypad, context, key);
    act(controls, client, action, now_ms);
    return action_direction(action);
}

static Client *steered_by(const Controls *controls, Client *client, Key key)
{
    Client *partner = pair_partner(&controls->pair);
    bool is_partners = partner && controls->dialog != DIALOG_CHAT &&
                       action_direction(keymap_action(KEYS_SECOND, key)) != DIR_NONE;
    return is_partners ? partner : client;
}

void controls_advance(Controls *controls, Client *client, int64_t now_ms)
{
    pair_advance(&controls->pair, client, now_ms);
    controls->dialog = lobby_advance(&controls->lobby, client, controls->dialog, now_ms);
    follow_knock(controls, client, now_ms);
    if (is_reading(controls))
        hold_game(controls, client, now_ms);
}

void controls_press(Controls *controls, Client *client, Key key, int64_t now_ms)
{
    if ((key & FROM_PASTE) && controls->dialog != DIALOG_CHAT)
        return;
    Client *steered = steered_by(controls, client, key);
    Direction dir = DIR_NONE;
    bool cancels = !mirror_has_room(&client->mirror) && controls->dialog == DIALOG_NONE &&
                   keymap_action(KEYS_FORM, key) == ACTION_BACK;
    if (key == PRESS_INTERRUPT || cancels)
        client_leave(client, now_ms);
    else if (key == PRESS_SUSPEND)
        hold_game(controls, client, now_ms);
    else if (key == PRESS_CONTINUE)
        release_game(controls, client, now_ms);
    else if (steered == client || controls->dialog != DIALOG_NONE)
        dir = take_key(controls, client, key, now_ms);
    controls_advance(controls, client, now_ms);

    if (!client_has_seat(client))
        return;
    if (steered != client)
        dir = action_direction(keymap_action(KEYS_SECOND, key));
    if (dir != DIR_NONE && phase_is_ticking(client->mirror.room.phase))
        client_steer(steered, dir, now_ms);
    else
        stay_awake(controls, client, now_ms);
}
