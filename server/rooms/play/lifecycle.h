/* A room's way from its lobby through a game to the results. Callers settle the room afterwards. */
#pragma once

#include "server/rooms/state/room.h"

/* A lobby, showing a game that will have this seed. */
void stages_open_lobby(Room *room, uint64_t seed);
/* Keeps a lobby showing the daily that would start now. */
void stages_follow_date(Room *room);
void stages_configure(Room *room, const RoomSettings *settings);
/* Takes over the reference to its board. */
void stages_bring_maze(Room *room, MazeChoice maze);
/* Starts a game if everybody is ready, or if those who are have waited long enough. */
void stages_start_if_ready(Room *room);

void stages_pause(Room *room, int seat);
void stages_wait_for_people(Room *room);
void stages_resume(Room *room);

/* Has the score stored, which leads to stages_show_result. */
void stages_end_game(Room *room);
/* `rank` is 0 if the score is not stored yet. */
void stages_show_result(Room *room, int rank);
