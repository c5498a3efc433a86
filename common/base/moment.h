/* Time is kept in milliseconds, on any clock that never goes back. */
#pragma once

#include <stdint.h>

#define NEVER_MS INT64_MAX
