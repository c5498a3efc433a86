#include "server/rooms/table/lockstep.h"

#include "server/rooms/table/room_update.h"

static bool all_have_acked(const Room *room)
{
    LIST_EACH (const Session, session, &room->audience.sessions, in_room)
        if (session->seat != NOBODY && session->acked_tick < room->match.game.tick)
            return false;
    return true;
}

void lockstep_advance(Room *room)
{
    if (!room->env->config.lockstep || room->status != ROOM_RUNNING ||
        !(room->tick_is_due || all_have_acked(room)))
        return;
    room->tick_is_due = false;
    room_tick(room);
}
