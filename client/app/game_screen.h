/* A live game: joins a Client to a socket, the keyboard and the screen. */
#pragma once

#include "client/app/app.h"

typedef struct {
    Command command; /* solo, host, join or watch */
    Address address; /* for solo and host, only its room counts */
    const char *name;
} PlayRequest;

typedef enum {
    PLAY_LEFT,    /* by the person's own choice */
    PLAY_REFUSED, /* it failed before the room was shown */
    PLAY_FAILED,
} PlayOutcome;

/* Plays or watches until the person leaves. A server that it starts runs on until child_stop. */
PlayOutcome game_screen_run(App *app, const PlayRequest *request);
