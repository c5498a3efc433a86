/* The keys of a live game: each becomes a message, or opens or closes a dialog. */
#pragma once

#include "client/model/client.h"
#include "client/model/field.h"

typedef enum {
    DIALOG_NONE,
    DIALOG_HELP,
    DIALOG_QUIT,
    DIALOG_CHAT,
    DIALOG_KICK,
    DIALOG_INVITE,
} Dialog;

enum { MAX_INVITES = 3 };

/* The commands with which friends join, one for each of the host's addresses. */
typedef struct {
    int count;
    Buffer lines[MAX_INVITES];
} Invites;

/* Zeroed, it is ready. */
typedef struct {
    const Invites *invites; /* borrowed; NULL unless this client is the host */
    Dialog dialog;
    Field chat;
    int followed_id;   /* whom a spectator's screen follows */
    bool holding_game; /* it paused a lone player's game, and will resume it */
    RoomSettings wished_settings;
    int64_t wished_until_ms, wake_due_ms;
} Controls;

void controls_press(Controls *controls, Client *client, Key key, int64_t now_ms);

/* The next taken seat after `id`, going round. */
int controls_next_player(const Mirror *mirror, int id);
