/* The names of the players' colours, by their seat. */
#pragma once

#include "client/view/draw/style.h"

/* It is the same on every screen, so players can call each other by it. */
static inline const char *cast_colour_name(int seat)
{
    static const char *const names[] = {"yellow", "green", "purple", "white"};
    return names[seat];
}
