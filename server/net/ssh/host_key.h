/* The key by which ssh knows this server. Every guest's process holds it, so it has nothing to do
 * with the certificate's. */
#pragma once

#include "common/base/problem.h"
#include "common/system/handover.h"
#include "common/system/subprocess.h"
#include "protocol/protocol.h"

typedef struct {
    char text[HOST_KEY_SIZE]; /* as in its file */
    char fingerprint[FINGERPRINT_SIZE];
} HostKey;

/* Reads the file, which it makes if it is missing. The guests' program does the work, confined as
 * for a guest, so this fails wherever guests can't be served safely. */
bool host_key_load(HostKey *key, const char *path, Problem *problem);

/* How to run that program, with its end of the control socket. */
SubprocessSpec guest_program(int control);
