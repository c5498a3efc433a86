/* The server's command line. */
#pragma once

#include <stdbool.h>

#include "server/rooms/hub.h"

typedef enum { OPTIONS_RUN, OPTIONS_DONE, OPTIONS_WRONG } OptionsOutcome;

/* Strings point into argv. */
typedef struct {
    const char *listen;
    int port;
    const char *data;     /* or NULL for the default */
    const char *key_file; /* or NULL */
    bool is_public, is_private, attached;
    HubConfig hub; /* a limit of 0 rooms means the default */
} Options;

/* OPTIONS_DONE means that the help or the version was printed. */
OptionsOutcome options_parse(int argc, char **argv, Options *options, Problem *problem);
