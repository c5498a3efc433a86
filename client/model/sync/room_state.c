#include "client/model/sync/room_state.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/base/numbers.h"

const char *const callout_phrases[] = {"help!", "cookie now!", "wait!"};

bool mirror_has_room(const Mirror *mirror)
{
    return mirror->room.maze.tiles != NULL;
}

const WireActor *mirror_player(const Mirror *mirror, int id)
{
    for (int i = 0; i < mirror->room.state.player_count; i++)
        if (mirror->room.state.players[i].id == id)
            return &mirror->room.state.players[i];
    return NULL;
}

const RosterEntry *mirror_seat(const Mirror *mirror, int id)
{
    for (int i = 0; i < mirror->room.roster_count; i++)
        if (mirror->room.roster[i].id == id)
            return &mirror->room.roster[i];
    return NULL;
}

Point mirror_tile_of(const Mirror *mirror, const WireActor *actor)
{
    const Grid *maze = &mirror->room.maze;
    int unit = mirror->welcome.unit;
    return (Point){(actor->x + unit / 2) / unit % maze->width,
                   (actor->y + unit / 2) / unit % maze->height};
}

int mirror_next_player(const Mirror *mirror, int id)
{
    for (int step = 1; step < MAX_PLAYERS; step++)
        if (mirror_player(mirror, (id + step) % MAX_PLAYERS))
            return (id + step) % MAX_PLAYERS;
    return id;
}

const char *mirror_name(const Mirror *mirror, int id)
{
    const RosterEntry *seat = mirror_seat(mirror, id);
    return seat ? seat->name : "somebody";
}

bool mirror_is_own(const Mirror *mirror, int id)
{
    return id != NOBODY && (id == mirror->welcome.id || mirror->shares_keyboard[id]);
}

bool mirror_is_shared(const Mirror *mirror)
{
    bool shared = false;
    for (int id = 0; id < MAX_PLAYERS; id++)
        shared |= mirror->shares_keyboard[id];
    return shared;
}

static int count_people(const Mirror *mirror)
{
    int people = 0;
    for (int i = 0; i < mirror->room.roster_count; i++)
        people += !mirror->room.roster[i].bot;
    return people;
}

int mirror_count_bots(const Mirror *mirror, const RoomSettings *settings)
{
    return max_int(settings->bots,
                   modes[settings->mode].least_team - max_int(count_people(mirror), 1));
}

bool mirror_has_free_seat(const Mirror *mirror)
{
    return count_people(mirror) < MAX_PLAYERS;
}

int mirror_other_people(const Mirror *mirror)
{
    int count = 0;
    for (int i = 0; i < mirror->room.roster_count; i++)
        count += !mirror->room.roster[i].bot && !mirror_is_own(mirror, mirror->room.roster[i].id);
    return count;
}

bool mirror_is_leader(const Mirror *mirror)
{
    return mirror->welcome.id != NOBODY && mirror->welcome.id == mirror->room.leader;
}

bool mirror_is_between_games(const Mirror *mirror)
{
    return mirror->room.phase == PHASE_LOBBY || mirror->room.phase == PHASE_OVER;
}

const JourneyStage *mirror_stage(const Mirror *mirror)
{
    const Snapshot *room = &mirror->room;
    bool known = room->level >= 1 && room->level <= JOURNEY_STAGES;
    return known && modes[room->mode].progression == PROGRESSION_STAGES ? journey_stage(room->level)
                                                                        : NULL;
}

bool mirror_has_won_world(const Mirror *mirror)
{
    return mirror_stage(mirror) && mirror->room.stars && mirror->room.level % STAGES_PER_WORLD == 0;
}

int64_t mirror_ticks_to_ms(const Mirror *mirror, int ticks)
{
    return (int64_t)ticks * 1000 / mirror->welcome.tick_hz;
}

void mirror_remark(Mirror *mirror, RemarkKind kind, int64_t now_ms, const char *format, ...)
{
    mirror->headline = (Remark){.kind = kind, .speaker = NOBODY, .at_ms = now_ms};
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(mirror->headline.text, sizeof mirror->headline.text, format, arguments);
    va_end(arguments);
}

void mirror_free(Mirror *mirror)
{
    grid_free(&mirror->room.maze);
    free(mirror->plans.plans);
    memset(mirror, 0, sizeof *mirror);
}
