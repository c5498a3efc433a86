#include "client/sound/soundtrack.h"

#include "common/base/numbers.h"

enum {
    /* Older news was skipped over in a replay, or came while the process was stopped. */
    FRESH_MS = 250,
    BITE_GAP_MS = 90,
};

static uint32_t sound_of_event(const Mirror *mirror, const WireEvent *event)
{
    static const uint32_t sounds[WIRE_EVENT_UNKNOWN + 1] = {
        [WIRE_EVENT_COOKIE] = SOUND_BIT(SOUND_COOKIE),
        [WIRE_EVENT_GHOST] = SOUND_BIT(SOUND_GHOST),
        [WIRE_EVENT_FRUIT] = SOUND_BIT(SOUND_FRUIT),
        [WIRE_EVENT_CAUGHT] = SOUND_BIT(SOUND_TEAMMATE_DOWN),
        [WIRE_EVENT_REVIVE] = SOUND_BIT(SOUND_REVIVE),
        [WIRE_EVENT_LIFE_LOST] = SOUND_BIT(SOUND_LIFE_LOST),
        [WIRE_EVENT_EXTRA_LIFE] = SOUND_BIT(SOUND_EXTRA_LIFE),
        [WIRE_EVENT_LINK] = SOUND_BIT(SOUND_LINK),
        [WIRE_EVENT_PINCER] = SOUND_BIT(SOUND_TEAMWORK),
        [WIRE_EVENT_RELAY] = SOUND_BIT(SOUND_TEAMWORK),
        [WIRE_EVENT_FREEZE] = SOUND_BIT(SOUND_POWER_UP),
        [WIRE_EVENT_SHIELD] = SOUND_BIT(SOUND_POWER_UP),
        [WIRE_EVENT_MEDIC] = SOUND_BIT(SOUND_POWER_UP),
        [WIRE_EVENT_BOOST] = SOUND_BIT(SOUND_POWER_UP),
    };
    if (event->kind == WIRE_EVENT_CAUGHT && mirror_is_own(mirror, event->player))
        return SOUND_BIT(SOUND_CAUGHT);
    return sounds[event->kind];
}

static uint32_t sound_of_phase(const Mirror *mirror, Phase before)
{
    switch (mirror->room.phase) {
    case PHASE_COUNTDOWN:
        return before == PHASE_LOBBY || before == PHASE_OVER ? SOUND_BIT(SOUND_START) : 0;
    case PHASE_PLAYING:
        return SOUND_BIT(SOUND_GO);
    case PHASE_CLEARED:
        if (before == PHASE_PAUSED)
            return 0;
        return SOUND_BIT(mirror_has_won_world(mirror) ? SOUND_WON : SOUND_CLEARED);
    case PHASE_OVER:
        return SOUND_BIT(mirror_has_won_world(mirror) ? SOUND_WON : SOUND_GAME_OVER);
    default:
        return 0;
    }
}

static int percent_gone(int left, int whole)
{
    return clamp_int(100 - (int)((int64_t)100 * left / max_int(whole, 1)), 0, 100);
}

static Siren siren_of(const Soundtrack *track, const Mirror *mirror)
{
    int hunted_ticks = mirror->room.state.hunted_ticks;
    if (mirror->room.phase != PHASE_PLAYING)
        return (Siren){SIREN_OFF, 0};
    if (hunted_ticks > 0)
        return (Siren){SIREN_COOKIE, percent_gone(hunted_ticks, mirror->power_span_ticks)};
    return (Siren){SIREN_HUNTERS, percent_gone(mirror->food_left, track->most_food)};
}

static bool is_fresh(int64_t at_ms, int64_t now_ms)
{
    return now_ms - at_ms <= FRESH_MS;
}

static uint32_t new_sounds(const Soundtrack *track, const Mirror *mirror, int64_t now_ms)
{
    uint32_t sounds = 0;
    for (int i = 0; i < min_int64(mirror->popup_count - track->popup_count, KEPT_POPUPS); i++)
        if (is_fresh(mirror->popups[i].at_ms, now_ms))
            sounds |= sound_of_event(mirror, &mirror->popups[i].event);
    for (int id = 0; id < MAX_PLAYERS; id++) {
        const Shout *shout = &mirror->shouts[id];
        if (shout->at_ms > track->shouted_at_ms[id] && is_fresh(shout->at_ms, now_ms))
            sounds |= SOUND_BIT(SOUND_CALL_HELP + shout->kind);
    }
    if (mirror->room.phase != track->phase && is_fresh(mirror->phase_at_ms, now_ms))
        sounds |= sound_of_phase(mirror, track->phase);
    return sounds;
}

Cues soundtrack_follow_news(Soundtrack *track, const Mirror *mirror, int64_t now_ms)
{
    if (!mirror_has_room(mirror)) {
        *track = (Soundtrack){0};
        return (Cues){0};
    }
    uint32_t sounds = track->started ? new_sounds(track, mirror, now_ms) : 0;
    if (mirror->room.level != track->level || mirror_is_between_games(mirror))
        track->most_food = 0;
    track->most_food = max_int(track->most_food, mirror->food_left);
    track->started = true;
    track->level = mirror->room.level;
    track->phase = mirror->room.phase;
    track->popup_count = mirror->popup_count;
    for (int id = 0; id < MAX_PLAYERS; id++)
        track->shouted_at_ms[id] = mirror->shouts[id].at_ms;
    track->siren = siren_of(track, mirror);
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

Cues soundtrack_follow_frame(Soundtrack *track, const Mirror *shown, int64_t now_ms)
{
    const Snapshot *room = &shown->room;
    bool bitten = false;
    for (int i = 0; mirror_has_room(shown) && i < room->state.player_count; i++) {
        const WireActor *player = &room->state.players[i];
        Surroundings *before = &track->surroundings[player->id];
        if (shown->welcome.id == NOBODY || mirror_is_own(shown, player->id))
            bitten |= food_around(&room->maze, before->centre) < before->food;
        Point centre = mirror_tile_of(shown, player);
        *before = (Surroundings){centre, food_around(&room->maze, centre)};
    }
    /* A replay's clock can go back. */
    bool too_soon = now_ms < track->next_bite_ms && now_ms >= track->next_bite_ms - BITE_GAP_MS;
    if (!bitten || too_soon || room->phase != PHASE_PLAYING)
        return (Cues){0, track->siren};
    track->next_bite_ms = now_ms + BITE_GAP_MS;
    track->bites_up = !track->bites_up;
    return (Cues){SOUND_BIT(track->bites_up ? SOUND_BITE_UP : SOUND_BITE_DOWN), track->siren};
}
