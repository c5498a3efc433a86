#include "client/model/play/share_line.h"

#include <stdio.h>

ShareLine share_line_of(const RoomState *room_state)
{
    const Snapshot *room = &room_state->snapshot;
    ShareLine line = {""};
    if (room->phase != PHASE_OVER || !modes[room->mode].daily || room->team_size == 0)
        return line;
    int bots = room->team_bots;
    char company[32] = "";
    if (bots > 0)
        snprintf(company, sizeof company, " (%d bot%s)", bots, bots > 1 ? "s" : "");
    snprintf(line.text, sizeof line.text, "pacmates daily %s: %d, team of %d%s", room->maze_name,
             room->state.score, room->team_size, company);
    return line;
}
