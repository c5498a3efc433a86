#include "client/app/core/seat_keeper.h"

#include <stdlib.h>
#include <string.h>

#include "client/files/disk_queue.h"
#include "client/files/seat_file.h"
#include "common/base/alloc.h"
#include "common/base/text.h"

enum { FRESHEN_GAP_MS = 60 * 60 * 1000 };

struct SeatKeeper {
    uv_loop_t *loop;
    enum { SEAT_SOUGHT, SEAT_FOUND, SEAT_FOLLOWED } stage;
    char token[SECRET_SIZE]; /* as the file will have it */
    int64_t fresh_until_ms;
    SeatFile file; /* only jobs touch it */
};

typedef struct {
    SeatKeeper *keeper;
    char pin[PIN_SIZE], room[ROOM_SIZE], name[NAME_SIZE];
    bool any_name;
    char token[SECRET_SIZE];
} SeatJob;

static void claim(void *self)
{
    SeatJob *job = self;
    seat_file_claim(&job->keeper->file, job->pin, job->room, job->name, job->any_name);
    TEXT_COPY(job->token, job->keeper->file.record.token);
}

static void on_claimed(void *self)
{
    const SeatJob *job = self;
    TEXT_COPY(job->keeper->token, job->token);
    job->keeper->stage = SEAT_FOUND;
}

SeatKeeper *seat_keeper_start(uv_loop_t *loop, const char *pin, const char *room, const char *name,
                              bool any_name)
{
    SeatJob job = {.keeper = alloc_zeroed(1, sizeof(SeatKeeper)), .any_name = any_name};
    job.keeper->loop = loop;
    TEXT_COPY(job.pin, pin);
    TEXT_COPY(job.room, room);
    TEXT_COPY(job.name, name);
    disk_queue_add(loop, claim, on_claimed, &job, sizeof job);
    return job.keeper;
}

static void keep(void *self)
{
    SeatJob *job = self;
    seat_file_keep(&job->keeper->file, job->token);
}

bool seat_keeper_follow(SeatKeeper *keeper, Client *client, int64_t now_ms)
{
    if (!keeper || keeper->stage == SEAT_SOUGHT)
        return !keeper;
    if (keeper->stage == SEAT_FOUND && !client->token[0])
        TEXT_COPY(client->token, keeper->token);
    keeper->stage = SEAT_FOLLOWED;
    const char *token = client_only_watches(client) ? "" : client->token;
    if (strcmp(token, keeper->token) != 0 || now_ms >= keeper->fresh_until_ms) {
        SeatJob job = {.keeper = keeper};
        TEXT_COPY(job.token, token);
        TEXT_COPY(keeper->token, token);
        keeper->fresh_until_ms = now_ms + FRESHEN_GAP_MS;
        disk_queue_add(keeper->loop, keep, NULL, &job, sizeof job);
    }
    return true;
}

static void release(void *self)
{
    const SeatJob *job = self;
    seat_file_release(&job->keeper->file);
}

static void on_released(void *self)
{
    const SeatJob *job = self;
    free(job->keeper);
}

void seat_keeper_end(SeatKeeper *keeper)
{
    if (keeper)
        disk_queue_add(keeper->loop, release, on_released, &(SeatJob){.keeper = keeper},
                       sizeof(SeatJob));
}
