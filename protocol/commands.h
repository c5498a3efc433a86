/* The commands that an invite gives a friend to paste into a shell. */
#pragma once

#include "common/base/buffer.h"
#include "protocol/host_port.h"

#define INVITE_COMMAND "pacmates join "
#define FINGERPRINT_NOTE "ssh will ask about the key "
#define PLAIN_IN_A_SHELL LETTERS_AND_DIGITS "@.:/-_+="

void command_write_join(const char *address, Buffer *out);
/* `key` is empty for a server that demands none. */
void command_write_ssh(const char *key, const char *host, int port, Buffer *out);
