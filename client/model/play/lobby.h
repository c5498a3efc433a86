/* How the leader sets up the next game, and how a teammate keeps a maze that was brought. */
#pragma once

#include "client/model/dialogs.h"
#include "client/model/play/maze_list.h"

/* What the command line or the menu asked for. Zeroed, it asks for nothing. */
typedef struct {
    bool has_mode;
    ModeId mode;
    int stage;          /* from 1, or 0 for the next that is not cleared */
    bool wants_partner; /* a bot, even in a mode that can be played alone */
    NamedDrawing maze;  /* with no tiles, it names one of the server's, or none */
} LobbyPreset;

/* Zero it, and set the first three. */
typedef struct {
    const LobbyPreset *preset; /* borrowed, or NULL; forgotten once it has a seat */
    const MazeFolder *folder;  /* NULL for somebody who has no files */
    Progress progress;

    /* What each list has marked. */
    ModeId mode;
    int stage;
    MazeList mazes;

    NamedDrawing to_keep; /* if it has tiles, for the caller to take and store */

    /* The rest is private. */
    RoomSettings pending;
    int64_t pending_until_ms;
    bool keeping; /* it waits for the brought maze */
} Lobby;

void lobby_free(Lobby *lobby);

bool lobby_offers_mode(const Welcome *welcome, ModeId mode);
/* For the keys of the settings. Returns the list that it opens, or DIALOG_NONE. */
Dialog lobby_change(Lobby *lobby, Client *client, Action action, int64_t now_ms);
/* For a key in one of those lists. Returns the dialog that is open after it. */
Dialog lobby_press(Lobby *lobby, Client *client, Dialog list, Key key, int64_t now_ms);
void lobby_keep_maze(Lobby *lobby, Client *client, int64_t now_ms);
/* Call after lines from the server and after keys. Returns the dialog that is open after it. */
Dialog lobby_advance(Lobby *lobby, Client *client, Dialog dialog, int64_t now_ms);
