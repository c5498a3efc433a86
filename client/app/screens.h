/* The screens. Each joins a model to the keyboard and the terminal, and returns when it is left. */
#pragma once

#include "client/app/core/app.h"
#include "client/model/menus/menu.h"
#include "client/model/play/lobby.h"

/* Shows the menu until a choice is made. False if there is no terminal to show it on. */
bool menu_screen_run(App *app, Menu *menu);

typedef struct {
    Command command; /* solo, host, join or watch */
    Address address; /* for solo and host, only its room counts */
    const char *name;
    const char *second_name; /* NULL or empty unless two share the keyboard */
    const char *token;       /* NULL, or what takes a seat back, if no file keeps that */
    LobbyPreset preset;
    bool own_room;  /* it joins a private room of its own on that server */
    bool internet;  /* a host asks the router too */
    bool announced; /* the address came from the local network: knock, and remember none of it */
} PlayRequest;

/* Plays or watches until the person leaves or it fails, which sets the app's problem. False if the
 * room was never shown. A server that it starts runs on until child_stop. */
bool game_screen_run(App *app, const PlayRequest *request);

/* Watches with no screen, and writes to the app's recorder until a game ends or a signal comes. */
bool recording_run(App *app, const Address *address);

/* A file that is damaged part of the way in still plays, and sets the app's problem. */
bool replay_screen_run(App *app, const char *path);

/* Lends the terminal to the maze editor, which is the pacmates-maze beside this program. Returns
 * once the editor has ended. A failure sets the app's problem. */
void editor_run(App *app);
