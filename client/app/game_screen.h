/* A live game: joins its players' attendances to the keyboard, the screen and the person's files.
 */
#pragma once

#include "client/app/core/app.h"
#include "client/model/play/lobby.h"

typedef struct {
    Command command; /* solo, host, join or watch */
    Address address; /* for solo and host, only its room counts */
    const char *name;
    const char *second_name; /* NULL or empty unless two share the keyboard */
    Wishes wishes;
    bool internet;  /* a host asks the router too */
    bool announced; /* the address came from the local network: knock, and remember none of it */
} PlayRequest;

/* Plays or watches until the person leaves or it fails, which sets the app's problem. False if the
 * room was never shown. A server that it starts runs on until child_stop. */
bool game_screen_run(App *app, const PlayRequest *request);
