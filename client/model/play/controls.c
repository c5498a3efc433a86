#include "client/model/play/controls.h"

#include "common/base/text.h"

enum {
    WAKE_GAP_MS = 5000,
    SEAT_GAP_MS = 3000,  /* between tries at a seat that looks free */
    KEY_REPEAT_MS = 750, /* longer than keyboards usually wait before a held key repeats */
};

void controls_free(Controls *controls)
{
    lobby_free(&controls->lobby);
    buffer_free(&controls->to_copy);
}

/* Whether a dialog keeps a player from steering. The arrows still steer during a chat, but a second
 * player at this keyboard then has no keys. */
static bool cannot_play(const Controls *controls)
{
    return controls->dialog == DIALOG_CHAT ? pair_partner(&controls->pair) != NULL
                                           : controls->dialog != DIALOG_NONE;
}

static bool has_company(const RoomState *room)
{
    for (int i = 0; i < room->snapshot.roster_count; i++) {
        const RosterEntry *seat = &room->snapshot.roster[i];
        if (!seat->bot && !seat->offline && !room_state_is_own(room, seat->id))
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

/* Opens the dialog for kicking, muting or changing the key, or else says why it can't. */
static void offer(Controls *controls, RoomState *room, Dialog dialog, const char *verb,
                  int64_t now_ms)
{
    if (dialog != DIALOG_MUTE && !room_state_is_leader(room))
        room_state_remark(room, REMARK_NOTICE, now_ms, "Only %s can %s.",
                          room_state_name(room, room->snapshot.leader), verb);
    else if (dialog_lists_people(dialog) && !people_page_open(&controls->people, room))
        room_state_remark(room, REMARK_NOTICE, now_ms, "There is nobody to %s.", verb);
    else
        controls->dialog = dialog;
}

static void toggle_mute(RoomState *room, const char *name, int64_t now_ms)
{
    room_state_toggle_mute(room, name);
    room_state_remark(room, REMARK_NOTICE, now_ms, "%s is %s.", name,
                      room_state_is_muted(room, name) ? "muted, for you only" : "no longer muted");
}

/* A held or doubled key counts once, or it would take back what it has just said. */
static void toggle_ready(Controls *controls, Client *client, int64_t now_ms)
{
    const RosterEntry *seat = room_state_seat(&client->room_state, client->room_state.welcome.id);
    if (now_ms < controls->ready_repeats_until_ms ||
        pair_say(&controls->pair, client, seat && seat->ready ? CLIENT_UNREADY : CLIENT_READY,
                 now_ms))
        controls->ready_repeats_until_ms = now_ms + KEY_REPEAT_MS;
}

static void answer_knock(const Controls *controls, Client *client, bool admit, int64_t now_ms)
{
    ClientMessage message = {.type = CLIENT_ANSWER, .answer = {controls->knock_id, admit}};
    if (controls->knock_id && now_ms >= controls->knock_answerable_ms)
        client_request(client, &message, now_ms);
}

/* Keeps track of which knock an answer would be for. */
static void follow_knock(Controls *controls, const Client *client, int64_t now_ms)
{
    int id = client_has_seat(client) && room_state_is_leader(&client->room_state)
                 ? client->room_state.snapshot.knock.id
                 : 0;
    if (controls->knock_id && id && id != controls->knock_id)
        controls->knock_answerable_ms = now_ms + KEY_REPEAT_MS;
    controls->knock_id = id;
}

static bool is_down(const Client *client)
{
    const WireActor *own = room_state_own_player(&client->room_state);
    return own && own->state == WIRE_DOWN;
}

/* Whether a bot waits by a cookie, or a person has just been asked to. */
static bool is_cookie_guarded(const RoomState *room, int64_t now_ms)
{
    for (int id = 0; id < MAX_PLAYERS; id++) {
        const RosterEntry *seat = room_state_seat(room, id);
        const ActiveCallout *call = &room->callouts[id];
        if ((seat && seat->order.present && seat->order.kind == CALLOUT_GUARD) ||
            (room_state_is_own(room, id) && call->kind == CALLOUT_GUARD && now_ms < call->until_ms))
            return true;
    }
    return false;
}

/* Two who share the keys call from the first one's place, unless only the second is down. */
static void call_out(const Controls *controls, Client *client, Callout callout, int64_t now_ms)
{
    if (callout == CALLOUT_GUARD && is_cookie_guarded(&client->room_state, now_ms))
        callout = CALLOUT_COOKIE;
    Client *partner = pair_partner(&controls->pair);
    client_request(partner && is_down(partner) && !is_down(client) ? partner : client,
                   &(ClientMessage){.type = CLIENT_CALLOUT, .callout = callout}, now_ms);
}

static void ask_for_seat(Controls *controls, Client *client, int64_t now_ms)
{
    Client *seatless = !client_has_seat(client)  ? client
                       : controls->pair.sits_out ? controls->pair.second
                                                 : NULL;
    if (!seatless || client->connection != CONNECTION_SEATED)
        return;
    if (room_state_has_free_seat(&client->room_state))
        client_ask_for_seat(seatless, now_ms);
    else if (seatless == client)
        controls->waits_for_seat = !controls->waits_for_seat;
    else
        room_state_remark(&client->room_state, REMARK_NOTICE, now_ms, "No seat is free.");
}

/* Somebody else may be quicker to a seat, and then the wait goes on. */
static void follow_seats(Controls *controls, Client *client, int64_t now_ms)
{
    if (controls->may_watch && client->connection == CONNECTION_ENDED && client->found_room_full &&
        !client->greeting.spectator && !room_state_has_room(&client->room_state)) {
        controls->dialog = DIALOG_FULL;
        controls->may_watch = false; /* it asks only once */
    }
    controls->waits_for_seat &= !client_has_seat(client);
    if (controls->waits_for_seat && client->connection == CONNECTION_SEATED &&
        room_state_has_free_seat(&client->room_state) && now_ms >= controls->seat_due_ms) {
        controls->seat_due_ms = now_ms + SEAT_GAP_MS;
        client_ask_for_seat(client, now_ms);
    }
}

static void copy(Controls *controls, RoomState *room, int64_t now_ms)
{
    Phrase result = room_state_daily_result(room);
    if (controls->dialog != DIALOG_INVITE && result.text[0]) {
        buffer_append_text(&controls->to_copy, result.text);
        room_state_remark(room, REMARK_NOTICE, now_ms, "Result copied, if your terminal allows.");
    } else if (controls_have_invites(controls)) {
        int marked = controls_marked_invite(controls);
        invites_write_command(controls->invites, marked, &controls->to_copy);
        room_state_remark(room, REMARK_NOTICE, now_ms,
                          "%s: invite copied, if your terminal allows.",
                          invite_label(&controls->invites->list[marked]).text);
    }
}

/* A server of release 2.0.0 sends no time, and knows no card. */
static bool has_card(const RoomState *room)
{
    return room->snapshot.phase == PHASE_CLEARED && room->snapshot.stage_ticks > 0;
}

static void act_as_player(Controls *controls, Client *client, Action action, int64_t now_ms)
{
    bool paused = client->room_state.snapshot.phase == PHASE_PAUSED;
    switch (action) {
    case ACTION_READY:
        toggle_ready(controls, client, now_ms);
        break;
    case ACTION_PLAY_ON:
        if (paused)
            client_say(client, CLIENT_RESUME, now_ms);
        else if (has_card(&client->room_state))
            pair_say(&controls->pair, client, CLIENT_READY, now_ms);
        break;
    case ACTION_RETRY:
        if (has_card(&client->room_state))
            client_say(client, CLIENT_RETRY, now_ms);
        break;
    case ACTION_PAUSE:
        client_say(client, paused ? CLIENT_RESUME : CLIENT_PAUSE, now_ms);
        break;
    case ACTION_CALL_HELP:
    case ACTION_CALL_COOKIE:
    case ACTION_CALL_WAIT:
    case ACTION_CALL_FOLLOW:
    case ACTION_CALL_GUARD:
    case ACTION_CALL_HOLD:
    case ACTION_CALL_GO:
        call_out(controls, client, (Callout)(action - ACTION_CALL_HELP), now_ms);
        break;
    case ACTION_MODE:
    case ACTION_MAZE:
    case ACTION_DIFFICULTY:
    case ACTION_BOTS:
        controls->dialog = lobby_change(&controls->lobby, client, action, now_ms);
        break;
    case ACTION_KICK:
        offer(controls, &client->room_state, DIALOG_KICK, "kick", now_ms);
        break;
    case ACTION_NEW_KEY:
        if (client->room_state.welcome.room_key[0])
            offer(controls, &client->room_state, DIALOG_NEW_KEY, "change the key", now_ms);
        break;
    case ACTION_LET_IN:
    case ACTION_TURN_AWAY:
        answer_knock(controls, client, action == ACTION_LET_IN, now_ms);
        break;
    default:
        break;
    }
}

static void perform(Controls *controls, Client *client, Action action, int64_t now_ms)
{
    if (action == ACTION_QUIT || action == ACTION_HELP)
        controls->dialog = action == ACTION_QUIT ? DIALOG_QUIT : DIALOG_HELP;
    else if (action == ACTION_CHAT && client->connection == CONNECTION_SEATED)
        controls->dialog = DIALOG_CHAT;
    else if (action == ACTION_INVITE && controls_have_invites(controls))
        controls->dialog = DIALOG_INVITE;
    else if (action == ACTION_MUTE_PLAYER && client->connection == CONNECTION_SEATED)
        offer(controls, &client->room_state, DIALOG_MUTE, "mute", now_ms);
    else if (action == ACTION_COPY)
        copy(controls, &client->room_state, now_ms);
    else if (action == ACTION_KEEP_MAZE)
        lobby_keep_maze(&controls->lobby, client, now_ms);
    else if (action == ACTION_TAKE_SEAT)
        ask_for_seat(controls, client, now_ms);
    else if (action == ACTION_FOLLOW && controls_show_invites(controls, &client->room_state))
        controls->invite_turns = controls_marked_invite(controls) + 1;
    else if (action == ACTION_PLANS)
        client->overlay_wanted = !client->overlay_wanted;
    else if (action == ACTION_FOLLOW)
        controls->followed_id = room_state_next_player(&client->room_state, controls->followed_id);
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
    release_game(controls, client, now_ms);
}

/* False for a key that closes the dialog, whether or not it also did something. */
static bool press_in_people(Controls *controls, Client *client, Key key, int64_t now_ms)
{
    Action action = keymap_action(KEYS_PEOPLE, key);
    int pick = action_picked(action);
    const char *name = people_page_name(&controls->people, &client->room_state, pick);
    if (action == ACTION_NEXT_ROW) {
        people_page_turn(&controls->people, &client->room_state);
    } else if (name && controls->dialog == DIALOG_MUTE) {
        toggle_mute(&client->room_state, name, now_ms);
    } else if (name) {
        ClientMessage message = people_page_kick(&controls->people, pick);
        client_request(client, &message, now_ms);
    }
    return action == ACTION_NEXT_ROW;
}

/* False for a key that closes the dialog. The keys that the screen names keep their meaning. */
static bool press_in_invites(Controls *controls, Client *client, Key key, int64_t now_ms)
{
    Action action = keymap_action(KEYS_GAME, key);
    if (action == ACTION_COPY || action == ACTION_FOLLOW || action == ACTION_LET_IN ||
        action == ACTION_TURN_AWAY || action == ACTION_NEW_KEY)
        perform(controls, client, action, now_ms);
    return action == ACTION_FOLLOW || controls->dialog == DIALOG_NEW_KEY;
}

static void press_in_list(Controls *controls, Client *client, Key key, int64_t now_ms)
{
    Action action = keymap_action(KEYS_GAME, key);
    if (action == ACTION_LET_IN || action == ACTION_TURN_AWAY)
        perform(controls, client, action, now_ms);
    else
        controls->dialog = lobby_press(&controls->lobby, client, controls->dialog, key, now_ms);
}

/* Only the keys that the dialog names do anything, so that a stray one does not end the program. */
static void press_in_full(Controls *controls, Client *client, Key key, int64_t now_ms)
{
    Action action = keymap_action(KEYS_QUESTION, key);
    bool watches = action == ACTION_WATCH || action == ACTION_TAKE_SEAT;
    controls->waits_for_seat = action == ACTION_TAKE_SEAT;
    controls->changes_room = action == ACTION_OTHER_ROOM && controls->may_change_rooms;
    if (watches)
        client_watch(client, now_ms);
    if (watches || controls->changes_room || action == ACTION_QUIT || action == ACTION_INTERRUPT ||
        keymap_action(KEYS_FORM, key) == ACTION_BACK)
        controls->dialog = DIALOG_NONE;
}

static void press_in_dialog(Controls *controls, Client *client, Key key, int64_t now_ms)
{
    if ((dialog_lists_people(controls->dialog) && press_in_people(controls, client, key, now_ms)) ||
        (controls->dialog == DIALOG_INVITE && press_in_invites(controls, client, key, now_ms)))
        return;
    Action answer = keymap_action(KEYS_QUESTION, key);
    if (controls->dialog == DIALOG_NEW_KEY && answer == ACTION_YES)
        client_say(client, CLIENT_NEW_KEY, now_ms);
    controls->changes_room |= controls->dialog == DIALOG_QUIT && answer == ACTION_OTHER_ROOM &&
                              controls->may_change_rooms;
    if (dialog_press(&controls->dialog, key) || controls->changes_room)
        client_leave(client, now_ms);
    release_game(controls, client, now_ms);
}

/* Tells the server that somebody is at the keyboard, when no turn does. */
static void stay_awake(Controls *controls, Client *client, int64_t now_ms)
{
    const WireActor *me = room_state_own_player(&client->room_state);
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
    Action action = keymap_game_action(&controls->last_steering, context, key);
    perform(controls, client, action, now_ms);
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
    follow_knock(controls, client, now_ms);
    follow_seats(controls, client, now_ms);
    if (cannot_play(controls))
        hold_game(controls, client, now_ms);
}

void controls_press(Controls *controls, Client *client, Key key, int64_t now_ms)
{
    if ((key & FROM_PASTE) && controls->dialog != DIALOG_CHAT)
        return;
    /* Invites can be selected with the mouse, whose wheel then sends these two keys. */
    if (controls->dialog == DIALOG_INVITE && (key == PRESS_UP || key == PRESS_DOWN))
        return;
    Client *steered = steered_by(controls, client, key);
    Direction dir = DIR_NONE;
    bool cancels = !room_state_has_room(&client->room_state) && controls->dialog == DIALOG_NONE &&
                   keymap_action(KEYS_FORM, key) == ACTION_BACK;
    if (controls->dialog == DIALOG_FULL)
        press_in_full(controls, client, key, now_ms);
    else if (key == PRESS_INTERRUPT || cancels)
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
