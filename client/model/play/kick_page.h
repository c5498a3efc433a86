/* Whom the leader's kick dialog offers: the other players, or a few of the spectators. */
#pragma once

#include "client/model/sync/room_state.h"
#include "protocol/client_message.h"

enum { KICK_PAGE_WATCHERS = 3 };

/* It keeps the spectators as they were shown, so that a key never hits one who moved up. */
typedef struct {
    int watcher_count; /* 0 on the players' page */
    Visitor watchers[KICK_PAGE_WATCHERS];
} KickPage;

/* False if there is nobody to kick. */
bool kick_page_open(KickPage *page, const RoomState *room);
/* To the next page, going round. */
void kick_page_turn(KickPage *page, const RoomState *room);
/* The name that goes with a pick from 0 to MAX_PLAYERS - 1, or NULL. */
const char *kick_page_name(const KickPage *page, const RoomState *room, int pick);
/* For a pick that has a name. */
ClientMessage kick_page_message(const KickPage *page, int pick);
