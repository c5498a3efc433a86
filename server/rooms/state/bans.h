/* Keeps somebody who was kicked from walking straight back into the room. The operator's bans,
 * which cover the whole server, are called sanctions. */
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
    /* `is_shared` says that other people use that address too, as they always may on loopback. Then
     * the address is barred only under `name`. With `bars_watching` it also may not watch under any
     * name. */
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
