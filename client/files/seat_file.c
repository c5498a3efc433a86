#include "client/files/seat_file.h"

#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#include "common/base/digest.h"
#include "common/base/text.h"
#include "common/system/file.h"
#include "common/system/lock.h"
#include "protocol/json.h"

enum {
    /* A seat is held for a minute, but that minute only starts once its server is running. */
    STALE_SECONDS = 7 * 24 * 60 * 60,
    MAX_FILE_BYTES = 4096,
    PREFIX_SIZE = 26 + 1,
};

static void record_format(Json *json, void *value)
{
    SeatRecord *record = value;
    json_text(json, "name", record->name, NAME_SIZE);
    json_secret(json, "token", record->token, SECRET_SIZE);
    if (json_has(json, "quick_room", record->quick_room[0]))
        json_text(json, "quick_room", record->quick_room, ROOM_SIZE);
}

/* A file's name begins with this, which stands for the server and the room. */
static Phrase prefix_of(const SeatFile *seat, const char *room)
{
    Phrase place = phrase_format("%s/%s", seat->pin, room[0] ? room : DEFAULT_ROOM), prefix;
    digest_text(place.text, strlen(place.text), prefix.text, PREFIX_SIZE);
    return prefix;
}

bool seat_record_read(const Buffer *text, SeatRecord *record)
{
    *record = (SeatRecord){0};
    return json_read(text->bytes, text->length, record_format, record, &(Problem){0}) &&
           record->token[0];
}

/* Locks and reads a seat's file, and returns when it was last used. That is 0 if it is damaged, if
 * a running client has it, or if it is stale, in which case it is deleted. */
static time_t open_orphan(SeatFile *orphan)
{
    struct stat status;
    orphan->file = lock_try(orphan->path.text, false);
    if (!orphan->file || fstat(fileno(orphan->file), &status) != 0)
        return 0;
    if (time(NULL) - status.st_mtime >= STALE_SECONDS) {
        unlink(orphan->path.text);
        return 0;
    }
    Buffer text = {0};
    bool read = file_read_stream(orphan->file, MAX_FILE_BYTES, &text) == 0 &&
                seat_record_read(&text, &orphan->record);
    buffer_free(&text);
    return read ? status.st_mtime : 0;
}

/* Opens that file as `orphan`, and returns how well it suits, or 0 if it does not. A seat under the
 * same name beats any other, and then the one that was used last wins. */
static int64_t rate_orphan(const SeatFile *seat, const char *file_name, bool any_name,
                           SeatFile *orphan)
{
    if (file_name[0] == '.')
        return 0;
    orphan->path = user_path(USER_STATE, phrase_format("seats/%s", file_name).text);
    int64_t used_at = open_orphan(orphan);
    const char *room = seat->asked_room[0] ? seat->asked_room : orphan->record.quick_room;
    if (!used_at || strncmp(file_name, prefix_of(seat, room).text, PREFIX_SIZE - 1) != 0)
        return 0;
    if (strcmp(orphan->record.name, seat->record.name) == 0)
        return used_at + INT64_MAX / 2;
    return any_name ? used_at : 0;
}

void seat_file_claim(SeatFile *seat, const char *pin, const char *room, const char *name,
                     bool any_name)
{
    *seat = (SeatFile){0};
    TEXT_COPY(seat->record.name, name);
    TEXT_COPY(seat->pin, pin);
    TEXT_COPY(seat->asked_room, room);

    /* Without the lock, a client could pass over its own file while another was looking at it. */
    DIR *folder = lock_folder(user_path(USER_STATE, "seats").text);
    if (!folder)
        return;
    int64_t best = 0;
    for (const struct dirent *entry; (entry = readdir(folder));) {
        SeatFile orphan = {0};
        int64_t rating = rate_orphan(seat, entry->d_name, any_name, &orphan);
        seat_file_release(rating > best ? seat : &orphan);
        if (rating > best) {
            best = rating;
            seat->file = orphan.file;
            seat->path = orphan.path;
            TEXT_COPY(seat->record.token, orphan.record.token);
        }
    }
    closedir(folder);
}

static void create(SeatFile *seat, const char *room)
{
    TEXT_COPY(seat->record.quick_room, seat->asked_room[0] ? "" : room);
    Phrase name = phrase_format("seats/%s.XXXXXX", prefix_of(seat, room).text);
    seat->path = user_path(USER_STATE, name.text);
    seat->file = file_make_folders(seat->path.text) == 0 ? lock_new_file(seat->path.text) : NULL;
    if (!seat->file)
        return;
    Buffer text = {0};
    json_write(record_format, &seat->record, &text);
    fputs(text.bytes, seat->file);
    fflush(seat->file);
    buffer_free(&text);
}

void seat_file_keep(SeatFile *seat, const char *room, const char *token)
{
    if (seat->pin[0] && strcmp(token, seat->record.token) != 0) {
        if (seat->file)
            unlink(seat->path.text);
        seat_file_release(seat);
        TEXT_COPY(seat->record.token, token);
        if (token[0])
            create(seat, room);
    }
    if (seat->file)
        futimens(fileno(seat->file), NULL);
}

void seat_file_release(SeatFile *seat)
{
    if (seat->file)
        fclose(seat->file);
    seat->file = NULL;
}
