/* Keeps somebody who was kicked from walking straight back into the room. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "server/rooms/match/seats.h"

enum { MAX_BANS = 32 };

typedef struct {
    int64_t until_ms;
    /* Any one of these is enough to match. Those that are not known are empty. */
    char name[NAME_SIZE];
    char token[TOKEN_SIZE];
    char address[PEER_ADDRESS_SIZE];
} Ban;

/* Starts zeroed. */
typedef struct {
    Ban *items; /* owned; the oldest first */
    int count;
} Bans;

/* Past MAX_BANS, the oldest is forgotten. */
void bans_add(Bans *bans, const Ban *ban);
bool bans_match(const Bans *bans, const char *name, const char *token, const char *address,
                int64_t now_ms);
void bans_free(Bans *bans);
