#include <string.h>

#include "client/term/cells/render.h"
#include "client/view/pages/pages.h"
#include "common/base/array.h"
#include "tests/unit/client_rig.h"

enum { COLUMNS = 80, ROWS = 24, SECONDS = 5, FRAMES = SECONDS * TICKS_PER_SECOND };

static int count_sparks(ClientRig *rig)
{
    rig_screen(rig, COLUMNS, ROWS);
    int sparks = 0;
    bool actor_drawn = false;
    for (const DrawItem *item = rig->canvas.items;
         item < rig->canvas.items + rig->canvas.item_count; item++) {
        bool in_maze = item->place.projection.pitch >= TEXT_PITCH;
        actor_drawn |= in_maze && (item->kind == DRAW_PLAYER || item->kind == DRAW_GHOST);
        if (item->kind == DRAW_PROP && item->prop.kind == PROP_SPARK) {
            assert_false(actor_drawn);
            sparks++;
        }
    }
    return sparks;
}

static void send_event(ClientRig *rig, GameEventKind kind, int points)
{
    rig->room.state.events[0] = (GameEvent){kind, 1, {4, 3}, points, NOBODY};
    rig->room.state.event_count = 1;
    rig_send_tick(rig);
}

/* Returns the most sparks at a time. Once it is over, the effect asks for no more pictures. */
static int watch_effect(ClientRig *rig)
{
    int most = 0;
    for (int ms = 0; ms < 2000; ms += 100, rig->now_ms += 100) {
        int sparks = count_sparks(rig);
        most = sparks > most ? sparks : most;
    }
    assert_int_equal(count_sparks(rig), 0);
    assert_true(rig->canvas.stale_at_ms > rig->now_ms + 100);
    return most;
}

static int watch_all_moments(ClientRig *rig)
{
    static const GameEventKind kinds[] = {EVENT_CAUGHT, EVENT_REVIVE, EVENT_GHOST, EVENT_LINK};
    rig->room.phase = PHASE_PLAYING;
    rig->room.stars = 0;
    rig_send_room(rig);
    for (int i = 0; i < COUNT_OF(kinds); i++) {
        send_event(rig, kinds[i], 0);
        assert_true(watch_effect(rig) > 0);
    }
    rig->room.phase = PHASE_CLEARED;
    rig_send_room(rig);
    int cleared = watch_effect(rig);
    assert_true(cleared > 0);
    rig->room.mode = MODE_JOURNEY;
    rig->room.level += STAGES_PER_WORLD - rig->room.level % STAGES_PER_WORLD;
    rig->room.stars = STAR_CLEARED;
    rig_send_room(rig);
    int won = watch_effect(rig);
    assert_true(won > cleared);
    return won;
}

RIG_TEST(each_moment_has_a_short_effect_behind_the_actors)
{
    rig_seat(rig, 0);
    int full = watch_all_moments(rig);
    rig->canvas.calm = true;
    assert_true(watch_all_moments(rig) < full / 2);
}

RIG_TEST(a_figure_does_not_hide_the_points_that_it_won)
{
    rig->room.state.players[1].x = 4 * UNITS_PER_TILE;
    rig_seat(rig, 0);
    send_event(rig, EVENT_GHOST, 1600);
    assert_contains(rig_screen(rig, COLUMNS, ROWS), "+1600");
}

/* With everybody standing still, a flash is a cell's change and change back. Returns the most
 * changes of any cell in any second. */
static int most_changes(ClientRig *rig)
{
    static Cell shown[FRAMES][COLUMNS * ROWS];
    CellGrid grid = {.display = {GLYPHS_UNICODE, true}};
    rig_send_room(rig);
    rig->now_ms += 5000;
    for (int frame = 0; frame < FRAMES; frame++) {
        rig->now_ms += 1000 / TICKS_PER_SECOND;
        rig->room.state.hunted_ticks -= rig->room.state.hunted_ticks > 0;
        rig_send_tick(rig);
        rig_screen(rig, COLUMNS, ROWS);
        render_cells(&rig->canvas, &grid);
        memcpy(shown[frame], grid.cells, sizeof shown[frame]);
    }
    cells_free(&grid);
    int most = 0;
    for (int cell = 0; cell < COLUMNS * ROWS; cell++) {
        for (int first = 1; first + TICKS_PER_SECOND <= FRAMES; first++) {
            int changes = 0;
            for (int frame = first; frame < first + TICKS_PER_SECOND; frame++)
                changes += memcmp(&shown[frame][cell].style, &shown[frame - 1][cell].style,
                                  sizeof(Style)) != 0;
            most = changes > most ? changes : most;
        }
    }
    return most;
}

static void set_all_that_blinks(ClientRig *rig, Phase phase)
{
    WireState *state = &rig->room.state;
    rig->room.phase = phase;
    state->players[0].state = WIRE_SAFE;
    state->players[1].state = WIRE_DOWN;
    state->ghosts[0].state = GHOST_HUNTED;
    state->hunted_ticks = FRAMES + TICKS_PER_SECOND / 2;
}

RIG_TEST(nothing_flashes_more_than_three_times_a_second_and_calm_not_at_all)
{
    static const Phase phases[] = {PHASE_COUNTDOWN, PHASE_PLAYING, PHASE_CLEARED};
    rig_seat(rig, 0);
    for (int i = 0; i < COUNT_OF(phases); i++) {
        rig->canvas.calm = false;
        set_all_that_blinks(rig, phases[i]);
        assert_in_range(most_changes(rig), 4, 6);
        rig->canvas.calm = true;
        set_all_that_blinks(rig, phases[i]);
        assert_in_range(most_changes(rig), 0, 1); /* the ghost turns white */
    }
}

RIG_TEST(a_fast_replay_does_not_blink)
{
    set_all_that_blinks(rig, PHASE_CLEARED);
    rig_seat(rig, 0);
    Replay replay = {.recording = &(Recording){.length_us = 1},
                     .room_state = rig->client.room_state};
    for (replay.speed_quarters = 4; replay.speed_quarters <= 8; replay.speed_quarters *= 2) {
        int lit = 0;
        for (int tick = 0; tick < TICKS_PER_SECOND; tick++) {
            replay.room_state.snapshot.state.tick = tick;
            canvas_begin(&rig->canvas, COLUMNS, ROWS, 0);
            game_view_draw_replay(&rig->canvas, &rig->camera, &replay);
            for (int i = 0; i < rig->canvas.item_count; i++)
                lit += rig->canvas.items[i].kind == DRAW_MAZE &&
                       rig->canvas.items[i].maze.wall_ink == INK_BRIGHT;
        }
        assert_int_equal(lit > 0, replay.speed_quarters == 4);
    }
}

RIG_TEST(no_figure_cuts_into_its_own_label)
{
    static const Point windows[] = {{80, 24}, {100, 30}, {160, 50}};
    /* The maze's height decides the size of its tiles. */
    for (int height = 9; height <= 23; height += 2) {
        grid_free(&rig->room.maze);
        rig->room.maze = grid_new(19, height, TILE_FLOOR);
        for (int y = 0; y < 4 * UNITS_PER_TILE; y += 3) {
            rig->room.state.players[0] =
                (WireActor){0, 4 * UNITS_PER_TILE, y, DIR_DOWN, .state = WIRE_SAFE};
            rig->room.state.players[1].x = 9 * UNITS_PER_TILE;
            rig->room.state.ghosts[0] =
                (WireActor){0, 14 * UNITS_PER_TILE, y, DIR_DOWN, .state = GHOST_WANDER};
            if (rig->client.connection != CONNECTION_SEATED)
                rig_seat(rig, 0);
            rig->client.overlay_wanted = true;
            rig_send_room(rig);
            for (int i = 0; i < COUNT_OF(windows); i++) {
                assert_contains(rig_screen(rig, windows[i].x, windows[i].y), " YOU ");
                assert_int_equal(rig_count(rig->text.bytes, "wander"), 2); /* and in the panel */
            }
        }
    }
}

RIG_TEST(points_that_are_won_in_one_place_stand_apart)
{
    rig_seat(rig, 0);
    send_event(rig, EVENT_REVIVE, 500);
    send_event(rig, EVENT_LINK, 500);
    assert_contains(rig_screen(rig, COLUMNS, ROWS), "saved! +500");
    assert_contains(rig->text.bytes, "link! +500");
    assert_lacks(rig->text.bytes, "5000");
}

RIG_TEST(nobody_calls_for_a_rescue_once_play_has_stopped)
{
    static const Phase phases[] = {PHASE_PLAYING, PHASE_CLEARED, PHASE_OVER};
    grid_free(&rig->room.maze);
    rig->room.maze = grid_new(29, 23, TILE_FLOOR);
    rig->room.state.players[1] =
        (WireActor){1,      UNITS_PER_TILE,     21 * UNITS_PER_TILE,
                    DIR_UP, .state = WIRE_DOWN, .down_ticks = 9 * TICKS_PER_SECOND};
    rig->room.state.players[0].y = 21 * UNITS_PER_TILE;
    rig->room.state.players[0].x = 20 * UNITS_PER_TILE;
    rig_seat(rig, 0);
    for (int i = 0; i < COUNT_OF(phases); i++) {
        rig->room.phase = phases[i];
        rig_send_room(rig);
        assert_int_equal(rig_count(rig_screen(rig, COLUMNS, ROWS), "save me!"),
                         phases[i] == PHASE_PLAYING);
    }
}
