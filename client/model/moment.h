/* The client keeps time in milliseconds on any clock that never goes back. */
#pragma once

#define NEVER_MS INT64_MAX
