#include "common/terms/characters.h"

#define CHARACTER(id, of_256, of_8, safe, name, role, letters, aim, lead_tiles, drift,             \
                  other_drift)                                                                     \
    {name, role, letters, aim, lead_tiles, {DIR_##drift, DIR_##other_drift}},

const Character characters[] = {CHARACTERS(CHARACTER)};
