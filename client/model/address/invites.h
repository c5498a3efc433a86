/* The ways in which friends can reach a host, as its own server reports them, or a private room. */
#pragma once

#include "client/model/address/address.h"

/* In the order in which they are shown. */
typedef enum {
    INVITE_INTERNET,
    INVITE_LAN,
    INVITE_VPN,
    INVITE_LOCAL,
    INVITE_ROOM,
    INVITE_KINDS
} InviteKind;

enum { MAX_INVITES = 32, INTERFACE_SIZE = 32 };

typedef struct {
    InviteKind kind;
    Address address;
    char interface[INTERFACE_SIZE]; /* a VPN's */
} Invite;

/* Zeroed, it is ready. */
typedef struct {
    /* The caller sets these two. */
    char room[ROOM_SIZE];
    bool wants_internet;

    int count;
    Invite list[MAX_INVITES]; /* by kind, and the best of each kind first */
    Problem router;           /* why there is none for the internet; empty while it is asked */
    Problem no_ssh;           /* why ssh is off, unless that was asked for */
} Invites;

/* Takes a line `invite KIND ADDRESS [INTERFACE]`, `router SENTENCE`, `no-ssh SENTENCE` or
 * `networks changed`, and ignores any other. */
void invites_take_line(Invites *invites, const char *line);
/* Appends the shell command for one of the list. */
void invites_write_command(const Invites *invites, int index, Buffer *out);

/* Whom it is for: "Friends anywhere". */
Phrase invite_label(const Invite *invite);
