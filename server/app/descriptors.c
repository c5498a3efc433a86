#include "server/app/descriptors.h"

#include <stdio.h>

#include "common/base/numbers.h"
#include "common/system/platform.h"

enum {
    OWN_DESCRIPTORS = 32,
    MAX_LINGERING = 1024,
    LEAST_DEFAULT_ROOMS = 1000, /* rooms with held seats outlive their clients */
};

int descriptors_share_out(HubConfig *config, Log *log)
{
    int usable = platform_raise_file_limit() - OWN_DESCRIPTORS;
    /* As many again are for connections that have yet to say who they are. */
    int lingering = clamp_int(usable / 16, 1, MAX_LINGERING);
    config->spare_connections = lingering;
    if (config->max_clients > usable - 2 * lingering) {
        config->max_clients = max_int(usable - 2 * lingering, 1);
        char line[128];
        snprintf(line, sizeof line, "the open-file limit (ulimit -n) allows only %d clients",
                 config->max_clients);
        log_event(log, line);
    }
    if (config->max_rooms == 0)
        config->max_rooms = max_int(config->max_clients, LEAST_DEFAULT_ROOMS);
    return lingering;
}
