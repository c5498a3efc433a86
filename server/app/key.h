/* The key that a server demands of its clients. */
#pragma once

#include <stddef.h>

#include "common/base/problem.h"
#include "protocol/protocol.h"

/* From the system's random source. */
void random_fill(void *bytes, size_t length);

void key_generate(char key[SECRET_SIZE]);

/* Makes the file first, for its owner only, if there is none. */
bool key_load(const char *path, char key[SECRET_SIZE], Problem *problem);
