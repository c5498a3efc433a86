/* The command line. */
#pragma once

#include "client/model/address/address.h"
#include "client/model/profile/settings.h"
#include "common/base/options.h"

typedef enum {
    COMMAND_MENU,
    COMMAND_SOLO,
    COMMAND_HOST,
    COMMAND_JOIN,
    COMMAND_WATCH,
    COMMAND_REPLAY,
    COMMAND_ROOMS,
    COMMAND_SCORES,
    COMMAND_STATUS,
} Command;

/* A text is NULL if it was not given. */
typedef struct {
    Command command;             /* host --on counts as join, with that address as its operand */
    const char *operand;         /* the ADDRESS or FILE */
    Address address;             /* from the operand, with --room */
    char login_name[NAME_SIZE];  /* for a player who has given no other */
    char second_name[NAME_SIZE]; /* from --with, or empty */
    ModeId mode;                 /* from --mode or --stage, or else MODE_COUNT */
    int stage;                   /* or 0 */
    const char *overrides[SETTING_FIRST_KEY]; /* --name, --graphics and --sound */
    const char *with, *mode_name, *room, *on, *record, *key_file, *maze, *legend;
    bool ascii, unlisted, json;
    /* These are only handed on to a server. */
    const char *seed, *lives, *data, *advertise, *listen, *port;
    bool internet, is_public, no_ssh;
} ClientOptions;

enum { MAX_SERVER_FLAGS = 48 };

/* The options point into `argv`, where an address's key is overwritten. */
OptionsOutcome client_options_parse(int argc, char **argv, ClientOptions *options,
                                    Problem *problem);
/* The settings, with what the flags say in place of what they had. */
Settings client_options_apply(const ClientOptions *options, Settings settings);
/* The flags for the server that `command` starts, ending in NULL. */
void client_options_for_server(const ClientOptions *options, Command command,
                               const char *flags[MAX_SERVER_FLAGS]);
