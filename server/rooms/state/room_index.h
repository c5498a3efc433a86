/* Finds a room by its free seats, or by being abandoned, without looking at the others. */
#pragma once

#include "server/rooms/state/room.h"

/* The listed rooms in which somebody is connected and a stranger could sit down, in the order in
 * which quick play tries them. Within a list, the one that has waited longest is first. */
typedef enum {
    VACANCY_QUICK_WAITING,
    VACANCY_NAMED_WAITING,
    VACANCY_QUICK_RUNNING,
    VACANCY_NAMED_RUNNING,
    VACANCY_COUNT,
} Vacancy;

/* Starts zeroed. A room is abandoned while nobody is connected to it. */
struct RoomIndex {
    List vacancies[VACANCY_COUNT];
    List abandoned_lobbies;
};

/* Moves the room to the lists in which it now belongs. */
void room_index_update(Room *room);

/* How many people could sit down. It is none in the middle of a journey or a daily. */
int room_seats_for_strangers(const Room *room);
