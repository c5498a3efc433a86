#pragma once

#include <stddef.h>

#include "common/base/problem.h"

/* Reads the one word in a key file, however an editor ended or padded it. A problem never
 * quotes the key. */
bool key_file_read(const char *path, char *key, size_t key_size, Problem *problem);
