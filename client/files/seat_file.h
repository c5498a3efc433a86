/* A seat's token in the state folder, so that the seat outlives a client that dies. Each seat has a
 * file, which its client keeps locked while it runs. If none can be kept, the game goes on. */
#pragma once

#include <stdbool.h>
#include <stdio.h>

#include "common/base/buffer.h"
#include "common/system/path.h"
#include "protocol/protocol.h"

/* What a seat's file holds. */
typedef struct {
    char name[NAME_SIZE];
    char token[SECRET_SIZE];
    char quick_room[ROOM_SIZE]; /* where quick play gave the seat, or empty */
} SeatRecord;

/* Zeroed, it keeps nothing. */
typedef struct {
    SeatRecord record;

    /* The rest is private. */
    char pin[PIN_SIZE];
    char asked_room[ROOM_SIZE];
    FILE *file;
    Path path;
} SeatFile;

/* Takes over a seat in that server's room that no running client has, if there is one. It prefers
 * one that was taken under `name`, and accepts no other unless `any_name`. An empty `room`
 * stands for the default one and for any that quick play gave. */
void seat_file_claim(SeatFile *seat, const char *pin, const char *room, const char *name,
                     bool any_name);
/* Call it now and then, or the file goes stale. An empty token deletes the file. */
void seat_file_keep(SeatFile *seat, const char *room, const char *token);
/* Leaves the file for a later run. */
void seat_file_release(SeatFile *seat);

/* False if the text is damaged or has no token. */
bool seat_record_read(const Buffer *text, SeatRecord *record);
