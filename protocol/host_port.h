/* HOST[:PORT], the part of an address that says where a server is. */
#pragma once

#include "common/base/problem.h"

#define LETTERS_AND_DIGITS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789"
#define NAME_LETTERS LETTERS_AND_DIGITS ".-_" /* of a host */

enum { HOST_SIZE = 255 + 1, ENDPOINT_SIZE = HOST_SIZE + 8 };

/* `host` gets no brackets. If the text names no port, `port` is left as it was. */
bool host_port_parse(const char *text, char host[HOST_SIZE], int *port, Problem *problem);
Phrase host_port_text(const char *host, int port);
