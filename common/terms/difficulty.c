#include "common/terms/difficulty.h"

const char *const difficulty_names[] = {"easy", "normal", "hard"};
