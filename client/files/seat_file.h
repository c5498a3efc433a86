/* A seat's token in the state folder, so that the seat outlives a client that dies. Each seat has a
 * file, which its client keeps locked while it runs. If none can be kept, the game goes on. */
#pragma once

#include <limits.h>
#include <stdbool.h>
#include <stdio.h>

#include "common/base/buffer.h"
#include "protocol/protocol.h"

enum { SEAT_FILE_PREFIX_SIZE = 26 + 1 };

/* What a seat's file holds. */
typedef struct {
    char name[NAME_SIZE];
    char token[SECRET_SIZE];
} SeatRecord;

/* Zeroed, it keeps nothing. */
typedef struct {
    SeatRecord record;

    /* The rest is private. */
    char prefix[SEAT_FILE_PREFIX_SIZE]; /* stands for the server and the room */
    FILE *file;
    char path[PATH_MAX];
} SeatFile;

/* Takes over a seat in that server's room that no running client has, if there is one. It prefers
 * one that was taken under `name`, and accepts no other unless `any_name`. */
void seat_file_claim(SeatFile *seat, const char *pin, const char *room, const char *name,
                     bool any_name);
/* Call it now and then, or the file goes stale. An empty token deletes the file. */
void seat_file_keep(SeatFile *seat, const char *token);
/* Leaves the file for a later run. */
void seat_file_release(SeatFile *seat);

/* False if the text is damaged or has no token. */
bool seat_record_read(const Buffer *text, SeatRecord *record);
