/* The key that players must know, and the certificate by which they know the server. */
#pragma once

#include <stddef.h>

#include "protocol/tls.h"

void random_fill(void *bytes, size_t length);

/* Each can be made for one run, or loaded from a file, which is made if it is missing. */
void key_generate(char key[SECRET_SIZE]);
bool key_load(const char *path, char key[SECRET_SIZE], Problem *problem);

TlsContext *certificate_generate(char pin[PIN_SIZE]);
TlsContext *certificate_load(const char *path, char pin[PIN_SIZE], Problem *problem);
