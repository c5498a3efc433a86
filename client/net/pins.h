/* Checks a server's pin, the digest of its certificate, as ssh checks a host key. Known pins are
 * kept in the state folder. Each has its own file, so that two clients can't overwrite each
 * other's. */
#pragma once

#include <uv.h>

#include "client/model/address/address.h"

/* `refusal` is NULL for the right server. */
typedef void PinVerdict(void *owner, const char *refusal);

/* `seen` is the pin of the certificate that the server showed. It must match the pin in the
 * address. If the address has none and the client `remembers`, it must match the one on file for
 * that host and port, if any. A client that `remembers` then stores it. `verdict` is always called:
 * at once, or from the loop if it depends on the disk. */
void pins_check(uv_loop_t *loop, const Address *address, const char *seen, bool remembers,
                PinVerdict *verdict, void *owner);
