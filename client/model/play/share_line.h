/* A daily game's result in one line, to paste to friends. */
#pragma once

#include "client/model/sync/room_state.h"

typedef struct {
    char text[128];
} ShareLine;

/* Empty unless the room state shows the results of a daily game. */
ShareLine share_line_of(const RoomState *room_state);
