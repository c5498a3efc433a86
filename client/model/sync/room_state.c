#include "client/model/sync/room_state.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/base/numbers.h"

bool room_state_has_room(const RoomState *room_state)
{
    return room_state->snapshot.maze.tiles != NULL;
}

const WireActor *room_state_player(const RoomState *room_state, int id)
{
    for (int i = 0; i < room_state->snapshot.state.player_count; i++)
        if (room_state->snapshot.state.players[i].id == id)
            return &room_state->snapshot.state.players[i];
    return NULL;
}

const RosterEntry *room_state_seat(const RoomState *room_state, int id)
{
    for (int i = 0; i < room_state->snapshot.roster_count; i++)
        if (room_state->snapshot.roster[i].id == id)
            return &room_state->snapshot.roster[i];
    return NULL;
}

Point room_state_tile_of(const RoomState *room_state, const WireActor *actor)
{
    const Grid *maze = &room_state->snapshot.maze;
    int unit = room_state->welcome.unit;
    return (Point){(actor->x + unit / 2) / unit % maze->width,
                   (actor->y + unit / 2) / unit % maze->height};
}

int room_state_next_player(const RoomState *room_state, int id)
{
    for (int step = 1; step < MAX_PLAYERS; step++)
        if (room_state_player(room_state, (id + step) % MAX_PLAYERS))
            return (id + step) % MAX_PLAYERS;
    return id;
}

const char *room_state_name(const RoomState *room_state, int id)
{
    const RosterEntry *seat = room_state_seat(room_state, id);
    return seat ? seat->name : "somebody";
}

bool room_state_is_own(const RoomState *room_state, int id)
{
    return id != NOBODY && (id == room_state->welcome.id || room_state->shares_keyboard[id]);
}

bool room_state_is_shared(const RoomState *room_state)
{
    bool shared = false;
    for (int id = 0; id < MAX_PLAYERS; id++)
        shared |= room_state->shares_keyboard[id];
    return shared;
}

static int count_people(const RoomState *room_state)
{
    int people = 0;
    for (int i = 0; i < room_state->snapshot.roster_count; i++)
        people += !room_state->snapshot.roster[i].bot;
    return people;
}

int room_state_count_bots(const RoomState *room_state, const RoomSettings *settings)
{
    return max_int(settings->bots,
                   modes[settings->mode].least_team - max_int(count_people(room_state), 1));
}

bool room_state_has_free_seat(const RoomState *room_state)
{
    return count_people(room_state) < MAX_PLAYERS;
}

int room_state_other_people(const RoomState *room_state)
{
    int count = 0;
    for (int i = 0; i < room_state->snapshot.roster_count; i++)
        count += !room_state->snapshot.roster[i].bot &&
                 !room_state_is_own(room_state, room_state->snapshot.roster[i].id);
    return count;
}

bool room_state_is_leader(const RoomState *room_state)
{
    return room_state->welcome.id != NOBODY &&
           room_state->welcome.id == room_state->snapshot.leader;
}

bool room_state_is_between_games(const RoomState *room_state)
{
    return room_state->snapshot.phase == PHASE_LOBBY || room_state->snapshot.phase == PHASE_OVER;
}

const JourneyStage *room_state_stage(const RoomState *room_state)
{
    const Snapshot *room = &room_state->snapshot;
    bool known = room->level >= 1 && room->level <= JOURNEY_STAGES;
    return known && modes[room->mode].has_stages ? journey_stage(room->level) : NULL;
}

bool room_state_has_won_world(const RoomState *room_state)
{
    return room_state_stage(room_state) && room_state->snapshot.stars &&
           journey_ends_world(room_state->snapshot.level);
}

int64_t room_state_ticks_to_ms(const RoomState *room_state, int ticks)
{
    return (int64_t)ticks * 1000 / room_state->welcome.tick_hz;
}

Phrase room_state_daily_result(const RoomState *room_state)
{
    const Snapshot *room = &room_state->snapshot;
    if (room->phase != PHASE_OVER || !modes[room->mode].daily || room->team_size == 0)
        return (Phrase){""};
    Phrase bots = phrase_format(" (%d bot%s)", room->team_bots, room->team_bots > 1 ? "s" : "");
    return phrase_format("pacmates daily %s: %d, team of %d%s", room->maze_name, room->state.score,
                         room->team_size, room->team_bots > 0 ? bots.text : "");
}

void room_state_remark(RoomState *room_state, RemarkKind kind, int64_t now_ms, const char *format,
                       ...)
{
    room_state->headline = (Remark){.kind = kind, .speaker = NOBODY, .at_ms = now_ms};
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(room_state->headline.text, sizeof room_state->headline.text, format, arguments);
    va_end(arguments);
}

void room_state_free(RoomState *room_state)
{
    grid_free(&room_state->snapshot.maze);
    free(room_state->plans.plans);
    memset(room_state, 0, sizeof *room_state);
}
