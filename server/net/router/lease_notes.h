/* Some routers grant only leases without an end, which outlive a server that is killed. So each has
 * a note in the data folder, an empty file that its server keeps locked. Each call blocks. */
#pragma once

#include <limits.h>
#include <stdio.h>

#include "server/net/router/mapping.h"

/* Starts zeroed. */
typedef struct {
    char path[PATH_MAX];
    FILE *file; /* NULL while there is no note */
} LeaseNote;

/* Makes the note agree with the mapping. An earlier mapping's note stays for later. */
void lease_note_update(LeaseNote *note, const char *data_folder, const Mapping *mapping);
void lease_note_close(LeaseNote *note, bool lease_is_gone);

bool lease_notes_exist(const char *data_folder);
/* Has the router end the leases whose notes no server holds. */
void lease_notes_take_back(const char *data_folder);
