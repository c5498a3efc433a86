#include "client/model/play/actions.h"

#include "client/model/play/share_line.h"

/* Longer than keyboards usually wait before a held key repeats. */
enum { KEY_REPEAT_MS = 750 };

static void offer_kick(Controls *controls, RoomState *room_state, int64_t now_ms)
{
    if (!room_state_is_leader(room_state))
        room_state_remark(room_state, REMARK_NOTICE, now_ms, "Only %s can kick.",
                          room_state_name(room_state, room_state->snapshot.leader));
    else if (!kick_page_open(&controls->kick, room_state))
        room_state_remark(room_state, REMARK_NOTICE, now_ms, "There is nobody to kick.");
    else
        controls->dialog = DIALOG_KICK;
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

void actions_follow_knock(Controls *controls, const Client *client, int64_t now_ms)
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
    const WireActor *own = room_state_player(&client->room_state, client->room_state.welcome.id);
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
    if (!seatless || client->connection != CONNECTION_SEATED)
        return;
    if (room_state_has_free_seat(&client->room_state))
        client_ask_for_seat(seatless, now_ms);
    else
        room_state_remark(&client->room_state, REMARK_NOTICE, now_ms, "No seat is free.");
}

static CopyWish thing_to_copy(const Controls *controls, const RoomState *room_state)
{
    if (controls->dialog != DIALOG_INVITE && share_line_of(room_state).text[0])
        return COPY_RESULT;
    return controls_have_invites(controls) ? COPY_INVITE : COPY_NOTHING;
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
        break;
    case ACTION_PAUSE:
        client_say(client, paused ? CLIENT_RESUME : CLIENT_PAUSE, now_ms);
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
        offer_kick(controls, &client->room_state, now_ms);
        break;
    case ACTION_LET_IN:
    case ACTION_TURN_AWAY:
        answer_knock(controls, client, action == ACTION_LET_IN, now_ms);
        break;
    default:
        break;
    }
}

void actions_perform(Controls *controls, Client *client, Action action, int64_t now_ms)
{
    if (action == ACTION_QUIT || action == ACTION_HELP)
        controls->dialog = action == ACTION_QUIT ? DIALOG_QUIT : DIALOG_HELP;
    else if (action == ACTION_CHAT && client->connection == CONNECTION_SEATED)
        controls->dialog = DIALOG_CHAT;
    else if (action == ACTION_INVITE && controls_have_invites(controls))
        controls->dialog = DIALOG_INVITE;
    else if (action == ACTION_COPY)
        controls->copy_wanted = thing_to_copy(controls, &client->room_state);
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
