/* The server's command line, and the settings that follow from it. */
#pragma once

#include <limits.h>

#include "common/base/options.h"
#include "protocol/host_port.h"
#include "server/net/proxy.h"
#include "server/rooms/hub.h"

/* Strings point into argv. */
typedef struct {
    const char *listen;
    int port;
    char advertised_host[HOST_SIZE]; /* or empty */
    int advertised_port;             /* or 0 for the one that it is given */
    Proxies proxies;
    const char *data;        /* or NULL for the default */
    const char *key_file;    /* or NULL */
    const char *legend;      /* or NULL */
    const char *maze_folder; /* or NULL */
    bool is_public, is_private, attached, announce, internet, invite;
    bool read_only, no_ssh;
    bool has_port;   /* otherwise --invite asks the servers on all ports */
    int trial_games; /* 0 to serve */
    HubConfig hub;   /* a limit of 0 rooms means the default */
} ServerOptions;

OptionsOutcome server_options_parse(int argc, char **argv, ServerOptions *options,
                                    Problem *problem);

/* Whether it keeps its rooms, key and certificate in the data folder. */
static inline bool server_options_keep_files(const ServerOptions *options)
{
    return !options->is_private && !options->hub.lockstep;
}

/* Gives the path of --data, or the XDG default. It makes nothing. */
bool server_options_data_folder(const ServerOptions *options, char path[PATH_MAX],
                                Problem *problem);
/* Raises the limit on open files, and fits the hub's limits under it. Out of descriptors, libuv
 * would hang up on newcomers without a word, so the hub must say "full" first. */
void server_options_fit_file_limit(HubConfig *config);
