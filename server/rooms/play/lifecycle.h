/* A room's way from its lobby through a game to the results. Callers update the room afterwards. */
#pragma once

#include "server/rooms/state/room.h"

/* Opens a lobby, which shows a game that will have this seed. */
void lifecycle_open_lobby(Room *room, uint64_t seed);
/* Keeps a lobby showing the daily that would start now. */
void lifecycle_follow_date(Room *room);
void lifecycle_configure(Room *room, const RoomSettings *settings);
/* Takes over the reference to its board. */
void lifecycle_bring_maze(Room *room, MazeChoice maze);
/* Starts a game if everybody is ready, or if those who are have waited long enough. */
void lifecycle_start_if_ready(Room *room);

void lifecycle_pause(Room *room, int seat);
void lifecycle_wait_for_people(Room *room);
void lifecycle_resume(Room *room);

/* Asks the store to keep the score. Its reply leads to lifecycle_show_result. */
void lifecycle_end_game(Room *room);
/* `rank` is 0 if the score is not stored yet. */
void lifecycle_show_result(Room *room, int rank);
/* Begins a new game at the stage that has just been cleared, so that no stage scores twice in one.
 * The game so far keeps its score. */
void lifecycle_retry_stage(Room *room);
