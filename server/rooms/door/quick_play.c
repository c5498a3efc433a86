#include "server/rooms/door/quick_play.h"

#include <limits.h>
#include <stdio.h>

#include "common/base/text.h"

/* A room is skipped only if it lacks two seats for a pair or has kicked this person, so a few tries
 * are enough. */
enum { MOST_TRIED_IN_A_LIST = 8 };

static bool suits(const Room *room, const Session *session, const Greeting *hello)
{
    return hello->spectator || (room_seats_for_strangers(room) > (hello->companion[0] ? 1 : 0) &&
                                !bans_match(&room->bans, session, hello));
}

static Room *find_vacancy(const RoomTable *table, const Session *session, const Greeting *hello,
                          bool only_quick)
{
    for (Vacancy vacancy = 0; vacancy < VACANCY_COUNT; vacancy++) {
        if (only_quick && vacancy != VACANCY_QUICK_WAITING && vacancy != VACANCY_QUICK_RUNNING)
            continue;
        int tried = 0;
        LIST_EACH (Room, room, &table->index.vacancies[vacancy], in_index) {
            if (suits(room, session, hello))
                return room;
            if (++tried == MOST_TRIED_IN_A_LIST)
                break;
        }
    }
    return NULL;
}

static void name_new_room(RoomTable *table, char name[ROOM_SIZE])
{
    /* Counting starts again when lobby-2 is free, so a small server keeps small numbers and a large
     * one needs no search. */
    if (!room_table_find(table, DEFAULT_ROOM "-2") || table->last_quick_number % INT_MAX == 0)
        table->last_quick_number = 1;
    do
        snprintf(name, ROOM_SIZE, DEFAULT_ROOM "-%d", ++table->last_quick_number);
    while (room_table_find(table, name));
}

void quick_play_choose(RoomTable *table, const Session *session, const Greeting *hello,
                       char name[ROOM_SIZE])
{
    /* A host's friends come for the host's game, whatever it is and even if it is full. */
    text_copy(name, ROOM_SIZE, table->home[0] ? table->home : DEFAULT_ROOM);
    if (table->home[0] || session->is_host)
        return;
    const Room *first = room_table_find(table, DEFAULT_ROOM);
    bool first_suits = !first || room_is_empty(first) || suits(first, session, hello);
    if (first_suits && first && seats_connected(first->seats) > 0)
        return;
    /* While the default room is empty, a room that has people in it is the better choice. */
    const Room *other = find_vacancy(table, session, hello, first_suits);
    if (other)
        text_copy(name, ROOM_SIZE, other->name);
    else if (!first_suits)
        name_new_room(table, name);
}
