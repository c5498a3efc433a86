/* All that a renderer needs to know of a player, a ghost or a maze. It must give each state a shape
 * of its own, so that none depends on colour. */
#pragma once

#include "client/view/place.h"
#include "client/view/style.h"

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
} PlayerPose;

typedef enum { POSE_IN_BOX, POSE_WANDER, POSE_CHASE, POSE_HUNTED, POSE_RETURNING } GhostPoseState;

typedef struct {
    GhostPoseState state;
    Direction dir;
    int character; /* below GHOST_CHARACTERS */
    bool stride;   /* alternates as it moves */
    bool flash;    /* Hunted is about to end */
} GhostPose;

typedef struct {
    const Grid *tiles; /* borrowed until the picture is rendered */
    int wall_ink, inside_ink;
    bool cookies_lit;
} MazePose;

/* The nearest of `frames` evenly spaced frames of a bite. */
static inline int pose_bite_frame(const PlayerPose *pose, int frames)
{
    return (pose->bite * frames + BITE_STEPS / 2) / BITE_STEPS % frames;
}
