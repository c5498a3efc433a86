#include "client/term/device/palette.h"

#include <curses.h>

#define GHOST_SHADE(id, of_256, of_8, ...) [INK_GHOST + (id)] = {of_256, COLOR_##of_8},
#define GHOST_SAFE_SHADE(id, of_256, of_8, safe, ...) [INK_GHOST + (id)] = (safe),

/* Shades from 16 up are the same in every theme. */
// clang-format off
static const struct {
    short of_256, of_8;
} shades[INK_COUNT] = {
    [INK_DARK] = {16, COLOR_BLACK},          [INK_TEXT] = {251, COLOR_WHITE},
    [INK_BRIGHT] = {231, COLOR_WHITE},       [INK_FAINT] = {245, COLOR_WHITE},
    [INK_SHADOW] = {239, COLOR_BLUE},        [INK_KEY] = {87, COLOR_CYAN},
    [INK_ALERT] = {203, COLOR_RED},          [INK_GOOD] = {83, COLOR_GREEN},
    [INK_DOT] = {223, COLOR_WHITE},          [INK_DOOR] = {218, COLOR_MAGENTA},
    [INK_HUNTED] = {21, COLOR_BLUE},         [INK_PUPIL] = {19, COLOR_BLUE},
    [INK_GATE] = {214, COLOR_YELLOW},        [INK_STALK] = {130, COLOR_YELLOW},
    [INK_PLAYER] = {226, COLOR_YELLOW},      [INK_PLAYER + 1] = {82, COLOR_GREEN},
    [INK_PLAYER + 2] = {135, COLOR_MAGENTA}, [INK_PLAYER + 3] = {255, COLOR_WHITE},
    [INK_WALL] = {33, COLOR_BLUE},           [INK_WALL + 1] = {93, COLOR_MAGENTA},
    [INK_WALL + 2] = {30, COLOR_CYAN},       [INK_WALL + 3] = {125, COLOR_BLUE},
    CHARACTERS(GHOST_SHADE)
};
// clang-format on

/* These stand in for colour-blind players. Each keeps its colour's name. */
static const short safe_shades[INK_COUNT] = {
    [INK_PLAYER] = 220,     [INK_PLAYER + 1] = 120,      [INK_PLAYER + 2] = 140,
    [INK_PLAYER + 3] = 231, [INK_HUNTED] = 20,           [INK_ALERT] = 208,
    [INK_GOOD] = 50,        CHARACTERS(GHOST_SAFE_SHADE)};

static bool uses_safe_shades;

enum { CUBE_START = 16, GREYS_START = 232, INDEXED_COLOURS = 256, DIRECT_COLOURS = 1 << 24 };

/* xterm's table has a cube of 6 levels each of red, green and blue, and then a ramp of greys. */
static int rgb_of_index(int index)
{
    static const int levels[] = {0x00, 0x5f, 0x87, 0xaf, 0xd7, 0xff};
    if (index >= GREYS_START)
        return 0x010101 * (8 + 10 * (index - GREYS_START));
    int cube = index - CUBE_START;
    return levels[cube / 36] << 16 | levels[cube / 6 % 6] << 8 | levels[cube % 6];
}

void palette_choose(bool colour_blind)
{
    uses_safe_shades = colour_blind;
}

int palette_index(int ink)
{
    return uses_safe_shades && safe_shades[ink] ? safe_shades[ink] : shades[ink].of_256;
}

bool palette_is_indexed(void)
{
    return COLORS == INDEXED_COLOURS;
}

int palette_rgb(int ink)
{
    return rgb_of_index(palette_index(ink));
}

static int shade_of(int ink)
{
    if (palette_is_indexed())
        return palette_index(ink);
    if (COLORS != DIRECT_COLOURS)
        return shades[ink].of_8;
    /* Direct types take the lowest numbers for the theme's own colours, so black and the pure
     * blues get a trace of green. */
    int rgb = palette_rgb(ink);
    return rgb < INDEXED_COLOURS ? rgb | 0x000100 : rgb;
}

void palette_start(void)
{
    start_color();
    assume_default_colors(shade_of(INK_TEXT), shade_of(INK_DARK));
}

int palette_pair(Style style)
{
    if (style.ink == INK_TEXT && style.paper == INK_DARK)
        return 0;
    return alloc_pair(shade_of(style.ink), shade_of(style.paper));
}

/* Many terminals show bold black as grey. */
bool palette_bold_would_fade(Style style)
{
    return shade_of(style.ink) == COLOR_BLACK;
}
