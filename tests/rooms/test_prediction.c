/* The real client model behind a slow, jittery link to the real rooms, on a clock of the test's. */
#include <stdlib.h>
#include <string.h>

#include "client/model/sync/client.h"
#include "protocol/dead_reckoning.h"
#include "tests/rooms/guests.h"

enum { MAX_PARCELS = 512, FAR_MS = 150, JITTER_MS = 20 };

/* One way of the link. It keeps the order of what it carries. */
typedef struct {
    Buffer bytes;
    struct {
        size_t length;
        int64_t due_ms;
    } parcels[MAX_PARCELS];
    int count;
} Wire;

static struct {
    MemoryServer *server;
    Guest *guest;
    Client client;
    Wire up, down;
    int round_trip_ms, jitter_ms;
    int64_t stalled_until_ms, frame_due_ms;
    Rng rng;
    WireState shown; /* the latest frame */
    int frames;
} rig;

static int64_t now_ms(void)
{
    return rig.server->now_us / 1000;
}

static Game *game(void)
{
    return &room_named("lobby")->match.game;
}

static void post(Wire *wire, Buffer *bytes)
{
    if (bytes->length == 0)
        return;
    assert_true(wire->count < MAX_PARCELS);
    wire->parcels[wire->count].length = bytes->length;
    wire->parcels[wire->count++].due_ms =
        now_ms() + (rig.round_trip_ms - rig.jitter_ms) / 2 + rng_below(&rig.rng, rig.jitter_ms + 1);
    buffer_append(&wire->bytes, bytes->bytes, bytes->length);
    buffer_clear(bytes);
}

static size_t take_due(Wire *wire)
{
    size_t length = 0;
    while (wire->count > 0 && wire->parcels[0].due_ms <= now_ms() &&
           now_ms() >= rig.stalled_until_ms) {
        length += wire->parcels[0].length;
        memmove(wire->parcels, wire->parcels + 1, --wire->count * sizeof wire->parcels[0]);
    }
    return length;
}

static void draw(void)
{
    client_make_frame(&rig.client, now_ms());
    rig.shown = client_shown(&rig.client)->snapshot.state;
    rig.frames++;
}

static void pass_one_ms(void)
{
    memory_server_run(rig.server, 1);
    post(&rig.down, &rig.guest->connection.unread);
    size_t length = take_due(&rig.down);
    if (length > 0)
        client_receive(&rig.client, rig.down.bytes.bytes, length, now_ms());
    buffer_drop_front(&rig.down.bytes, length);
    client_advance(&rig.client, now_ms());
    post(&rig.up, &rig.client.outbox);
    length = take_due(&rig.up);
    if (length > 0)
        memory_connection_send(&rig.guest->connection, rig.server, rig.up.bytes.bytes, length);
    buffer_drop_front(&rig.up.bytes, length);
    if (now_ms() >= rig.frame_due_ms) {
        draw();
        rig.frame_due_ms =
            min_int64(prediction_next_frame_ms(&rig.client.prediction, now_ms()), now_ms() + 34);
    }
}

static void next_frame(void)
{
    for (int frames = rig.frames; rig.frames == frames;)
        pass_one_ms();
}

static void pass_frames(int count)
{
    while (count-- > 0)
        next_frame();
}

static int tear_down(void **cmocka_state)
{
    client_free(&rig.client);
    buffer_free(&rig.up.bytes);
    buffer_free(&rig.down.bytes);
    memset(&rig, 0, sizeof rig);
    return close_server(cmocka_state);
}

static void play(const char *maze, int round_trip_ms, int jitter_ms)
{
    tear_down(NULL);
    HubConfig config = memory_server_defaults();
    config.maze = maze;
    config.lives = 99;
    rig.server = open_server(&config);
    rig.round_trip_ms = round_trip_ms;
    rig.jitter_ms = jitter_ms;
    rig.guest = connect_from("a");
    client_init(&rig.client, &(Greeting){.name = "ann"}, now_ms());
    client_connected(&rig.client, now_ms());
    pass_frames(15);
    client_request(&rig.client, &(ClientMessage){.type = CLIENT_READY}, now_ms());
    pass_frames(100);
    assert_int_equal(game()->phase, GAME_PLAYING);
}

static void press(Direction dir)
{
    client_steer(&rig.client, dir, now_ms());
    draw();
}

static int units_apart(const WireActor *a, const WireActor *b)
{
    Body first = course_body(a);
    Body second = course_body(b);
    return body_units_apart(&first, &second, &game()->grid);
}

/* A ring with no end, whose one ghost is walled up. */
#define RING "tests/rooms/ring.lay"

TEST(a_key_shows_in_the_next_frame_and_the_server_agrees_at_any_lag)
{
    static const int links[][2] = {{0, 0}, {80, JITTER_MS}, {FAR_MS, JITTER_MS}, {400, JITTER_MS}};
    for (int i = 0; i < COUNT_OF(links); i++) {
        play(RING, links[i][0], links[i][1]);
        const WireActor *own = &rig.shown.players[0];
        Direction dir = DIR_RIGHT;
        for (int key = 0; key < 100; key++, dir = direction_opposite(dir)) {
            press(dir);
            assert_int_equal(own->dir, dir);
            for (int frame = rng_below(&rig.rng, 8); frame >= 0; frame--) {
                WireActor before = *own;
                next_frame();
                assert_int_equal(own->dir, dir);
                assert_in_range(units_apart(own, &before), 0, UNITS_PER_TILE / 2 - 1);
            }
            for (int ms = 20 + rng_below(&rig.rng, 33); ms > 0; ms--)
                pass_one_ms();
        }
    }
}

/* How far the figure goes in each of the next frames must be about a tick's run. That is 4 units or
 * now and then 5, and a clock that is catching up can round it to one more. */
static void assert_runs_evenly(int frames)
{
    for (; frames > 0; frames--) {
        WireActor before = rig.shown.players[0];
        next_frame();
        assert_in_range(units_apart(&rig.shown.players[0], &before), 3, 6);
    }
}

TEST(movement_is_even_under_jitter_and_after_a_stall_of_the_link_or_the_server)
{
    play(RING, FAR_MS, 2 * JITTER_MS);
    press(DIR_RIGHT);
    pass_frames(2);
    assert_runs_evenly(300);
    rig.stalled_until_ms = now_ms() + 1000;
    pass_frames(32);
    assert_runs_evenly(300);
    for (int ms = 0; ms < 1000;
         ms++) { /* the server's process is stopped, and the client's is not */
        rig.server->now_us += 1000;
        client_advance(&rig.client, now_ms());
    }
    pass_frames(20);
    assert_runs_evenly(300);
}

TEST(a_line_that_had_to_be_repeated_does_not_delay_later_keys)
{
    TickClock clock = {0};
    for (int tick = 0; tick < 60; tick += 3)
        tick_clock_note_line(&clock, tick, tick * 1000 / TICKS_PER_SECOND);
    double lead = tick_clock_lead(&clock);
    tick_clock_note_line(&clock, 60, 2000 + 80);
    assert_true(tick_clock_lead(&clock) < lead + 0.1);
    for (int tick = 63; tick < 240; tick += 3) /* but jitter that lasts does */
        tick_clock_note_line(&clock, tick, tick * 1000 / TICKS_PER_SECOND + tick % 2 * 30);
    assert_true(tick_clock_lead(&clock) > lead + 2);
}

TEST(only_motion_is_predicted)
{
    play(CORRIDOR, 400, 0);
    press(DIR_RIGHT);
    pass_frames(10);
    assert_true(rig.shown.players[0].x > 3 * UNITS_PER_TILE);
    assert_int_equal(grid_count(&client_shown(&rig.client)->snapshot.maze, TILE_DOT), 1);
    assert_int_equal(rig.shown.score, 0);
    press(DIR_LEFT);
    while (rig.shown.players[0].state == WIRE_ALIVE)
        next_frame();
    assert_int_equal(game()->players[0].state, PLAYER_DOWN);
}

typedef struct {
    int turns, landed, snapped, catches, unseen_catches;
} Tally;

/* One that the figure is shown on, at two columns a tile, and that has a way to the side. */
static Direction side_way_at_junction(const WireActor *own)
{
    Body body = course_body(own);
    Point tile = body_tile(&body, &game()->grid);
    Body centre = body_at(tile, own->dir);
    Direction dir = (own->dir + (rng_below(&rig.rng, 2) ? 1 : 3)) % DIRECTION_COUNT;
    bool shown_on = body_units_apart(&body, &centre, &game()->grid) < UNITS_PER_TILE / 4;
    return shown_on && motion_is_open(&game()->grid, tile, dir) ? dir : DIR_NONE;
}

static void follow_turn(Direction dir, Tally *tally)
{
    WireActor at = rig.shown.players[0];
    Body body = course_body(&at);
    Body junction = body_at(body_tile(&body, &game()->grid), dir);
    const Body *truth = &game()->players[0].body;
    bool landed = false;
    int farthest = 0;
    for (int ms = rng_below(&rig.rng, 10); ms > 0; ms--)
        pass_one_ms();
    press(dir);
    for (int frame = 0; frame < 9; frame++) {
        if (!player_is_standing(&game()->players[0]) || game()->phase != GAME_PLAYING)
            return;
        const WireActor *own = &rig.shown.players[0];
        int across = direction_dx(dir) ? own->y - junction.y : own->x - junction.x;
        farthest = max_int(farthest, min_int(abs(across), 100) % 100);
        landed |= truth->dir == dir &&
                  (direction_dx(dir) ? truth->y == junction.y : truth->x == junction.x);
        next_frame();
    }
    tally->turns++;
    tally->landed += landed;
    tally->snapped += farthest >= UNITS_PER_TILE / 2;
}

static int nearest_hunter_units(const WireState *state)
{
    int nearest = INT32_MAX;
    for (int i = 0; i < state->ghost_count; i++)
        if (state->ghosts[i].state == GHOST_CHASE || state->ghosts[i].state == GHOST_WANDER)
            nearest = min_int(nearest, units_apart(&state->ghosts[i], &state->players[0]));
    return nearest;
}

TEST(at_150_ms_turns_land_where_they_were_seen_and_catches_were_seen_coming)
{
    play(NULL, FAR_MS, JITTER_MS);
    Tally tally = {0};
    const WireActor *own = &rig.shown.players[0];
    while (tally.catches < 3000) {
        game()->lives = 99;
        WireState before = rig.shown;
        next_frame();
        if (own->state == WIRE_DOWN && before.players[0].state != WIRE_DOWN) {
            tally.catches++;
            tally.unseen_catches += nearest_hunter_units(&before) > UNITS_PER_TILE ||
                                    nearest_hunter_units(&rig.shown) > UNITS_PER_TILE;
        }
        if (own->state > WIRE_SAFE || game()->phase != GAME_PLAYING)
            continue;
        Direction dir = side_way_at_junction(own);
        if (units_apart(own, &before.players[0]) == 0)
            press(rng_below(&rig.rng, DIRECTION_COUNT));
        else if (dir != DIR_NONE && nearest_hunter_units(&rig.shown) > 5 * UNITS_PER_TILE)
            follow_turn(dir, &tally);
        else if (dir != DIR_NONE)
            press(dir);
    }
    print_message("%d of %d turns landed and %d snapped back; %d of %d catches came from afar\n",
                  tally.landed, tally.turns, tally.snapped, tally.unseen_catches, tally.catches);
    assert_true(tally.turns > 500);
    assert_true(100 * tally.landed >= 99 * tally.turns && 100 * tally.snapped < tally.turns);
    assert_true(100 * tally.unseen_catches < 2 * tally.catches);
}

enum { RING_JUNCTION_X = 17 * UNITS_PER_TILE };

/* Returns where the figure was last drawn: a tick's run past the ring's only junction. */
static int overrun_junction(void)
{
    play(RING, FAR_MS, 0);
    press(DIR_RIGHT);
    while (rig.shown.players[0].x <= RING_JUNCTION_X + UNITS_PER_TILE / 4)
        next_frame();
    return rig.shown.players[0].x;
}

TEST(a_late_turn_is_drawn_from_its_junction_and_never_farther_past_it)
{
    for (int late_ms = 0; late_ms < 33; late_ms += 3) {
        int seen_x = overrun_junction();
        for (int ms = 0; ms < late_ms; ms++)
            pass_one_ms();
        press(DIR_DOWN);
        assert_int_equal(rig.shown.players[0].dir, DIR_DOWN);
        for (int frame = 0; frame < 15; frame++, next_frame())
            assert_in_range(rig.shown.players[0].x, RING_JUNCTION_X, seen_x);
        assert_int_equal(rig.shown.players[0].x, RING_JUNCTION_X);
        assert_int_equal(game()->players[0].body.x, RING_JUNCTION_X);
    }
}

TEST(a_late_turn_is_not_drawn_if_a_ghost_is_on_its_junction)
{
    overrun_junction();
    RoomState *room_state = &rig.client.room_state;
    room_state->snapshot.state.ghosts[0] = (WireActor){
        .x = RING_JUNCTION_X, .y = UNITS_PER_TILE, .dir = DIR_UP, .state = GHOST_HUNTED};
    timeline_confirm(&rig.client.prediction.timeline, room_state, true);
    press(DIR_DOWN);
    assert_int_equal(rig.shown.players[0].dir, DIR_RIGHT);
}

AFTER_ALL(tear_down);
