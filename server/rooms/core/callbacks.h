/* What the rooms are given by the program around them: its settings, and its ways to act. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "common/maze/maze.h"
#include "protocol/client_message.h"
#include "server/store/request.h"

#define HUB_NEVER INT64_MAX

enum { PEER_ADDRESS_SIZE = 64 };

/* Where a peer is. Many people may share loopback, such as those who come through a
 * forwarder. Only a peer on the server's own network may knock. */
typedef enum { DISTANCE_LOOPBACK, DISTANCE_LAN, DISTANCE_FAR } Distance;

/* What hub_open was told of a peer. */
typedef struct {
    char address[PEER_ADDRESS_SIZE];
    Distance distance;
} PeerOrigin;

typedef struct {
    /* For every level, or NULL to let rooms choose. A file must first be given to hub_offer_maze.
     */
    const char *maze;
    const char *key;             /* demanded of every client, or NULL; must outlive the hub */
    const char *host_key;        /* like `key`, but whoever gives it leads any room; or NULL */
    const char *ssh_fingerprint; /* or NULL if ssh is off; must outlive the hub */
    bool shares_rooms; /* with other servers behind a proxy, which can't see a guest's room */
    bool seeded;
    uint64_t seed;
    int lives;
    bool has_lives;       /* a flag names them */
    SettingsChange fixed; /* what every room has, and no leader can change */
    /* In lockstep nothing in a game depends on real time, so one seed and the same inputs give the
     * same game, as fast as the bots can think. The limits on rates, addresses and silence are off,
     * no seat is held, and a game's result is printed and not stored. What the flags name holds in
     * every game, whatever its mode and whoever comes. */
    bool lockstep;
    int most_ticks; /* of a game in lockstep, or 0 */
    int64_t seat_hold_ms;
    bool free_pauses; /* for a game in which everybody shares a keyboard */
    int max_clients, max_rooms;
    int spare_connections; /* beyond max_clients, for those that have yet to greet */
    int max_per_address;   /* 0 turns off every limit by address */
} HubConfig;

/* The word of a flag that the mode would override, or NULL if the server offers that mode. */
static inline const char *config_clash(const HubConfig *config, ModeId id)
{
    const Mode *mode = &modes[id];
    if (config->maze && !mode->takes_maze)
        return "maze";
    if (config->lockstep && config->has_lives && mode->clock_ticks)
        return "lives";
    if (config->lockstep && config->fixed.has_difficulty && mode->daily &&
        config->fixed.values.difficulty != DIFFICULTY_NORMAL)
        return "difficulty";
    return NULL;
}

/* Whether a room has just the bots that a flag names: none comes as a partner, or makes way. */
static inline bool config_pins_bots(const HubConfig *config)
{
    return config->lockstep && config->fixed.has_bots;
}

/* No callback may call back into the hub before it returns. Each copies what it keeps. */
typedef struct {
    void *context;
    /* Takes all the bytes, and returns how many now wait for this peer. */
    size_t (*send)(void *connection, const char *bytes, size_t length);
    /* Delivers what was sent, ends the connection, and later calls hub_closed. */
    void (*close)(void *connection);
    /* Goes on reading after hub_may_read said no. */
    void (*resume)(void *connection);
    void (*log)(void *context, const char *line);
    void (*random)(void *context, void *bytes, size_t length);
    /* The reply comes later, through hub_store_replied. */
    void (*ask_store)(void *context, const StoreRequest *request);
    /* In lockstep, this is given a line of JSON when a game ends. */
    void (*report_game)(void *context, const char *line);
    /* Seconds since 1970. */
    int64_t (*unix_time)(void *context);
} HubCallbacks;
