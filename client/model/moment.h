/* The client keeps time in milliseconds on any clock that never goes back. */
#pragma once

#include "common/util.h"

#define NEVER_MS INT64_MAX
