/* What a client sends, and at what pace. For client.c only. */
#pragma once

#include "client/model/sync/client.h"

/* The wait for an answer starts when we dial, greet or ping, and not at the server's last line.
 * Otherwise a client that had been suspended would blame the server for the silence. */
enum { ANSWER_LIMIT_MS = 8000 };

void outbox_add(Client *client, ClientMessage message);
/* The client has just been seated. */
void outbox_restart(Client *client, int64_t now_ms);
/* Adds the turn, ack, ping or overlay request that is due, and returns when one next is. */
int64_t outbox_add_due(Client *client, int64_t now_ms);
