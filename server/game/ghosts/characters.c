#include "server/game/ghosts/characters.h"

#include "common/base/array.h"

static Direction ahead(Direction prey_heading, Direction covered)
{
    (void)covered;
    return prey_heading;
}

static Direction far_side(Direction prey_heading, Direction covered)
{
    return covered == DIR_NONE ? prey_heading : direction_opposite(covered);
}

static Direction behind(Direction prey_heading, Direction covered)
{
    (void)covered;
    return direction_opposite(prey_heading);
}

static const Character characters[] = {
    {ahead, 0, true, {DIR_UP, DIR_RIGHT}},       /* the hound runs straight at its prey */
    {ahead, 4, false, {DIR_UP, DIR_LEFT}},       /* the ambusher gets in front of it */
    {far_side, 2, false, {DIR_DOWN, DIR_RIGHT}}, /* the flanker closes the pincer */
    {behind, 3, false, {DIR_DOWN, DIR_LEFT}},    /* the stalker cuts off the way back */
    {far_side, 4, false, {DIR_UP, DIR_DOWN}},    /* the scout casts wide of the pincer */
    {ahead, 0, false, {DIR_UP, DIR_RIGHT}},      /* a further hound takes a side that is free */
};

enum { FIRST_REPEATED = 1, REPEATED_COUNT = COUNT_OF(characters) - FIRST_REPEATED };

const Character *character_of(const Ghost *ghost)
{
    return &characters[ghost->id < FIRST_REPEATED
                           ? ghost->id
                           : FIRST_REPEATED + (ghost->id - FIRST_REPEATED) % REPEATED_COUNT];
}
