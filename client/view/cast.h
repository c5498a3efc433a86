/* Who the ghosts are, by their character's number. */
#pragma once

#include "client/view/style.h"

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
