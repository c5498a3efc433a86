/* Colour blindness is simulated by the matrices of Machado, Oliveira and Fernandes (2009) at full
 * severity, and a difference is the distance in CIELAB, where 2.3 can just be seen. */
#include <math.h>

#include "client/term/device/palette.h"
#include "common/base/array.h"
#include "protocol/protocol.h"
#include "tests/support/check.h"

typedef struct {
    double parts[3];
} Triple;

static const Triple visions[][3] = {
    {{{1, 0, 0}}, {{0, 1, 0}}, {{0, 0, 1}}},
    /* protanopia, deuteranopia, tritanopia */
    {{{0.152286, 1.052583, -0.204868}},
     {{0.114503, 0.786281, 0.099216}},
     {{-0.003882, -0.048116, 1.051998}}},
    {{{0.367322, 0.860646, -0.227968}},
     {{0.280085, 0.672501, 0.047413}},
     {{-0.011820, 0.042940, 0.968881}}},
    {{{1.255528, -0.076749, -0.178779}},
     {{-0.078411, 0.930809, 0.147602}},
     {{0.004733, 0.691367, 0.303900}}},
};

/* From linear sRGB to XYZ, as parts of white. */
static const Triple to_xyz[3] = {
    {{0.4339, 0.3762, 0.1899}}, {{0.2126, 0.7152, 0.0722}}, {{0.0177, 0.1095, 0.8728}}};

static Triple times(const Triple rows[3], Triple colour)
{
    Triple product = {0};
    for (int row = 0; row < 3; row++) {
        for (int i = 0; i < 3; i++)
            product.parts[row] += rows[row].parts[i] * colour.parts[i];
        product.parts[row] = fmin(fmax(product.parts[row], 0), 1);
    }
    return product;
}

static Triple lab_of(int ink, const Triple vision[3])
{
    Triple linear;
    for (int i = 0; i < 3; i++) {
        double value = (palette_rgb(ink) >> (16 - 8 * i) & 0xff) / 255.0;
        linear.parts[i] = value <= 0.04045 ? value / 12.92 : pow((value + 0.055) / 1.055, 2.4);
    }
    Triple xyz = times(to_xyz, times(vision, linear));
    double f[3];
    for (int i = 0; i < 3; i++)
        f[i] = xyz.parts[i] > 0.008856 ? cbrt(xyz.parts[i]) : 7.787 * xyz.parts[i] + 16.0 / 116;
    return (Triple){{116 * f[1] - 16, 500 * (f[0] - f[1]), 200 * (f[1] - f[2])}};
}

/* For any eye, between one ink of each range. */
static int least_difference(int first, int count, int other_first, int other_count)
{
    double least = 1000;
    for (int vision = 0; vision < COUNT_OF(visions); vision++) {
        for (int ink = first; ink < first + count; ink++) {
            for (int other = other_first; other < other_first + other_count; other++) {
                const Triple a = lab_of(ink, visions[vision]), b = lab_of(other, visions[vision]);
                double difference = hypot(hypot(a.parts[0] - b.parts[0], a.parts[1] - b.parts[1]),
                                          a.parts[2] - b.parts[2]);
                least = ink == other ? least : fmin(least, difference);
            }
        }
    }
    return (int)least;
}

TEST(every_eye_tells_the_colour_blind_shades_apart)
{
    palette_choose(true);
    assert_in_range(least_difference(INK_PLAYER, MAX_PLAYERS, INK_PLAYER, MAX_PLAYERS), 28, 999);
    assert_in_range(least_difference(INK_HUNTED, 1, INK_GHOST, CHARACTER_COUNT), 28, 999);
    assert_in_range(least_difference(INK_BRIGHT, 1, INK_GHOST, CHARACTER_COUNT), 25, 999);
    assert_in_range(least_difference(INK_GHOST, CHARACTER_COUNT, INK_GHOST, CHARACTER_COUNT), 19,
                    999);
    assert_in_range(least_difference(INK_GHOST, CHARACTER_COUNT, INK_PLAYER, MAX_PLAYERS), 11, 999);
    assert_in_range(least_difference(INK_ALERT, 1, INK_GOOD, 1), 50, 999);
    assert_in_range(least_difference(INK_DARK, 1, INK_PLAYER, INK_COUNT - INK_PLAYER), 30, 999);
    assert_in_range(least_difference(INK_DARK, 1, INK_HUNTED, 1), 30, 999);
}

TEST(the_simulation_finds_the_arcade_shades_alike)
{
    palette_choose(false);
    assert_in_range(least_difference(INK_PLAYER, MAX_PLAYERS, INK_PLAYER, MAX_PLAYERS), 0, 15);
}
