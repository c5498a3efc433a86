#include "client/sound/soundtrack.h"

#include "common/base/numbers.h"

enum {
    /* An older event was skipped over in a replay, or came while the process was stopped. */
    FRESH_MS = 250,
    BITE_GAP_MS = 90,
};

#define OF_EVENT(id, word, sound, ...) sound,
#define OF_ITEM(id, word, seconds, sound, ...) sound,

static uint32_t sound_of_event(const RoomState *room, const GameEvent *event)
{
    static const Sound sounds[EVENT_UNKNOWN + 1] = {EVENTS(OF_EVENT) ITEMS(OF_ITEM) SOUND_NONE};
    if (event->kind == EVENT_CAUGHT && room_state_is_own(room, event->player))
        return SOUND_BIT(SOUND_CAUGHT);
    return sounds[event->kind] == SOUND_NONE ? 0 : SOUND_BIT(sounds[event->kind]);
}

static uint32_t sound_of_phase(const RoomState *room, Phase before)
{
    switch (room->snapshot.phase) {
    case PHASE_COUNTDOWN:
        return before == PHASE_LOBBY || before == PHASE_OVER ? SOUND_BIT(SOUND_START) : 0;
    case PHASE_PLAYING:
        return SOUND_BIT(SOUND_GO);
    case PHASE_CLEARED:
        if (before == PHASE_PAUSED)
            return 0;
        return SOUND_BIT(room_state_has_won_world(room) ? SOUND_WON : SOUND_CLEARED);
    case PHASE_OVER:
        return SOUND_BIT(room_state_has_won_world(room) ? SOUND_WON : SOUND_GAME_OVER);
    default:
        return 0;
    }
}

static int percent_gone(int left, int whole)
{
    return clamp_int(100 - (int)((int64_t)100 * left / max_int(whole, 1)), 0, 100);
}

static Siren siren_of(const Soundtrack *track, const RoomState *room)
{
    int hunted_ticks = room->snapshot.state.hunted_ticks;
    if (room->snapshot.phase != PHASE_PLAYING)
        return (Siren){SIREN_OFF, 0};
    if (hunted_ticks > 0)
        return (Siren){SIREN_COOKIE, percent_gone(hunted_ticks, room->power_span_ticks)};
    return (Siren){SIREN_HUNTERS, percent_gone(room->food_left, track->most_food)};
}

static bool is_fresh(int64_t at_ms, int64_t now_ms)
{
    return now_ms - at_ms <= FRESH_MS;
}

static uint32_t new_sounds(const Soundtrack *track, const RoomState *room, int64_t now_ms)
{
    uint32_t sounds = 0;
    for (int i = 0; i < min_int64(room->popup_count - track->popup_count, KEPT_POPUPS); i++)
        if (is_fresh(room->popups[i].at_ms, now_ms))
            sounds |= sound_of_event(room, &room->popups[i].event);
    for (int id = 0; id < MAX_PLAYERS; id++) {
        const ActiveCallout *callout = &room->callouts[id];
        if (callout->at_ms > track->callout_at_ms[id] && is_fresh(callout->at_ms, now_ms))
            sounds |= SOUND_BIT(callout->kind == CALLOUT_COUNT ? SOUND_BOT_SAYS
                                                               : SOUND_CALL_HELP + callout->kind);
    }
    if (room->snapshot.phase != track->phase && is_fresh(room->phase_at_ms, now_ms))
        sounds |= sound_of_phase(room, track->phase);
    return sounds;
}

Cues soundtrack_follow_room(Soundtrack *track, const RoomState *room, int64_t now_ms)
{
    if (!room_state_has_room(room)) {
        *track = (Soundtrack){0};
        return (Cues){0};
    }
    uint32_t sounds = track->started ? new_sounds(track, room, now_ms) : 0;
    if (room->snapshot.level != track->level || room_state_is_between_games(room))
        track->most_food = 0;
    track->most_food = max_int(track->most_food, room->food_left);
    track->started = true;
    track->level = room->snapshot.level;
    track->phase = room->snapshot.phase;
    track->popup_count = room->popup_count;
    for (int id = 0; id < MAX_PLAYERS; id++)
        track->callout_at_ms[id] = room->callouts[id].at_ms;
    track->siren = siren_of(track, room);
    return (Cues){sounds, track->siren};
}

static int food_around(const Grid *maze, Point centre)
{
    int food = 0;
    for (Point tile = {.y = centre.y - 1}; tile.y <= centre.y + 1; tile.y++)
        for (tile.x = centre.x - 1; tile.x <= centre.x + 1; tile.x++)
            food += grid_contains(maze, tile) && tile_is_food(grid_at(maze, tile));
    return food;
}

Cues soundtrack_follow_frame(Soundtrack *track, const RoomState *shown, int64_t now_ms)
{
    const Snapshot *snapshot = &shown->snapshot;
    bool bitten = false;
    for (int i = 0; room_state_has_room(shown) && i < snapshot->state.player_count; i++) {
        const WireActor *player = &snapshot->state.players[i];
        Surroundings *before = &track->surroundings[player->id];
        if (shown->welcome.id == NOBODY || room_state_is_own(shown, player->id))
            bitten |= food_around(&snapshot->maze, before->centre) < before->food;
        Point centre = room_state_tile_of(shown, player);
        *before = (Surroundings){centre, food_around(&snapshot->maze, centre)};
    }
    /* A replay's clock can go back. */
    bool too_soon = now_ms < track->next_bite_ms && now_ms >= track->next_bite_ms - BITE_GAP_MS;
    if (!bitten || too_soon || snapshot->phase != PHASE_PLAYING)
        return (Cues){0, track->siren};
    track->next_bite_ms = now_ms + BITE_GAP_MS;
    track->bites_up = !track->bites_up;
    return (Cues){SOUND_BIT(track->bites_up ? SOUND_BITE_UP : SOUND_BITE_DOWN), track->siren};
}
