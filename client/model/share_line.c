#include "client/model/share_line.h"

#include <stdio.h>

ShareLine share_line_of(const Mirror *mirror)
{
    const Snapshot *room = &mirror->room;
    ShareLine line = {""};
    if (room->phase != PHASE_OVER || !modes[room->mode].daily)
        return line;
    int bots = 0;
    for (int i = 0; i < room->roster_count; i++)
        bots += room->roster[i].bot;
    char company[32] = "";
    if (bots > 0)
        snprintf(company, sizeof company, " (%d bot%s)", bots, bots > 1 ? "s" : "");
    snprintf(line.text, sizeof line.text, "pacmates daily %s: %d, team of %d%s", room->maze_name,
             room->state.score, room->roster_count, company);
    return line;
}
