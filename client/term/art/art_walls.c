/* A wall is a spine through the centres of its tiles, with its corners rounded, grown a little and
 * outlined. That leaves corridors nearly two tiles wide, for actors that are larger than a tile. */
#include "client/term/art/shapes.h"

enum { INSIDE_SHADE = 205 };

static Direction clockwise(Direction side)
{
    return (Direction)((side + 1) % DIRECTION_COUNT);
}

/* How far `at` lies towards that side. */
static double towards(Spot at, Direction side)
{
    return at.x * direction_dx(side) + at.y * direction_dy(side);
}

static double distance_to_spine(SpriteKey wall, Spot at)
{
    int sides = __builtin_popcount(wall.state % (1 << DIRECTION_COUNT));
    double nearest = distance_to(at, 0, 0);
    for (Direction side = DIR_UP; side < DIR_NONE; side++) {
        if (!sprite_key_wall_joins(wall, side))
            continue;
        Spot turned = {towards(at, side), towards(at, clockwise(side))};
        if (turned.x > 0)
            nearest = fmin(nearest, fabs(turned.y));
        if (!sprite_key_wall_joins(wall, clockwise(side)))
            continue;
        bool fills = sprite_key_wall_fills(wall, side);
        double beyond_bend = distance_to(turned, 0.5, 0.5) - 0.5;
        if (sides == 2)
            return fills ? fmax(beyond_bend, 0) : fabs(beyond_bend);
        if (turned.x >= 0 && turned.y >= 0)
            return fills ? 0 : fmax(-beyond_bend, 0);
    }
    return nearest;
}

Paint art_wall(SpriteKey sprite, Spot at)
{
    /* Straight edges fall between two pixels, where they are sharp. */
    double pitch = sprite.pitch;
    double edge = (floor(0.68 * pitch + 0.5) - pitch / 2) / pitch;
    double line = fmax(floor(0.1 * pitch + 0.5), 1) / pitch;
    double distance = distance_to_spine(sprite, at);
    if (distance >= edge)
        return glow(sprite.ink, 90, distance - edge, 0.5 - edge);
    return (Paint){sprite.ink, OPAQUE, distance >= edge - line ? 0 : INSIDE_SHADE};
}
