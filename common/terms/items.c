#include "common/terms/items.h"

const char *const item_names[] = {"freeze", "shield", "medic", "boost"};
