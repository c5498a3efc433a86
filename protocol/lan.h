/* Finding games on a local network: a search by multicast, and each server's answer to it. */
#pragma once

#include "protocol/reports.h"

#define LAN_GROUP "239.255.72.26"

enum {
    LAN_PORT = 7226,
    /* A search is padded to this and no answer is longer, so a forged one amplifies nothing. */
    LAN_DATAGRAM_BYTES = 1200,
};

typedef struct {
    int port;
    char pin[PIN_SIZE];
    bool needs_knock; /* the server demands a key */
    RoomList rooms;   /* of each, only the name, leader, phase, players and level are sent */
} LanAnswer;

/* Each writer replaces what `out` held. Each reader needs a NUL at `length`. */
void lan_write_search(Buffer *out);
bool lan_read_search(const char *datagram, size_t length);

/* Leaves out the last rooms if they don't all fit. */
void lan_write_answer(LanAnswer answer, Buffer *out);
/* The caller frees `answer->rooms.rooms`, fault or not. */
bool lan_read_answer(const char *datagram, size_t length, LanAnswer *answer);
