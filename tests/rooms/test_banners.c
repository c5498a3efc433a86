/* Where the banners lie over the real mazes, in the smallest window that shows those whole. */
#include "client/view/pages/pages.h"
#include "tests/rooms/guests.h"

static Client client;
static Canvas canvas = {.max_scale = MAX_SCALE, .coloured = true};

static int64_t now_ms(void)
{
    return the_server()->now_us / 1000;
}

static void pass(Guest *guest, int ms)
{
    for (MemoryConnection *connection = &guest->connection; ms > 0; ms -= 10) {
        client_advance(&client, now_ms());
        if (client.outbox.length > 0)
            memory_connection_send(connection, the_server(), client.outbox.bytes,
                                   client.outbox.length);
        buffer_clear(&client.outbox);
        memory_server_run(the_server(), 10);
        if (connection->unread.length > 0)
            client_receive(&client, connection->unread.bytes, connection->unread.length, now_ms());
        buffer_clear(&connection->unread);
    }
}

static int tear_down(void **state)
{
    client_free(&client);
    canvas_free(&canvas);
    return close_server(state);
}

static Guest *enter_stage(int stage)
{
    tear_down(NULL);
    open_server(NULL);
    Guest *guest = connect_from("loopback");
    client_init(&client, &(Greeting){.name = "ann"}, now_ms());
    client_connected(&client, now_ms());
    pass(guest, 50);
    SettingsChange change = {
        {.mode = MODE_JOURNEY, .skipped_stages = stage - 1}, .has_mode = true, .has_stage = true};
    client_request(&client, &(ClientMessage){.type = CLIENT_SETTINGS, .settings = change},
                   now_ms());
    pass(guest, 50);
    assert_int_equal(client.room_state.snapshot.level, stage);
    return guest;
}

typedef struct {
    Projection projection;
    Rect banner;
} Picture;

static Picture draw(void)
{
    Picture picture = {0};
    canvas_begin(&canvas, 80, 24, now_ms());
    game_view_draw(&canvas, &(Camera){0}, &client, &(Controls){0});
    for (const DrawItem *item = canvas.items; item < canvas.items + canvas.item_count; item++) {
        if (item->kind == DRAW_MAZE)
            picture.projection = item->place.projection;
        else if (item->kind == DRAW_FILL && item->fill.glyph == u'│')
            picture.banner = item->fill.area;
    }
    assert_false(rect_is_empty(picture.banner));
    return picture;
}

static bool hides(Picture picture, const WireActor *actor)
{
    return rects_meet(picture.banner,
                      place_figure_cells((Place){picture.projection, {actor->x, actor->y}}));
}

static void assert_spares_actors(Picture picture)
{
    const WireState *state = &client.room_state.snapshot.state;
    for (int i = 0; i < state->player_count; i++)
        assert_false(hides(picture, &state->players[i]));
    for (int i = 0; i < state->ghost_count; i++)
        assert_false(wire_ghost_is_hunter(&state->ghosts[i]) && hides(picture, &state->ghosts[i]));
}

TEST(no_stages_lobby_hides_a_gate_a_plate_or_a_player)
{
    for (int stage = 1; stage <= JOURNEY_STAGES; stage++) {
        enter_stage(stage);
        Picture picture = draw();
        const Grid *maze = &client.room_state.snapshot.maze;
        assert_spares_actors(picture);
        for (int i = 0; i < grid_area(maze); i++) {
            Point cell = place_cell(place_of_tile(picture.projection, grid_point(maze, i)));
            if ((maze->tiles[i] == TILE_GATE || maze->tiles[i] == TILE_PLATE) &&
                rect_contains(picture.banner, cell))
                fail_msg("stage %d has a %c under its banner", stage, maze->tiles[i]);
        }
    }
}

TEST(the_countdown_after_a_pause_hides_no_hunter_and_no_player)
{
    for (int stage = 1; stage <= JOURNEY_STAGES; stage++) {
        Guest *guest = enter_stage(stage);
        client_say(&client, CLIENT_READY, now_ms());
        pass(guest, 3500);
        for (int second = 0; second < 20; second++) {
            pass(guest, 1000);
            Phase phase = client.room_state.snapshot.phase;
            client.room_state.snapshot.phase = PHASE_COUNTDOWN;
            if (phase == PHASE_PLAYING)
                assert_spares_actors(draw());
            client.room_state.snapshot.phase = phase;
        }
    }
}

AFTER_ALL(tear_down);
