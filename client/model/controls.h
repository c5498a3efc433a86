/* The keys of a live game: each becomes a message, or opens or closes a dialog. */
#pragma once

#include "client/model/address.h"
#include "client/model/client.h"
#include "client/model/dialogs.h"
#include "client/model/field.h"

/* Zeroed, it is ready. */
typedef struct {
    const Invites *invites; /* borrowed; NULL unless this client is the host */
    Dialog dialog;
    Field chat;
    int followed_id;   /* whom a spectator's screen follows */
    bool holding_game; /* it paused a lone player's game, and will resume it */
    RoomSettings wished_settings;
    bool steers_by_keypad;
    int64_t wished_until_ms, wake_due_ms, ready_repeats_until_ms;
} Controls;

void controls_press(Controls *controls, Client *client, Key key, int64_t now_ms);
/* Call after lines from the server, and before client_advance. A game that starts under an open
 * dialog is paused too. */
void controls_advance(Controls *controls, Client *client, int64_t now_ms);
