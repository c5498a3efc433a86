/* All that a renderer needs to know of an actor, a prop or a maze. It must give each state a shape
 * of its own, so that none depends on colour. */
#pragma once

#include "client/view/draw/place.h"
#include "client/view/draw/style.h"
#include "common/terms/bosses.h"
#include "common/terms/ghosts.h"
#include "common/terms/items.h"
#include "common/terms/limits.h"

typedef enum { POSE_ALIVE, POSE_SAFE, POSE_DOWN, POSE_AWAY } PlayerPoseState;

/* One bite has this many steps. The mouth is wide open at 0, and shut half way. */
enum { BITE_STEPS = 64 };

typedef struct {
    PlayerPoseState state;
    Direction dir;
    int bite; /* below BITE_STEPS */
    int ink;
    int number; /* a teammate's seat, from 1; 0 for the player at this screen */
    bool blink;
    bool marked; /* it has a pointer, by which its player finds it among teammates */
} PlayerPose;

typedef struct {
    GhostStateId state;
    Direction dir;
    int character; /* below CHARACTER_COUNT */
    bool stride;   /* alternates as it moves */
    bool flash;    /* Hunted is about to end */
} GhostPose;

typedef enum {
    PROP_DOT,
    PROP_COOKIE, /* its variant is 1 while it is lit */
    PROP_FRUIT,  /* its variant is below FRUIT_KINDS */
    PROP_POINTER,
    PROP_SPARK, /* its variant is its size, below SPARK_SIZES */
    /* These lead from a tile to its neighbour in `dir`. */
    PROP_PATH_STEP,
    PROP_LINK_STEP, /* its variant flickers between 0 and 1 */
    PROP_DOTTED_STEP,
    /* These stand across a corridor, with a wall on their `dir` side. */
    PROP_DOOR,
    PROP_SHUT_GATE,
    PROP_OPEN_GATE,
    /* These lie on the floor. */
    PROP_PLATE,
    PROP_HELD_PLATE,
    PROP_ITEM, /* its variant is an Item */
    PROP_CROWN,
    PROP_THRONE,
    PROP_BLAST, /* its variant is 0 for the warning, and 1 for the strike */
    /* These belong to ghosts. */
    PROP_HAT,   /* its variant is a BossId */
    PROP_TAIL,  /* its variant is 1 while it is harmless */
    PROP_GLINT, /* the eyes of one that gives chase in the dark */
} PropKind;

enum { FRUIT_KINDS = 6, SPARK_SIZES = 3 };

/* Anything in a maze but an actor or a wall. */
typedef struct {
    PropKind kind;
    Direction dir;
    int ink; /* fruit has colours of its own */
    int variant;
} PropPose;

typedef struct {
    const Grid *tiles; /* borrowed until the picture is rendered */
    int wall_ink;
    bool cookies_lit, gates_open;
    bool dark; /* then only what is near one of the lights shows */
    int light_count;
    Point lights[MAX_PLAYERS + 1];
} MazePose;

PropPose pose_of_food(Tile kind, bool lit);
PropPose pose_of_item(Item item);
bool pose_is_lit(const MazePose *maze, Point tile);
/* False for a wall, for bare floor and for a start in a drawing. */
bool pose_of_tile(const MazePose *maze, Point tile, PropPose *prop);

/* The nearest of `frames` evenly spaced frames of a bite. */
static inline int pose_bite_frame(const PlayerPose *pose, int frames)
{
    return (pose->bite * frames + BITE_STEPS / 2) / BITE_STEPS % frames;
}
