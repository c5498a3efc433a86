#include "client/model/sync/room_state.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/base/numbers.h"
#include "common/base/rng.h"

bool room_state_has_room(const RoomState *room)
{
    return room->snapshot.maze.tiles != NULL;
}

const WireActor *room_state_player(const RoomState *room, int id)
{
    for (int i = 0; i < room->snapshot.state.player_count; i++)
        if (room->snapshot.state.players[i].id == id)
            return &room->snapshot.state.players[i];
    return NULL;
}

const RosterEntry *room_state_seat(const RoomState *room, int id)
{
    for (int i = 0; i < room->snapshot.roster_count; i++)
        if (room->snapshot.roster[i].id == id)
            return &room->snapshot.roster[i];
    return NULL;
}

Point room_state_tile_of(const RoomState *room, const WireActor *actor)
{
    const Grid *maze = &room->snapshot.maze;
    int unit = room->welcome.unit;
    return (Point){(actor->x + unit / 2) / unit % maze->width,
                   (actor->y + unit / 2) / unit % maze->height};
}

int room_state_next_player(const RoomState *room, int id)
{
    for (int step = 1; step < MAX_PLAYERS; step++)
        if (room_state_player(room, (id + step) % MAX_PLAYERS))
            return (id + step) % MAX_PLAYERS;
    return id;
}

const char *room_state_name(const RoomState *room, int id)
{
    const RosterEntry *seat = room_state_seat(room, id);
    return seat ? seat->name : "somebody";
}

bool room_state_is_own(const RoomState *room, int id)
{
    return id != NOBODY && (id == room->welcome.id || room->shares_keyboard[id]);
}

bool room_state_is_shared(const RoomState *room)
{
    bool shared = false;
    for (int id = 0; id < MAX_PLAYERS; id++)
        shared |= room->shares_keyboard[id];
    return shared;
}

int room_state_count_people(const RoomState *room)
{
    int people = 0;
    for (int i = 0; i < room->snapshot.roster_count; i++)
        people += !room->snapshot.roster[i].bot;
    return people;
}

int room_state_count_bots(const RoomState *room, const RoomSettings *settings)
{
    return max_int(settings->bots,
                   modes[settings->mode].least_team - max_int(room_state_count_people(room), 1));
}

bool room_state_has_free_seat(const RoomState *room)
{
    return room_state_count_people(room) < MAX_PLAYERS;
}

int room_state_other_people(const RoomState *room)
{
    int count = 0;
    for (int i = 0; i < room->snapshot.roster_count; i++)
        count +=
            !room->snapshot.roster[i].bot && !room_state_is_own(room, room->snapshot.roster[i].id);
    return count;
}

bool room_state_is_leader(const RoomState *room)
{
    return room->welcome.id != NOBODY && room->welcome.id == room->snapshot.leader;
}

bool room_state_is_between_games(const RoomState *room)
{
    return room->snapshot.phase == PHASE_LOBBY || room->snapshot.phase == PHASE_OVER;
}

const StagePlan *room_state_stage(const RoomState *room)
{
    return modes[room->snapshot.mode].has_stages
               ? journey_plan_stage(&room->welcome.journey, room->snapshot.level)
               : NULL;
}

uint32_t room_state_team(const RoomState *room)
{
    uint64_t team = room->snapshot.settings.difficulty;
    for (int i = 0; i < room->snapshot.roster_count; i++) {
        const RosterEntry *seat = &room->snapshot.roster[i];
        uint64_t digest = 1;
        for (const char *letter = seat->bot ? " " : seat->name; *letter; letter++)
            digest = rng_next(&(Rng){digest + (unsigned char)*letter});
        team += digest;
    }
    return (uint32_t)team;
}

bool room_state_has_won_world(const RoomState *room)
{
    return room_state_stage(room) && room->snapshot.stars &&
           journey_plan_ends_world(&room->welcome.journey, room->snapshot.level);
}

int64_t room_state_ticks_to_ms(const RoomState *room, int ticks)
{
    return (int64_t)ticks * 1000 / room->welcome.tick_hz;
}

Phrase room_state_daily_result(const RoomState *room)
{
    const Snapshot *snapshot = &room->snapshot;
    if (snapshot->phase != PHASE_OVER || !modes[snapshot->mode].daily || snapshot->team_size == 0)
        return (Phrase){""};
    int bots = snapshot->team_bots, won = medals_won(&snapshot->medals, snapshot->state.score);
    Phrase team =
        bots ? phrase_format("%d + %d bot%s", snapshot->team_size - bots, bots, bots > 1 ? "s" : "")
             : phrase_format("team of %d", snapshot->team_size);
    Phrase streak = phrase_format(", streak %d", streak_length(&room->streak));
    return phrase_format("pacmates daily %s%s%s: %d%s%s, %s%s", snapshot->maze_name,
                         snapshot->twist[0] ? " " : "", snapshot->twist, snapshot->state.score,
                         won ? " " : "", won ? medal_words[won - 1] : "", team.text,
                         room->streak.played ? streak.text : "");
}

void room_state_remark(RoomState *room, RemarkKind kind, int64_t now_ms, const char *format, ...)
{
    room->headline = (Remark){.kind = kind, .speaker = NOBODY, .at_ms = now_ms};
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(room->headline.text, sizeof room->headline.text, format, arguments);
    va_end(arguments);
}

void room_state_free(RoomState *room)
{
    grid_free(&room->snapshot.maze);
    free(room->plans.plans);
    memset(room, 0, sizeof *room);
}
