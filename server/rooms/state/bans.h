/* Keeps somebody who was kicked from walking straight back into the room. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "server/rooms/match/seats.h"
#include "server/rooms/state/session.h"

enum { MAX_BANS = 32 };

typedef struct {
    int64_t until_ms;
    char token[TOKEN_SIZE];          /* or empty */
    char address[PEER_ADDRESS_SIZE]; /* as address_to_ban gives it */
    /* Others are behind that address too, as they always may be behind loopback. Then it is barred
     * only under `name`, and with `bars_watching` from watching under any name. */
    bool is_shared, bars_watching;
    char name[NAME_SIZE];
} Ban;

/* Starts zeroed. */
typedef struct {
    Ban *items; /* owned; the oldest first */
    int count;
} Bans;

/* Past MAX_BANS, the oldest is forgotten. */
void bans_add(Bans *bans, const Ban *ban);
bool bans_match(const Bans *bans, const Session *session, const Greeting *hello);
void bans_free(Bans *bans);
