#include "common/grid/direction.h"

const char *const direction_names[] = {"up", "right", "down", "left", "none"};
