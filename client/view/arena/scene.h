/* What one screen shows of a room, and how its actors are posed. */
#pragma once

#include "client/model/sync/room_state.h"
#include "client/view/widgets/pen.h"

typedef struct {
    const RoomState *room;
    int own_id;      /* NOBODY for a spectator and in a replay */
    int followed_id; /* whom a scrolling maze keeps in sight */
    bool overlay;
    bool calm, is_replay, has_poor_connection; /* the caller sets these */
} Scene;

/* Follows `own_id` if it has a seat, else `wanted_id`, else anybody. */
Scene scene_of(const RoomState *room, int own_id, int wanted_id, bool overlay);

int scene_player_ink(int id);
PlayerPose scene_player_pose(const Scene *scene, const WireActor *player);
GhostPose scene_ghost_pose(const Scene *scene, const WireActor *ghost);
/* False for a boss's tail, and for a part of it that is beaten. */
bool scene_shows_face(const Scene *scene, const WireActor *ghost);
Phrase scene_ghost_name(const Scene *scene, const WireActor *ghost);
MazePose scene_maze_pose(const Scene *scene);
/* All that blinks does so by this: twice a second of the game's own clock, so a pause holds it, and
 * well under the three flashes a second that can bring on a seizure. If calm, it is always true. */
bool scene_blink(const Scene *scene);
/* Rounded up. */
int scene_seconds(const Scene *scene, int ticks);
/* For one of two players at this keyboard. */
KeyName scene_steering_keys(const Scene *scene, int id);
Style scene_remark_style(const Remark *remark);
/* Writes a player's figure, three columns wide, then a space and the name. */
void scene_write_player(const Scene *scene, Pen *pen, int id, int name_columns);
