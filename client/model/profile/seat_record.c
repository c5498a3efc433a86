#include "client/model/profile/seat_record.h"

#include "protocol/json.h"

static void record_format(Json *json, void *value)
{
    SeatRecord *record = value;
    json_text(json, "name", record->name, NAME_SIZE);
    json_secret(json, "token", record->token, SECRET_SIZE);
}

bool seat_record_read(const Buffer *text, SeatRecord *record)
{
    *record = (SeatRecord){0};
    return json_read(text->bytes, text->length, record_format, record, &(Problem){0}) &&
           record->token[0];
}

void seat_record_write(SeatRecord record, Buffer *out)
{
    json_write(record_format, &record, out);
}
