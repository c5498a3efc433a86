#include "client/view/arena/scene.h"

#include "common/base/numbers.h"

enum { FLASH_SECONDS = 2, BLINKS_A_SECOND = 2 };

Scene scene_of(const RoomState *room, int own_id, int wanted_id, bool overlay)
{
    int followed_id = own_id != NOBODY ? own_id : wanted_id;
    if (!room_state_player(room, followed_id) && room->snapshot.state.player_count > 0)
        followed_id = room->snapshot.state.players[0].id;
    return (Scene){room, own_id, followed_id, .overlay = overlay};
}

int scene_player_ink(int id)
{
    return id == NOBODY ? INK_BRIGHT : INK_PLAYER + id;
}

bool scene_blink(const Scene *scene)
{
    int64_t tick = scene->room->snapshot.state.tick;
    return scene->calm || tick * 2 * BLINKS_A_SECOND / scene->room->welcome.tick_hz % 2 == 0;
}

int scene_seconds(const Scene *scene, int ticks)
{
    return (ticks + scene->room->welcome.tick_hz - 1) / scene->room->welcome.tick_hz;
}

/* A player takes one bite a tile, and its mouth is open at a tile's centre, where it may stop. */
static int bite_of(const WireActor *player, int unit)
{
    return (player->x + player->y) * BITE_STEPS / unit % BITE_STEPS;
}

PlayerPose scene_player_pose(const Scene *scene, const WireActor *player)
{
    static const PlayerPoseState states[] = {
        [WIRE_ALIVE] = POSE_ALIVE,
        [WIRE_SAFE] = POSE_SAFE,
        [WIRE_DOWN] = POSE_DOWN,
        [WIRE_AWAY] = POSE_AWAY,
    };
    return (PlayerPose){
        .state = states[player->state],
        .dir = player->dir,
        .bite = bite_of(player, scene->room->welcome.unit),
        .ink = scene_player_ink(player->id),
        .number = player->id == scene->room->welcome.id ? 0 : player->id + 1,
        .blink = scene_blink(scene),
    };
}

GhostPose scene_ghost_pose(const Scene *scene, const WireActor *ghost)
{
    const RoomState *room = scene->room;
    int left_ticks = room->snapshot.state.hunted_ticks;
    int flash_ticks = min_int(FLASH_SECONDS * room->welcome.tick_hz, room->power_span_ticks / 2);
    return (GhostPose){
        .state = (GhostStateId)ghost->state,
        .dir = ghost->dir,
        .character = character_of_ghost(ghost->id),
        .stride = scene_blink(scene),
        .flash = left_ticks > 0 && left_ticks <= flash_ticks && scene_blink(scene),
    };
}

bool scene_shows_face(const Scene *scene, const WireActor *ghost)
{
    bool is_chain = bosses[scene->room->snapshot.state.team.boss.kind].is_chain;
    return !ghost_state_is_boss(ghost->state) ||
           (ghost->state != GHOST_BEATEN && (ghost->id == 0 || !is_chain));
}

Phrase scene_ghost_name(const Scene *scene, const WireActor *ghost)
{
    const Boss *boss = &bosses[scene->room->snapshot.state.team.boss.kind];
    if (!ghost_state_is_boss(ghost->state))
        return phrase_format("%s", characters[character_of_ghost(ghost->id)].name);
    return boss->part_name ? phrase_format("%s %c", boss->part_name, 'A' + ghost->id)
                           : phrase_format("%s", boss->name);
}

/* Each player carries a light, and so does a boss. */
static void add_lights(const RoomState *room, MazePose *pose)
{
    const WireState *state = &room->snapshot.state;
    for (int i = 0; i < state->player_count; i++)
        pose->lights[pose->light_count++] = room_state_tile_of(room, &state->players[i]);
    if (state->team.boss.health > 0 && state->ghost_count > 0)
        pose->lights[pose->light_count++] = room_state_tile_of(room, &state->ghosts[0]);
}

MazePose scene_maze_pose(const Scene *scene)
{
    const Snapshot *snapshot = &scene->room->snapshot;
    int theme = max_int(snapshot->level - 1, 0) % WALL_THEMES;
    bool flash = snapshot->phase == PHASE_CLEARED && !scene->calm && scene_blink(scene);
    MazePose pose = {
        .tiles = &snapshot->maze,
        .wall_ink = flash ? INK_BRIGHT : INK_WALL + theme,
        .gates_open = snapshot->state.team.gates_open,
        .cookies_lit = !phase_is_ticking(snapshot->phase) || scene_blink(scene),
        .dark = snapshot->state.team.dark,
    };
    if (pose.dark)
        add_lights(scene->room, &pose);
    return pose;
}

KeyName scene_steering_keys(const Scene *scene, int id)
{
    return id == scene->own_id ? keymap_hint(KEYS_GAME, ACTION_UP).keys
                               : keymap_all_keys(KEYS_SECOND, ACTION_UP);
}

Style scene_remark_style(const Remark *remark)
{
    if (remark->kind == REMARK_CHAT)
        return style_plain(scene_player_ink(remark->speaker));
    return style_bold(remark->kind == REMARK_ALERT ? INK_ALERT : INK_BRIGHT);
}

void scene_write_player(const Scene *scene, Pen *pen, int id, int name_columns)
{
    PlayerPose pose = scene_player_pose(scene, &(WireActor){.id = id, .dir = DIR_RIGHT});
    pen_player(pen, pose);
    pen_fit(pen, style_bold(pose.ink), room_state_name(scene->room, id), name_columns);
}
