/* Keeps a client's token and its seat's file in step, by way of the disk queue. */
#pragma once

#include <uv.h>

#include "client/model/sync/client.h"

typedef struct SeatKeeper SeatKeeper;

/* Starts to look for a seat, as seat_file_claim does. */
SeatKeeper *seat_keeper_start(uv_loop_t *loop, const char *pin, const char *room, const char *name,
                              bool any_name);
/* Call it as often as you like. It hands the client the token that was found, and from then on
 * stores the client's. False while it is still looking. NULL is fine, for these two. */
bool seat_keeper_follow(SeatKeeper *keeper, Client *client, int64_t now_ms);
/* Leaves the file for a later run. */
void seat_keeper_end(SeatKeeper *keeper);
