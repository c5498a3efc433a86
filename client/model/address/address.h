/* [KEY@]HOST[:PORT][+PIN][/ROOM], with an IPv6 host in brackets. */
#pragma once

#include "common/base/buffer.h"
#include "common/base/problem.h"
#include "protocol/commands.h"
#include "protocol/protocol.h"

typedef struct {
    char key[SECRET_SIZE]; /* may be empty, like the pin and the room */
    char host[HOST_SIZE];  /* printable ASCII, without brackets */
    int port;
    char room[ROOM_SIZE];
    char pin[PIN_SIZE];
    /* Empty, unless `room` is only a guess at the name that starts this text: see address_finder.h.
     */
    char room_text[ROOM_SIZE];
} Address;

/* The key ends at the first '@', so that it may hold slashes. No problem quotes the key. */
bool address_parse(const char *text, Address *address, Problem *problem);
/* Appends the shell command that joins it. */
void address_write_invite(const Address *address, Buffer *out);
/* Appends what address_parse reads. */
void address_write(const Address *address, Buffer *out);
/* HOST:PORT */
Phrase address_endpoint(const Address *address);

/* Whether its key is a private room's, which leads to that room and to no other. */
bool address_is_private(const Address *address);
/* Its room, or the default one. */
const char *address_room(const Address *address);
/* Whether host and port agree. */
bool address_is_same_server(const Address *a, const Address *b);
/* Whether the room agrees too. A private room stays the same when its key changes. */
bool address_is_same_place(const Address *a, const Address *b);

/* These check what a person gave, and copy it in NFC. */
bool address_accept_room(const char *text, char room[ROOM_SIZE], Problem *problem);
bool address_accept_name(const char *text, char name[NAME_SIZE], Problem *problem);
