/* Whom the dialogs for kicking and muting offer: the other players, or a few of the spectators. */
#pragma once

#include "client/model/sync/room_state.h"
#include "protocol/client_message.h"

enum { PEOPLE_PAGE_WATCHERS = 3 };

/* It keeps the spectators as they were shown, so that a key never hits one who moved up. */
typedef struct {
    int watcher_count; /* 0 on the players' page */
    Visitor watchers[PEOPLE_PAGE_WATCHERS];
} PeoplePage;

/* False if there is nobody else. */
bool people_page_open(PeoplePage *page, const RoomState *room);
/* To the next page, going round. */
void people_page_turn(PeoplePage *page, const RoomState *room);
/* The name that goes with a pick from 0 to MAX_PLAYERS - 1, or NULL. */
const char *people_page_name(const PeoplePage *page, const RoomState *room, int pick);
/* For a pick that has a name. */
ClientMessage people_page_kick(const PeoplePage *page, int pick);
