/* The power-ups. Whoever takes one, it helps the whole team. */
#pragma once

typedef enum {
    ITEM_FREEZE, /* stuns every Hunter */
    ITEM_SHIELD, /* makes everybody safe */
    ITEM_MEDIC,  /* revives all who are down, or else the next to fall */
    ITEM_BOOST,  /* makes everybody faster */
    ITEM_NONE,
} Item;

extern const char *const item_names[ITEM_NONE];
