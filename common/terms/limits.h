/* The sizes, the pace and the points that the game, the protocol and the client agree on. */
#pragma once

enum {
    TICKS_PER_SECOND = 30,
    DOT_POINTS = 10,
    MAX_PLAYERS = 4,
    NOBODY = -1, /* in place of a player's id */
    MAX_GHOSTS = 64,
    MAX_PLAY_SIDE_TILES = 250,    /* the tile count must fit a 16-bit distance */
    MAX_BROUGHT_SIDE_TILES = 128, /* of a maze that a leader brings to a server */
    MAX_BROUGHT_GHOSTS = 16,
};
