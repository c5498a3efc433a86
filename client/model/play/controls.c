#include "client/model/play/controls.h"

#include "client/input/keypad.h"
#include "client/model/play/actions.h"
#include "common/base/text.h"

enum { WAKE_GAP_MS = 5000 };

void controls_free(Controls *controls)
{
    lobby_free(&controls->lobby);
}

/* Because of a dialog. The arrows steer on in a chat, but that leaves one of two at this keyboard
 * with no keys. */
static bool cannot_play(const Controls *controls)
{
    return controls->dialog == DIALOG_CHAT ? pair_partner(&controls->pair) != NULL
                                           : controls->dialog != DIALOG_NONE;
}

static bool has_company(const RoomState *room_state)
{
    for (int i = 0; i < room_state->snapshot.roster_count; i++) {
        const RosterEntry *seat = &room_state->snapshot.roster[i];
        if (!seat->bot && !seat->offline && !room_state_is_own(room_state, seat->id))
            return true;
    }
    return false;
}

/* Somebody who plays alone should not be caught while reading a dialog, or while in the shell. */
static void hold_game(Controls *controls, Client *client, int64_t now_ms)
{
    if (client_has_seat(client) && phase_is_ticking(client->room_state.snapshot.phase) &&
        !has_company(&client->room_state) && !controls->holding_game)
        controls->holding_game = client_say(client, CLIENT_PAUSE, now_ms);
}

static void release_game(Controls *controls, Client *client, int64_t now_ms)
{
    if (controls->holding_game && !cannot_play(controls)) {
        client_say(client, CLIENT_RESUME, now_ms);
        controls->holding_game = false;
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
    Action action = keymap_action(KEYS_CHAT, key);
    if (action == ACTION_ACCEPT)
        send_chat(controls, client, now_ms);
    else if (action == ACTION_BACK)
        controls->dialog = DIALOG_NONE;
    else
        field_press(&controls->chat, key, CHAT_COLUMNS);
    release_game(controls, client, now_ms);
}

/* False for a key that closes the dialog, whether or not it also did something. */
static bool press_in_kick(Controls *controls, Client *client, Key key, int64_t now_ms)
{
    Action action = keymap_action(KEYS_KICK, key);
    int pick = action_picked(action);
    if (action == ACTION_NEXT_ROW) {
        kick_page_turn(&controls->kick, &client->room_state);
    } else if (kick_page_name(&controls->kick, &client->room_state, pick)) {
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
        actions_perform(controls, client, action, now_ms);
    return action == ACTION_FOLLOW;
}

static void press_in_list(Controls *controls, Client *client, Key key, int64_t now_ms)
{
    Action action = keymap_action(KEYS_GAME, key);
    if (action == ACTION_LET_IN || action == ACTION_TURN_AWAY)
        actions_perform(controls, client, action, now_ms);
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
    const WireActor *me = room_state_player(&client->room_state, client->room_state.welcome.id);
    bool away = me && me->state == WIRE_AWAY;
    if ((away || now_ms >= controls->wake_due_ms) &&
        pair_say(&controls->pair, client, CLIENT_WAKE, now_ms))
        controls->wake_due_ms = now_ms + WAKE_GAP_MS;
}

/* Returns the direction in which the key also steers, if any. */
static Direction take_key(Controls *controls, Client *client, Key key, int64_t now_ms)
{
    KeyContext context = room_state_is_between_games(&client->room_state) ? KEYS_LOBBY : KEYS_PLAY;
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
    actions_perform(controls, client, action, now_ms);
    return action_direction(action);
}

static Client *steered_by(const Controls *controls, Client *client, Key key)
{
    Client *partner = pair_partner(&controls->pair);
    bool is_text = controls->dialog == DIALOG_CHAT &&
                   action_direction(keymap_action(KEYS_CHAT, key)) == DIR_NONE;
    bool is_partners =
        partner && !is_text && action_direction(keymap_action(KEYS_SECOND, key)) != DIR_NONE;
    return is_partners ? partner : client;
}

void controls_advance(Controls *controls, Client *client, int64_t now_ms)
{
    pair_advance(&controls->pair, client, now_ms);
    controls->dialog = lobby_advance(&controls->lobby, client, controls->dialog, now_ms);
    actions_follow_knock(controls, client, now_ms);
    if (cannot_play(controls))
        hold_game(controls, client, now_ms);
}

void controls_press(Controls *controls, Client *client, Key key, int64_t now_ms)
{
    if ((key & FROM_PASTE) && controls->dialog != DIALOG_CHAT)
        return;
    /* Invites can be selected with the mouse, and so these two may come from its wheel. */
    if (controls->dialog == DIALOG_INVITE && (key == PRESS_UP || key == PRESS_DOWN))
        return;
    Client *steered = steered_by(controls, client, key);
    Direction dir = DIR_NONE;
    bool cancels = !room_state_has_room(&client->room_state) && controls->dialog == DIALOG_NONE &&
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
    if (dir != DIR_NONE && phase_is_ticking(client->room_state.snapshot.phase))
        client_steer(steered, dir, now_ms);
    else
        stay_awake(controls, client, now_ms);
}
