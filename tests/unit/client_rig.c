#include "tests/unit/client_rig.h"

#include <string.h>

#include "client/input/decoder.h"
#include "client/view/pages/pages.h"
#include "common/base/text.h"
#include "tests/unit/screen_text.h"

enum { UNIT = 16 };

void rig_start(ClientRig *rig)
{
    *rig = (ClientRig){
        .now_ms = 1000,
        .canvas = screen_canvas(),
        .room = {.state = {.tick = 100,
                           .player_count = 2,
                           .ghost_count = 1,
                           .players = {{0, UNIT, UNIT, DIR_RIGHT, .state = WIRE_ALIVE},
                                       {1, UNIT, 3 * UNIT, DIR_RIGHT, .state = WIRE_ALIVE}},
                           .ghosts = {{0, 7 * UNIT, 3 * UNIT, DIR_LEFT, .state = GHOST_WANDER}}},
                 .phase = PHASE_PLAYING,
                 .level = 1,
                 .lives = 3,
                 .maze = grid_new(9, 5, TILE_WALL),
                 .roster = {{.id = 0, .name = "ann"}, {.id = 1, .name = "bob"}},
                 .roster_count = 2,
                 .paused_by = NOBODY,
                 .settings = {"tour", .difficulty = DIFFICULTY_NORMAL}},
    };
    memcpy(rig->room.maze.tiles,
           "%%%%%%%%%"
           "% .....o%"
           "%.%%%%%.%"
           "  ...... "
           "%%%%%%%%%",
           grid_area(&rig->room.maze));
    client_init(&rig->client, &(Greeting){.name = "ann", .room = "den", .key = "sesame"},
                rig->now_ms);
}

void rig_seat(ClientRig *rig, int id)
{
    client_connected(&rig->client, rig->now_ms);
    ServerMessage message = {.type = SERVER_WELCOME,
                             .welcome = {PROTOCOL_VERSION, id, "secret", "den", TICKS_PER_SECOND,
                                         UNIT, 2, .mazes = {"tour", "orbit"}}};
    journey_plan_fill(&message.welcome.journey);
    rig_send(rig, message);
    rig_send_room(rig);
    assert_int_equal(rig->client.connection, CONNECTION_SEATED);
}

void rig_free(ClientRig *rig)
{
    controls_free(&rig->controls);
    client_free(&rig->client);
    grid_free(&rig->room.maze);
    buffer_free(&rig->sent);
    buffer_free(&rig->text);
    canvas_free(&rig->canvas);
}

void rig_send_text(ClientRig *rig, const char *text)
{
    client_receive(&rig->client, text, strlen(text), rig->now_ms);
    controls_advance(&rig->controls, &rig->client, rig->now_ms);
    client_advance(&rig->client, rig->now_ms);
}

void rig_send(ClientRig *rig, ServerMessage message)
{
    Buffer line = {0};
    server_message_encode(&message, &line);
    rig_send_text(rig, line.bytes);
    buffer_free(&line);
}

void rig_send_room(ClientRig *rig)
{
    rig_send(rig, (ServerMessage){.type = SERVER_SNAPSHOT, .snapshot = rig->room});
}

void rig_send_tick(ClientRig *rig)
{
    rig->room.state.tick++;
    rig_send(rig, (ServerMessage){.type = SERVER_TICK, .tick = rig->room.state});
    rig->room.state.eaten_count = rig->room.state.event_count = 0;
}

void rig_wait(ClientRig *rig, int64_t span_ms)
{
    int64_t end_ms = rig->now_ms + span_ms;
    for (int64_t due_ms; (due_ms = client_advance(&rig->client, rig->now_ms)) <= end_ms;) {
        assert_true(due_ms > rig->now_ms);
        rig->now_ms = due_ms;
    }
    rig->now_ms = end_ms;
}

static void press(void *self, Key key)
{
    ClientRig *rig = self;
    controls_press(&rig->controls, &rig->client, key, rig->now_ms);
    client_advance(&rig->client, rig->now_ms);
}

void rig_type(ClientRig *rig, const char *bytes)
{
    KeyDecoder decoder = {.on_key = press, .owner = rig};
    decoder_feed(&decoder, bytes, strlen(bytes), 0);
    decoder_advance(&decoder, NEVER_MS - 1);
}

const char *rig_sent(ClientRig *rig)
{
    buffer_free(&rig->sent);
    rig->sent = rig->client.outbox;
    rig->client.outbox = (Buffer){0};
    return rig->sent.bytes ? rig->sent.bytes : "";
}

const char *rig_canvas_text(ClientRig *rig)
{
    return screen_text(&rig->canvas, &rig->text);
}

const char *rig_screen(ClientRig *rig, int columns, int rows)
{
    canvas_begin(&rig->canvas, columns, rows, rig->now_ms);
    game_view_draw(&rig->canvas, &rig->camera, &rig->client, &rig->controls);
    return rig_canvas_text(rig);
}

int rig_count(const char *text, const char *part)
{
    int count = 0;
    for (; (text = strstr(text, part)); text++)
        count++;
    return count;
}

void rig_set_mode(ClientRig *rig, ModeId mode, int level)
{
    rig->room.mode = rig->room.settings.mode = mode;
    rig->room.level = level;
    TEXT_COPY(rig->room.maze_name, modes[mode].has_stages ? journey_stage(level)->name : "");
    rig->room.state.team = (WireTeam){.present = true, .multiplier = 1, .item = ITEM_NONE};
}

const char *rig_after_event(ClientRig *rig, GameEventKind kind, int player)
{
    rig->room.state.events[rig->room.state.event_count++] =
        (GameEvent){kind, player, {1, 1}, 0, NOBODY};
    rig_send_tick(rig);
    return rig_screen(rig, 80, 24);
}
