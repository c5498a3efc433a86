#include "client/view/scene.h"

#include "common/base/array.h"
#include "common/base/numbers.h"

enum { FLASH_SECONDS = 2 };

Scene scene_of(const Mirror *mirror, int own_id, int wished_id, bool overlay)
{
    int followed_id = own_id != NOBODY ? own_id : wished_id;
    if (!mirror_player(mirror, followed_id) && mirror->room.state.player_count > 0)
        followed_id = mirror->room.state.players[0].id;
    return (Scene){mirror, own_id, followed_id, overlay};
}

/* Everybody sees themselves in the first ink, so its seat takes theirs. */
int scene_player_ink(const Scene *scene, int id)
{
    int own_seat = max_int(scene->mirror->welcome.id, 0);
    if (id == NOBODY)
        return INK_BRIGHT;
    return INK_PLAYER + (id == own_seat ? 0 : id == 0 ? own_seat : id);
}

bool scene_beat(const Scene *scene, int per_second)
{
    int64_t tick = scene->mirror->room.state.tick;
    return tick * 2 * per_second / scene->mirror->welcome.tick_hz % 2 == 0;
}

int scene_seconds(const Scene *scene, int ticks)
{
    return (ticks + scene->mirror->welcome.tick_hz - 1) / scene->mirror->welcome.tick_hz;
}

/* The mouth moves with the distance run, and is open at a tile's centre, where a player stops. */
static Mouth mouth_of(const WireActor *player, int unit, int scale)
{
    static const Mouth cycle[] = {MOUTH_OPEN, MOUTH_AJAR, MOUTH_SHUT, MOUTH_AJAR};
    int steps = scale == TEXT_SCALE ? 2 : COUNT_OF(cycle);
    int step = ((player->x + player->y) * steps + unit / 2) / unit % steps;
    return cycle[step * COUNT_OF(cycle) / steps];
}

PlayerPose scene_player_pose(const Scene *scene, const WireActor *player, int scale)
{
    return (PlayerPose){
        .state = (WirePlayerState)player->state,
        .dir = player->dir,
        .mouth = mouth_of(player, scene->mirror->welcome.unit, scale),
        .ink = scene_player_ink(scene, player->id),
        .number = player->id == scene->mirror->welcome.id ? 0 : player->id + 1,
        .blink = scene_beat(scene, player->state == WIRE_DOWN ? 2 : 4),
    };
}

GhostPose scene_ghost_pose(const Scene *scene, const WireActor *ghost)
{
    const Mirror *mirror = scene->mirror;
    int left_ticks = mirror->room.state.hunted_ticks;
    int flash_ticks =
        min_int(FLASH_SECONDS * mirror->welcome.tick_hz, mirror->power_span_ticks / 2);
    return (GhostPose){
        .state = (WireGhostState)ghost->state,
        .dir = ghost->dir,
        .character = ghost->id % GHOST_CHARACTERS,
        .stride = scene_beat(scene, 3),
        .flash = left_ticks > 0 && left_ticks <= flash_ticks && scene_beat(scene, 3),
    };
}

Style scene_remark_style(const Scene *scene, const Remark *remark)
{
    if (remark->kind == REMARK_CHAT)
        return style_plain(scene_player_ink(scene, remark->speaker));
    return style_bold(remark->kind == REMARK_ALERT ? INK_ALERT : INK_BRIGHT);
}

void scene_write_player(const Scene *scene, Pen *pen, int id, int name_columns)
{
    PlayerPose pose =
        scene_player_pose(scene, &(WireActor){.id = id, .dir = DIR_RIGHT}, TEXT_SCALE);
    if (pen_rows_left(pen) > 0)
        figure_player(pen->canvas, (Point){pen->at.x + 1, pen->at.y}, &pose);
    pen->at.x += 4;
    pen_fit(pen, style_bold(pose.ink), mirror_name(scene->mirror, id), name_columns);
}
