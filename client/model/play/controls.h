/* The keys of a live game: each becomes a message, or opens or closes a dialog. */
#pragma once

#include "client/model/address/invites.h"
#include "client/model/dialogs.h"
#include "client/model/field.h"
#include "client/model/play/lobby.h"
#include "client/model/play/pair.h"
#include "client/model/play/people_page.h"
#include "client/model/sync/client.h"

/* Zeroed, it is ready. */
typedef struct {
    Lobby lobby;
    Pair pair;
    const Invites *invites; /* borrowed; NULL unless it hosts or is in a private room */
    int invite_turns;       /* how often the mark has moved on to the next invite */
    Buffer to_copy;         /* the caller puts it on the clipboard, and clears it */
    bool may_watch;         /* the caller sets it: a full room is not the end */
    bool may_change_rooms;  /* the caller sets it */
    bool shows_seat_code;   /* the caller sets it, for an ssh guest */
    bool changes_room;      /* it has left, and the caller lists the server's rooms */
    bool waits_for_seat;    /* a spectator, who sits down as soon as it can */
    Dialog dialog;
    Field chat;
    PeoplePage people;
    int knock_id;                /* the knock that is shown, or 0 */
    int64_t knock_answerable_ms; /* before then, a key was meant for the one before */
    int followed_id;             /* whom a spectator's screen follows */
    bool holding_game;           /* it paused a lone player's game, and will resume it */
    LastSteering last_steering;
    int64_t wake_due_ms, seat_due_ms, ready_repeats_until_ms;
} Controls;

void controls_free(Controls *controls);

static inline bool controls_have_invites(const Controls *controls)
{
    return controls->invites && controls->invites->count > 0;
}

/* The index of the invite that a key copies. There must be some. */
static inline int controls_marked_invite(const Controls *controls)
{
    return controls->invite_turns % controls->invites->count;
}

static inline bool controls_show_invites(const Controls *controls, const RoomState *room)
{
    return controls_have_invites(controls) &&
           (controls->dialog == DIALOG_INVITE || room->snapshot.phase == PHASE_LOBBY);
}

void controls_press(Controls *controls, Client *client, Key key, int64_t now_ms);
/* Call after lines from the server, and before client_advance. A game that starts under an open
 * dialog is paused too. */
void controls_advance(Controls *controls, Client *client, int64_t now_ms);
