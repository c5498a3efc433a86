/* How well the bots play. */
#pragma once

enum { BOT_REACTION_TICKS = 8 }; /* They see the ghosts 267 ms late. */

/* Rooms use only the last. The benchmark uses the others to measure what teamwork is worth. */
typedef enum {
    BOTS_IGNORE,   /* each plays as well as it can as if it were alone */
    BOTS_SHARE,    /* they also share out the dots, and revive */
    BOTS_COOPERATE /* they also hold plates, and make links, pincers and relays */
} BotManners;
