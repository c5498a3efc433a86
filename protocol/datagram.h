/* One encrypted datagram, as DATAGRAMS.md lays it out. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "common/base/lines.h"

enum {
    DATAGRAM_OVERHEAD_BYTES = 49,
    DATAGRAM_LOAD_BYTES = 1024, /* at most, so that no network needs to split a datagram */
    MAX_DATAGRAM_BYTES = DATAGRAM_OVERHEAD_BYTES + DATAGRAM_LOAD_BYTES,
    DATAGRAM_KEY_BYTES = 32,
};

/* One side's secrets. Each direction has its own key, so a reflected datagram does not open. */
typedef struct {
    uint64_t id; /* names the connection, whatever address a datagram comes from */
    unsigned char sending[DATAGRAM_KEY_BYTES], receiving[DATAGRAM_KEY_BYTES];
} DatagramKeys;

typedef enum {
    DATAGRAM_ASKS = 1,    /* from a client: answer this */
    DATAGRAM_FETCHES = 2, /* from a client: repeat what I lack, and what you send next */
    DATAGRAM_SAW_LOSS = 4,
    DATAGRAM_ANSWERS = 8, /* from the server: `challenge` is instead the question's number */
} DatagramFlag;

/* Places in a stream are counted in bytes, and wrap round. */
typedef struct {
    uint64_t number; /* from 1. It is the nonce, so a key must never seal two with the same */
    unsigned flags;
    uint64_t challenge; /* which proves an address when it is sent back from there; or 0 */
    uint32_t ack;       /* how much of the other's stream the sender has */
    uint32_t offset;    /* where `load` begins in the sender's own */
    Line load;
} Datagram;

/* Returns the length, or 0 if OpenSSL lacks the cipher. */
size_t datagram_seal(const DatagramKeys *keys, const Datagram *datagram,
                     char out[MAX_DATAGRAM_BYTES]);
/* Reads the id, which is not encrypted. False if no datagram has that length. */
bool datagram_read_id(const char *bytes, size_t length, uint64_t *id);
/* False unless the other side sealed it. It decrypts in place, and `load` points into `bytes`. */
bool datagram_open(const DatagramKeys *keys, char *bytes, size_t length, Datagram *datagram);
