/* Checks a server's pin, the digest of its certificate, as ssh checks a host key. Known pins are
 * kept in the state folder. Each has its own file, so that two clients can't overwrite each
 * other's. */
#pragma once

#include "client/model/address/address.h"

/* `seen` is the pin of the certificate that the server showed. Unless the address has a pin, which
 * the caller has compared, it must match the one on file for that host and port, if any. It is then
 * stored. This waits for the disk. */
bool pins_check(const Address *address, const char *seen, Problem *problem);
