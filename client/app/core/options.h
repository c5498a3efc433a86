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

/* In the order of the help. */
typedef enum {
    FLAG_NAME,
    FLAG_WITH,
    FLAG_MODE,
    FLAG_STAGE,
    FLAG_ASCII,
    FLAG_GRAPHICS,
    FLAG_SOUND,
    FLAG_RECORD,
    FLAG_ROOM,
    FLAG_UNLISTED,
    FLAG_JSON,
    FLAG_KEY_FILE,
    FLAG_MAZE,
    FLAG_LEGEND,
    FLAG_SEED,
    FLAG_LIVES,
    FLAG_DATA,
    FLAG_ON,
    FLAG_INTERNET,
    FLAG_ADVERTISE,
    FLAG_LISTEN,
    FLAG_PORT,
    FLAG_PUBLIC,
    FLAG_NO_SSH,
    FLAG_COUNT,
} Flag;

typedef struct {
    Command command;               /* host --on counts as join, with that address as its operand */
    const char *flags[FLAG_COUNT]; /* NULL if not given, and "" if it takes no value */
    const char *operand;           /* the ADDRESS or FILE, or NULL */
    Address address;               /* from the operand, with --room */
    char login_name[NAME_SIZE];    /* for a player who has given no other */
    char second_name[NAME_SIZE];   /* from --with, or empty */
    ModeId mode;                   /* from --mode or --stage, or else MODE_COUNT */
    int stage;                     /* or 0 */
} ClientOptions;

enum { MAX_SERVER_FLAGS = 2 * FLAG_COUNT };

/* The options point into `argv`, where an address's key is overwritten. */
OptionsOutcome client_options_parse(int argc, char **argv, ClientOptions *options,
                                    Problem *problem);
/* The settings, with what the flags say in place of what they had. */
Settings client_options_apply(const ClientOptions *options, Settings settings);
/* The flag that overrules a setting in this run, or NULL. */
const char *client_options_overriding_flag(const ClientOptions *options, Setting setting);
/* The flags for the server that `command` starts, ending in NULL. */
void client_options_for_server(const ClientOptions *options, Command command,
                               const char *flags[MAX_SERVER_FLAGS]);
