/* Two players at one keyboard. Each has a client of its own, and the screen shows the first's. */
#pragma once

#include "client/model/sync/client.h"

/* Zeroed, somebody plays alone. */
typedef struct {
    Client *second; /* borrowed, or NULL */
    const char *second_name;
    bool sits_out; /* the second has lost its seat or found none, and that has been said */
} Pair;

/* The second player's client, unless there is none or it sits out. */
Client *pair_partner(const Pair *pair);
/* client_say, for everybody at this keyboard. */
bool pair_say(const Pair *pair, Client *first, ClientMessageType type, int64_t now_ms);
/* Call after lines from the server. It marks the second's seat in the first's room state, says why
 * the second sits out, and has the second leave when the first does. */
void pair_advance(Pair *pair, Client *first, int64_t now_ms);
/* In place of client_make_frame: both figures are where their own keys have put them. */
void pair_make_frame(const Pair *pair, Client *first, int64_t now_ms);
