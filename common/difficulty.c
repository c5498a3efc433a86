#include "common/difficulty.h"

const char *const difficulty_names[] = {"easy", "normal", "hard"};
