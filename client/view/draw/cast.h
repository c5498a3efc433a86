/* Who the ghosts are, by their character's number, and the players' colours, by their seat. */
#pragma once

#include "client/view/draw/style.h"

typedef struct {
    const char *name, *role;
} CastMember;

static inline CastMember cast_member(int character)
{
    static const CastMember cast[GHOST_CHARACTERS] = {
        {"Otto", "hound"},  {"Ada", "ambusher"}, {"Edda", "flanker"},
        {"Uma", "stalker"}, {"Ivo", "scout"},
    };
    return cast[character];
}

/* It is the same on every screen, so players can call each other by it. */
static inline const char *cast_colour_name(int seat)
{
    static const char *const names[] = {"yellow", "green", "purple", "white"};
    return names[seat];
}
