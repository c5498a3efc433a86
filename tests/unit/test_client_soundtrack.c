#include "client/sound/soundtrack.h"
#include "tests/unit/client_rig.h"

static Soundtrack track;

static Cues hear(ClientRig *rig)
{
    return soundtrack_follow_room(&track, &rig->client.room_state, rig->now_ms);
}

static void sit_down(ClientRig *rig)
{
    track = (Soundtrack){0};
    rig_seat(rig, 0);
    assert_int_equal(hear(rig).starts, 0);
}

static void send_event(ClientRig *rig, GameEventKind kind, int player)
{
    rig->room.state.events[0] = (GameEvent){kind, player, {1, 1}, 0, NOBODY};
    rig->room.state.event_count = 1;
    rig_send_tick(rig);
    rig->room.state.event_count = 0;
}

static uint32_t hear_phase(ClientRig *rig, Phase phase)
{
    rig->room.phase = phase;
    rig_send_room(rig);
    return hear(rig).starts;
}

RIG_TEST(every_event_is_heard_once_though_several_lines_come_together)
{
    sit_down(rig);
    for (GameEventKind kind = 0; kind < EVENT_UNKNOWN; kind++) {
        if (kind == EVENT_REFILL)
            continue;
        send_event(rig, kind, 0);
        assert_int_not_equal(hear(rig).starts, 0);
        assert_int_equal(hear(rig).starts, 0);
    }
    send_event(rig, EVENT_CAUGHT, 1);
    send_event(rig, EVENT_CAUGHT, 0);
    assert_int_equal(hear_phase(rig, PHASE_OVER), SOUND_BIT(SOUND_TEAMMATE_DOWN) |
                                                      SOUND_BIT(SOUND_CAUGHT) |
                                                      SOUND_BIT(SOUND_GAME_OVER));
}

RIG_TEST(old_news_is_silent)
{
    sit_down(rig);
    send_event(rig, EVENT_GHOST, 0);
    rig->now_ms += 1000;
    assert_int_equal(hear(rig).starts, 0);
}

RIG_TEST(each_callout_has_its_sound)
{
    sit_down(rig);
    for (Callout kind = CALLOUT_HELP; kind < CALLOUT_COUNT; kind++) {
        rig->now_ms++;
        rig_send(rig, (ServerMessage){.type = SERVER_CALLOUT, .callout = {1, kind}});
        assert_int_equal(hear(rig).starts, SOUND_BIT(SOUND_CALL_HELP + kind));
        assert_int_equal(hear(rig).starts, 0);
    }
}

RIG_TEST(a_bots_words_have_their_sound)
{
    sit_down(rig);
    rig->now_ms++;
    rig_send(rig, (ServerMessage){.type = SERVER_SAYS, .says = {.id = 1, .text = "On my way"}});
    assert_int_equal(hear(rig).starts, SOUND_BIT(SOUND_BOT_SAYS));
}

RIG_TEST(tunes_mark_the_start_a_cleared_level_and_a_won_world)
{
    sit_down(rig);
    assert_int_equal(hear_phase(rig, PHASE_LOBBY), 0);
    assert_int_equal(hear_phase(rig, PHASE_COUNTDOWN), SOUND_BIT(SOUND_START));
    assert_int_equal(hear_phase(rig, PHASE_PLAYING), SOUND_BIT(SOUND_GO));
    assert_int_equal(hear_phase(rig, PHASE_CLEARED), SOUND_BIT(SOUND_CLEARED));
    assert_int_equal(hear_phase(rig, PHASE_COUNTDOWN), 0);
    rig->room.mode = MODE_JOURNEY;
    rig->room.level = STAGES_PER_WORLD;
    rig->room.stars = STAR_CLEARED;
    assert_int_equal(hear_phase(rig, PHASE_CLEARED), SOUND_BIT(SOUND_WON));
}

static void send_eaten(ClientRig *rig, Point tile)
{
    rig->room.state.eaten[0] = tile;
    rig->room.state.eaten_count = 1;
    rig_send_tick(rig);
}

static Point tile_of(const ClientRig *rig, int seat)
{
    const WireActor *player = &rig->room.state.players[seat];
    return (Point){player->x / UNITS_PER_TILE, player->y / UNITS_PER_TILE};
}

static void lay_dots_under_two_who_stand_apart(ClientRig *rig)
{
    rig->room.state.players[1].x = rig->room.state.players[0].x + 3 * UNITS_PER_TILE;
    grid_set(&rig->room.maze, tile_of(rig, 0), TILE_DOT);
    grid_set(&rig->room.maze, tile_of(rig, 1), TILE_DOT);
}

RIG_TEST(the_siren_follows_the_food_the_cookie_and_the_phase)
{
    lay_dots_under_two_who_stand_apart(rig);
    sit_down(rig);
    assert_int_equal(hear(rig).siren.kind, SIREN_HUNTERS);
    assert_int_equal(hear(rig).siren.urgency, 0);
    send_eaten(rig, tile_of(rig, 1));
    assert_true(hear(rig).siren.urgency > 0);
    rig->room.state.hunted_ticks = 100;
    rig_send_tick(rig);
    assert_int_equal(hear(rig).siren.kind, SIREN_COOKIE);
    hear_phase(rig, PHASE_PAUSED);
    assert_int_equal(hear(rig).siren.kind, SIREN_OFF);
}

static uint32_t hear_frame(ClientRig *rig)
{
    return soundtrack_follow_frame(&track, &rig->client.room_state, rig->now_ms).starts;
}

RIG_TEST(a_player_hears_its_own_dots_only)
{
    lay_dots_under_two_who_stand_apart(rig);
    sit_down(rig);
    assert_int_equal(hear_frame(rig), 0);
    send_eaten(rig, tile_of(rig, 1));
    assert_int_equal(hear_frame(rig), 0);
    send_eaten(rig, tile_of(rig, 0));
    assert_int_equal(hear_frame(rig), SOUND_BIT(SOUND_BITE_UP));
}

RIG_TEST(a_spectator_hears_anybodys_dots_but_one_at_a_time)
{
    lay_dots_under_two_who_stand_apart(rig);
    track = (Soundtrack){0};
    rig_seat(rig, NOBODY);
    assert_int_equal(hear_frame(rig), 0);
    send_eaten(rig, tile_of(rig, 1));
    assert_int_equal(hear_frame(rig), SOUND_BIT(SOUND_BITE_UP));
    send_eaten(rig, tile_of(rig, 0));
    assert_int_equal(hear_frame(rig), 0);
}
