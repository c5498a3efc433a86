/* What a client keeps of its seat, to take it back in a later run. */
#pragma once

#include <stdbool.h>

#include "common/base/buffer.h"
#include "protocol/protocol.h"

typedef struct {
    char name[NAME_SIZE];
    char token[SECRET_SIZE];
} SeatRecord;

/* False if it is damaged or has no token. */
bool seat_record_read(const Buffer *text, SeatRecord *record);
void seat_record_write(SeatRecord record, Buffer *out);
