#include "server/app/descriptors.h"

#include <stdio.h>
#include <sys/resource.h>

#include "common/base/numbers.h"

enum {
    OWN_DESCRIPTORS = 32,
    ENOUGH_DESCRIPTORS = 1 << 20, /* for the highest --max-clients */
    MAX_LINGERING = 1024,
    LEAST_DEFAULT_ROOMS = 1000, /* rooms with held seats outlive their clients */
};

static int at_most_enough(rlim_t limit)
{
    return limit < ENOUGH_DESCRIPTORS ? (int)limit : ENOUGH_DESCRIPTORS;
}

/* macOS calls its hard limit RLIM_INFINITY, but refuses a soft one above a ceiling of its own,
 * which can be as low as OPEN_MAX. Returns the limit that holds. */
static int raise_limit(void)
{
    struct rlimit limit;
    getrlimit(RLIMIT_NOFILE, &limit);
    int inherited = at_most_enough(limit.rlim_cur);
    for (int wanted = at_most_enough(limit.rlim_max); wanted > inherited; wanted /= 2)
        if (setrlimit(RLIMIT_NOFILE, &(struct rlimit){(rlim_t)wanted, limit.rlim_max}) == 0)
            return wanted;
    return inherited;
}

int descriptors_share_out(HubConfig *config, Log *log)
{
    int usable = raise_limit() - OWN_DESCRIPTORS;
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
