#include "server/net/router/lease_notes.h"

#include <stdio.h>
#include <string.h>
#include <unistd.h>
#include <uv.h>

#include "common/base/numbers.h"
#include "common/base/text.h"
#include "common/system/lock.h"

/* The name is lease_INSIDEADDRESS_INSIDEPORT_OUTSIDEPORT. */
static bool read_name(const char *name, Mapping *mapping)
{
    char host[INET_ADDRSTRLEN], inside[8], outside[8];
    int64_t inside_port, outside_port;
    *mapping = (Mapping){0};
    return sscanf(name, "lease_%15[0-9.]_%7[0-9]_%7s", host, inside, outside) == 3 &&
           parse_integer(inside, 1, UINT16_MAX, &inside_port) &&
           parse_integer(outside, 1, UINT16_MAX, &outside_port) &&
           uv_ip4_addr(host, (int)inside_port, &mapping->inside.v4) == 0 &&
           uv_ip4_addr("0.0.0.0", (int)outside_port, &mapping->outside.v4) == 0;
}

static bool hold(LeaseNote *note, const char *path, bool creates)
{
    TEXT_COPY(note->path, path);
    note->file = lock_try(path, creates);
    return note->file;
}

void lease_note_update(LeaseNote *note, const char *data_folder, const Mapping *mapping)
{
    char host[ENDPOINT_TEXT_SIZE];
    char path[PATH_MAX];
    endpoint_host(&mapping->inside, host);
    snprintf(path, sizeof path, "%s/lease_%s_%d_%d", data_folder, host,
             endpoint_port(&mapping->inside), endpoint_port(&mapping->outside));
    if (!mapping->is_permanent || strcmp(path, note->path) != 0)
        lease_note_close(note, false);
    if (mapping->is_permanent && !note->file)
        hold(note, path, true);
}

void lease_note_close(LeaseNote *note, bool lease_is_gone)
{
    if (!note->file)
        return;
    if (lease_is_gone)
        unlink(note->path);
    fclose(note->file);
    note->file = NULL;
}

/* Returns the next note's name, or NULL. */
static const char *next_note(uv_fs_t *listing, Mapping *mapping)
{
    for (uv_dirent_t entry; uv_fs_scandir_next(listing, &entry) == 0;)
        if (read_name(entry.name, mapping))
            return entry.name;
    return NULL;
}

bool lease_notes_exist(const char *data_folder)
{
    uv_fs_t listing;
    uv_fs_scandir(NULL, &listing, data_folder, 0, NULL);
    bool exist = next_note(&listing, &(Mapping){0});
    uv_fs_req_cleanup(&listing);
    return exist;
}

void lease_notes_take_back(const char *data_folder)
{
    uv_fs_t listing;
    uv_fs_scandir(NULL, &listing, data_folder, 0, NULL);
    Mapping mapping;
    for (const char *name; (name = next_note(&listing, &mapping));) {
        char path[PATH_MAX];
        snprintf(path, sizeof path, "%s/%s", data_folder, name);
        LeaseNote note = {0};
        if (hold(&note, path, false))
            lease_note_close(&note, upnp_take_back(&mapping));
    }
    uv_fs_req_cleanup(&listing);
}
