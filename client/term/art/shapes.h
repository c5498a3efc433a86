/* What the art is drawn with. */
#pragma once

#include <math.h>

#include "client/term/art/art.h"

#define HALF_TURN 3.14159265358979
#define NO_PAINT ((Paint){0})

static inline Paint paint(int ink)
{
    return (Paint){(uint8_t)ink, OPAQUE, 0};
}

/* Light that fades from `opacity` to nothing as `distance` grows to `reach`. */
static inline Paint glow(int ink, int opacity, double distance, double reach)
{
    double left = 1 - distance / reach;
    return left > 0 ? (Paint){(uint8_t)ink, (uint8_t)(opacity * left * left), 0} : NO_PAINT;
}

static inline double distance_to(Spot at, double x, double y)
{
    return sqrt((at.x - x) * (at.x - x) + (at.y - y) * (at.y - y));
}

static inline bool in_disc(Spot at, double x, double y, double radius)
{
    return (at.x - x) * (at.x - x) + (at.y - y) * (at.y - y) < radius * radius;
}

static inline bool in_oval(Spot at, double x, double y, double across, double down)
{
    return in_disc((Spot){(at.x - x) / across, (at.y - y) / down}, 0, 0, 1);
}

/* A line with round ends. */
static inline bool on_line(Spot at, Spot from, Spot to, double width)
{
    Spot way = {to.x - from.x, to.y - from.y};
    double part =
        ((at.x - from.x) * way.x + (at.y - from.y) * way.y) / (way.x * way.x + way.y * way.y);
    part = part < 0 ? 0 : part > 1 ? 1 : part;
    return in_disc(at, from.x + part * way.x, from.y + part * way.y, width / 2);
}

static inline bool on_path(Spot at, const Spot *points, int count, double width)
{
    for (int i = 1; i < count; i++)
        if (on_line(at, points[i - 1], points[i], width))
            return true;
    return false;
}

static inline bool on_cross(Spot at, double x, double y, double reach, double width)
{
    return on_line((Spot){fabs(at.x - x), fabs(at.y - y)}, (Spot){0, 0}, (Spot){reach, reach},
                   width);
}

/* Runs from 0 up to 1 and back, once for each 1 that `x` grows. */
static inline double zigzag(double x)
{
    return 2 * fabs(x - floor(x + 0.5));
}

/* The same spot for a thing that is drawn facing right, and then turned to `dir`. */
static inline Spot facing(Spot at, Direction dir)
{
    int dx = direction_dx(dir);
    return dx ? (Spot){at.x * dx, at.y} : (Spot){at.y * direction_dy(dir), at.x};
}
