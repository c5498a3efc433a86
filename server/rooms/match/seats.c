#include "server/rooms/match/seats.h"

#include <string.h>

#include "common/base/text.h"
#include "server/rooms/core/env.h"

int seats_count(const Seat seats[MAX_PLAYERS], SeatKind kind)
{
    int count = 0;
    for (int id = 0; id < MAX_PLAYERS; id++)
        count += seats[id].kind == kind;
    return count;
}

int seats_connected(const Seat seats[MAX_PLAYERS])
{
    int count = 0;
    for (int id = 0; id < MAX_PLAYERS; id++)
        count += seats[id].connected;
    return count;
}

int seats_next_arrival(const Seat seats[MAX_PLAYERS])
{
    int next = 0;
    for (int id = 0; id < MAX_PLAYERS; id++)
        if (seats[id].kind == SEAT_PERSON)
            next = max_int(next, seats[id].arrival + 1);
    return next;
}

bool seats_have_name(const Seat seats[MAX_PLAYERS], const char *name)
{
    for (int id = 0; id < MAX_PLAYERS; id++)
        if (seats[id].kind != SEAT_FREE && text_looks_same(seats[id].name, name))
            return true;
    return false;
}

int seats_leader(const Seat seats[MAX_PLAYERS])
{
    int leader = NOBODY;
    for (int id = 0; id < MAX_PLAYERS; id++)
        if (seats[id].connected && (leader == NOBODY || seat_outranks(&seats[id], &seats[leader])))
            leader = id;
    return leader;
}

int seats_find_own(const Seat seats[MAX_PLAYERS], const char *token)
{
    size_t size = strlen(token) == SEAT_CODE_SIZE - 1 ? SEAT_CODE_SIZE : TOKEN_SIZE;
    for (int id = 0; id < MAX_PLAYERS; id++) {
        char own[TOKEN_SIZE];
        memcpy(own, seats[id].token, size - 1);
        own[size - 1] = '\0';
        if (seats[id].kind == SEAT_PERSON && secrets_match(token, own))
            return id;
    }
    return NOBODY;
}

static int first_of_kind(const Seat seats[MAX_PLAYERS], SeatKind kind)
{
    for (int id = 0; id < MAX_PLAYERS; id++)
        if (seats[id].kind == kind)
            return id;
    return NOBODY;
}

static int least_used(const Seat seats[MAX_PLAYERS], Yielding yielding)
{
    int idlest = NOBODY;
    for (int id = 0; id < MAX_PLAYERS; id++) {
        const Seat *seat = &seats[id];
        if (!seat->connected && yielding.absent)
            return id;
        bool idle = seat->connected && id != seats_leader(seats) &&
                    seat->last_key_ms <= yielding.idle_since_ms;
        if (idle && (idlest == NOBODY || seat->last_key_ms < seats[idlest].last_key_ms))
            idlest = id;
    }
    return idlest;
}

static int last_guest(const Seat seats[MAX_PLAYERS])
{
    int last = 0;
    for (int id = 0; id < MAX_PLAYERS; id++)
        if (seat_outranks(&seats[last], &seats[id]))
            last = id;
    return seats[last].is_host ? NOBODY : last;
}

int seats_offer(const Seat seats[MAX_PLAYERS], Yielding yielding)
{
    int id = yielding.bot ? NOBODY : first_of_kind(seats, SEAT_FREE);
    if (id == NOBODY)
        id = first_of_kind(seats, SEAT_BOT);
    if (id == NOBODY)
        id = least_used(seats, yielding);
    return id == NOBODY && yielding.guest ? last_guest(seats) : id;
}
