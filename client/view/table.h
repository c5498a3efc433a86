/* The reply to a query as plain text, for a terminal or a pipe. */
#pragma once

#include "protocol/server_message.h"

/* `reply` is a rooms, scores or status message. */
void table_write(const ServerMessage *reply, Buffer *out);
