/* A soundtrack says which sounds a room calls for, as it changes. */
#pragma once

#include "client/model/sync/room_state.h"
#include "client/sound/sounds.h"

/* This much food lay around a player in the last frame. */
typedef struct {
    Point centre;
    int food;
} Surroundings;

/* Starts zeroed. What had happened before its first look at a room makes no sound. */
typedef struct {
    bool started;
    Phase phase;
    int level, most_food;
    int64_t popup_count;
    int64_t callout_at_ms[MAX_PLAYERS];
    Siren siren;

    Surroundings surroundings[MAX_PLAYERS];
    int64_t next_bite_ms;
    bool bites_up;
} Soundtrack;

/* Call whenever the room state may have changed. Times are the room state's. */
Cues soundtrack_follow_room(Soundtrack *track, const RoomState *room, int64_t now_ms);
/* Call with each frame, so that a dot is heard as it is seen to go. Only the own players' dots are
 * heard, or everybody's if there are none. */
Cues soundtrack_follow_frame(Soundtrack *track, const RoomState *shown, int64_t now_ms);
