/* What a server prints about how to join it: for a parent program, or for a person. */
#pragma once

#include "server/app/secrets.h"
#include "server/net/endpoint.h"

typedef enum {
    INVITES_FOR_PARENT, /* invite KIND ADDRESS [INTERFACE] */
    INVITES_FOR_PERSON, /* a command for a shell */
} InviteStyle;

/* One line for each network that friends may be on, the likeliest first. There is at least one. */
void invites_print(InviteStyle style, const Secrets *secrets, const Endpoints *listening);
/* The line for friends outside, at the address that a router forwards. */
void invites_print_outside(InviteStyle style, const Secrets *secrets, const Endpoint *outside);
