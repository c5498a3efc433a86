#include "client/term/device/palette.h"

/* The eight colours of ECMA-48. */
enum { BLACK, RED, GREEN, YELLOW, BLUE, MAGENTA, CYAN, WHITE };

#define GHOST_SHADE(id, of_256, of_8, ...) [INK_GHOST + (id)] = {of_256, of_8},
#define GHOST_SAFE_SHADE(id, of_256, of_8, safe, ...) [INK_GHOST + (id)] = (safe),

/* Shades from 16 up are the same in every theme. */
// clang-format off
static const struct {
    short of_256, of_8;
} shades[INK_COUNT] = {
    [INK_DARK] = {16, BLACK},          [INK_TEXT] = {251, WHITE},
    [INK_BRIGHT] = {231, WHITE},       [INK_FAINT] = {245, WHITE},
    [INK_SHADOW] = {239, BLUE},        [INK_KEY] = {87, CYAN},
    [INK_ALERT] = {203, RED},          [INK_GOOD] = {83, GREEN},
    [INK_DOT] = {223, WHITE},          [INK_DOOR] = {218, MAGENTA},
    [INK_HUNTED] = {21, BLUE},         [INK_PUPIL] = {19, BLUE},
    [INK_GATE] = {214, YELLOW},        [INK_STALK] = {130, YELLOW},
    [INK_PLAYER] = {226, YELLOW},      [INK_PLAYER + 1] = {82, GREEN},
    [INK_PLAYER + 2] = {135, MAGENTA}, [INK_PLAYER + 3] = {255, WHITE},
    [INK_WALL] = {33, BLUE},           [INK_WALL + 1] = {93, MAGENTA},
    [INK_WALL + 2] = {30, CYAN},       [INK_WALL + 3] = {125, BLUE},
    CHARACTERS(GHOST_SHADE)
};
// clang-format on

/* These stand in for colour-blind players. Each keeps its colour's name. */
static const short safe_shades[INK_COUNT] = {
    [INK_PLAYER] = 220,     [INK_PLAYER + 1] = 120,      [INK_PLAYER + 2] = 140,
    [INK_PLAYER + 3] = 231, [INK_HUNTED] = 20,           [INK_ALERT] = 208,
    [INK_GOOD] = 50,        CHARACTERS(GHOST_SAFE_SHADE)};

static bool uses_safe_shades;

enum { CUBE_START = 16, GREYS_START = 232 };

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

int palette_number(int ink, bool of_256)
{
    if (!of_256)
        return shades[ink].of_8;
    return uses_safe_shades && safe_shades[ink] ? safe_shades[ink] : shades[ink].of_256;
}

int palette_rgb(int ink)
{
    return rgb_of_index(palette_number(ink, true));
}
