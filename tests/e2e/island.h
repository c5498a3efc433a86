/* Network and mount namespaces with nothing but loopback, for tests of what would otherwise
 * multicast, ask a router or ask a name server. */
#pragma once

/* Loopback has this address too, so that a server on it does not count as this machine. */
#define ISLAND_ADDRESS "10.72.26.1"

/* Moves the whole test program there, for good. Where that can't be done, it skips the test. */
void island_require(void);
