/* The colours of the game, and the styles of text that are made of them. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "common/terms/characters.h"

/* The fifth ghost only joins large teams on later levels. */
enum { FIRST_GHOSTS = 4, WALL_THEMES = 4 };

/* Colours by their meaning; the terminal chooses the shades. */
enum {
    INK_DARK, /* the background */
    INK_TEXT,
    INK_BRIGHT,
    INK_FAINT,
    INK_SHADOW,
    INK_KEY,
    INK_ALERT,
    INK_GOOD,
    INK_DOT,
    INK_DOOR,
    INK_HUNTED,
    INK_PUPIL,
    INK_GATE,
    INK_STALK,
    INK_PLAYER, /* one for each seat; the first is also the game's own accent */
    INK_GHOST = INK_PLAYER + 4,
    INK_WALL = INK_GHOST + CHARACTER_COUNT,
    INK_COUNT = INK_WALL + WALL_THEMES,
};

/* Without colour, any paper but INK_DARK shows as reverse video. */
typedef struct {
    uint8_t ink, paper;
    bool bold;
} Style;

static inline Style style_plain(int ink)
{
    return (Style){(uint8_t)ink, INK_DARK, false};
}

static inline Style style_bold(int ink)
{
    return (Style){(uint8_t)ink, INK_DARK, true};
}

static inline Style style_on(int ink, int paper)
{
    return (Style){(uint8_t)ink, (uint8_t)paper, false};
}
