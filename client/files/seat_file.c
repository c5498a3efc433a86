#include "client/files/seat_file.h"

#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#include "client/files/state_folder.h"
#include "common/base/digest.h"
#include "common/base/text.h"
#include "common/system/file.h"
#include "common/system/lock.h"
#include "common/system/user_path.h"
#include "protocol/json.h"

enum {
    /* A seat is held for a minute, but that minute only starts once its server is running. */
    STALE_SECONDS = 7 * 24 * 60 * 60,
    MAX_FILE_BYTES = 4096,
    PREFIX_SIZE = 26 + 1,
};

/* A seat that no running client has. */
typedef struct {
    FILE *file; /* locked */
    char path[PATH_MAX];
    SeatRecord record;
    bool has_name;
    time_t used_at;
} Orphan;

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

/* NULL if a running client has it. A stale file is deleted on the way. */
static FILE *lock_file(const char *path, time_t *used_at)
{
    FILE *file = lock_try(path, false);
    struct stat status;
    if (file && fstat(fileno(file), &status) == 0) {
        *used_at = status.st_mtime;
        if (time(NULL) - status.st_mtime < STALE_SECONDS)
            return file;
        unlink(path);
    }
    if (file)
        fclose(file);
    return NULL;
}

static bool read_record(FILE *file, SeatRecord *record)
{
    Buffer text = {0};
    bool read =
        file_read_stream(file, MAX_FILE_BYTES, &text) == 0 && seat_record_read(&text, record);
    buffer_free(&text);
    return read;
}

static bool is_better(const Orphan *orphan, const Orphan *best)
{
    if (!best->file || orphan->has_name != best->has_name)
        return !best->file || orphan->has_name;
    return orphan->used_at > best->used_at;
}

static void consider(const SeatFile *seat, const char *file_name, bool any_name, Orphan *best)
{
    Phrase name = phrase_format("seats/%s", file_name);
    Orphan orphan = {0};
    if (file_name[0] == '.' || user_path(USER_STATE, name.text, orphan.path) != 0)
        return;
    orphan.file = lock_file(orphan.path, &orphan.used_at);
    const char *room = seat->asked_room[0] ? seat->asked_room : orphan.record.quick_room;
    bool fits = orphan.file && read_record(orphan.file, &orphan.record) &&
                strncmp(file_name, prefix_of(seat, room).text, PREFIX_SIZE - 1) == 0;
    orphan.has_name = strcmp(orphan.record.name, seat->record.name) == 0;
    FILE *loser = orphan.file;
    if (fits && (orphan.has_name || any_name) && is_better(&orphan, best)) {
        loser = best->file;
        *best = orphan;
    }
    if (loser)
        fclose(loser);
}

void seat_file_claim(SeatFile *seat, const char *pin, const char *room, const char *name,
                     bool any_name)
{
    *seat = (SeatFile){0};
    TEXT_COPY(seat->record.name, name);
    TEXT_COPY(seat->pin, pin);
    TEXT_COPY(seat->asked_room, room);

    char path[PATH_MAX];
    /* Without the lock, a client could pass over its own file while another was looking at it. */
    DIR *folder = user_path(USER_STATE, "seats", path) == 0 ? lock_folder(path) : NULL;
    if (!folder)
        return;
    Orphan best = {0};
    for (const struct dirent *entry; (entry = readdir(folder));)
        consider(seat, entry->d_name, any_name, &best);
    closedir(folder);
    seat->file = best.file;
    memcpy(seat->path, best.path, sizeof seat->path);
    memcpy(seat->record.token, best.record.token, SECRET_SIZE);
}

static void create(SeatFile *seat, const char *room)
{
    TEXT_COPY(seat->record.quick_room, seat->asked_room[0] ? "" : room);
    Phrase name = phrase_format("seats/%s.XXXXXX", prefix_of(seat, room).text);
    seat->file = state_prepare(name.text, seat->path) == 0 ? lock_new_file(seat->path) : NULL;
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
            unlink(seat->path);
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
