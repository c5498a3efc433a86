/* The key that players must know, and the certificate and the ssh host key by which they know the
 * server. */
#pragma once

#include <stddef.h>

#include "common/system/endpoint.h"
#include "common/system/path.h"
#include "protocol/tls.h"
#include "server/app/options.h"
#include "server/net/ssh/host_key.h"

/* Starts zeroed. */
typedef struct {
    char key[SECRET_SIZE];      /* empty if none is demanded */
    Path key_path;              /* empty unless the key is kept in a file */
    char host_key[SECRET_SIZE]; /* for a parent program alone, and for this run; or empty */
    TlsContext *tls;
    char pin[PIN_SIZE];
    HostKey ssh;        /* its fingerprint is empty if ssh is off */
    Problem why_no_ssh; /* empty unless ssh is off against the operator's wish */
} Secrets;

void random_fill(void *bytes, size_t length);

/* Reads them from their files, which it makes if they are missing. */
bool secrets_load(Secrets *secrets, const ServerOptions *options, const Endpoints *listening,
                  Problem *problem);
/* Puts a new key into the file. It waits for the disk, and any thread may call it. */
bool secrets_replace_key_file(const char *path, Problem *problem);
/* Call it even after a failed load. */
void secrets_free(Secrets *secrets);
