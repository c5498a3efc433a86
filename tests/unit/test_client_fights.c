/* What the screen shows of a fight with a boss. */
#include <string.h>

#include "tests/unit/client_rig.h"
#include "tests/unit/screen_text.h"

/* That stage of the journey, with no walls. */
static WireState *open_arena(ClientRig *rig, int stage)
{
    grid_free(&rig->room.maze);
    rig->room.maze = grid_new(29, 19, TILE_FLOOR);
    rig_set_mode(rig, MODE_JOURNEY, stage);
    return &rig->room.state;
}

RIG_TEST(every_boss_shows_its_name_its_health_its_warning_and_when_it_is_exposed)
{
    rig_seat(rig, 0);
    for (BossId kind = BOSS_WARDEN; kind < BOSS_COUNT; kind++) {
        rig_set_mode(rig, MODE_JOURNEY, (int)kind * STAGES_PER_WORLD);
        WireBoss *boss = &rig->room.state.team.boss;
        *boss = (WireBoss){kind, 3, 4, NOBODY, .blasts = {1, {{{4, 3}, 4}}}};
        rig->room.state.ghosts[0].state = GHOST_WARNING;
        rig_send_room(rig);
        const char *screen = rig_screen(rig, 160, 50);
        assert_contains(screen, bosses[kind].name);
        assert_contains(screen, " 3/4");
        assert_contains(screen, "! !");
        assert_contains(screen, "It strikes!");
        boss->blasts.count = 0;
        rig->room.state.ghosts[0].state = GHOST_EXPOSED;
        rig_send_room(rig);
        screen = rig_screen(rig, 160, 50);
        assert_contains(screen, bosses[kind].plight);
        assert_lacks(screen, "! !");
    }
}

RIG_TEST(in_a_fight_each_player_is_told_its_own_job_in_full_whatever_the_news)
{
    rig_seat(rig, 0);
    for (BossId kind = BOSS_WARDEN; kind < BOSS_COUNT; kind++) {
        rig_set_mode(rig, MODE_JOURNEY, (int)kind * STAGES_PER_WORLD);
        for (int i = 0; i < 4; i++) {
            bool is_exposed = i / 2, is_marked = i % 2;
            const char *const *advice = is_exposed ? bosses[kind].to_hurt : bosses[kind].to_expose;
            rig->room.state.team.boss =
                (WireBoss){kind, 3, 4, .mark = !is_marked, .exposed_ticks = is_exposed};
            rig->room.state.ghosts[0].state = is_exposed ? GHOST_EXPOSED : GHOST_STALKING;
            rig_send_room(rig);
            const char *screen = rig_after_event(rig, EVENT_LIFE_LOST, NOBODY);
            rig->room.state.event_count = 0;
            assert_contains(screen, "The team lost a life.");
            assert_contains(screen, advice[is_marked && advice[1]]);
        }
    }
}

static bool is_filled(const CellGrid *grid, int x, int y)
{
    const Cell *cell = &grid->cells[y * grid->width + x];
    return cell->style.paper != INK_DARK ||
           (cell->glyph >= u'▀' && cell->glyph <= u'▟' && cell->glyph != u'░' &&
            cell->glyph != u'▒' && cell->style.ink != INK_DOT);
}

/* No filled cell of the player's has one of anything else's above, below or beside it. */
static void assert_player_stands_apart(const Canvas *canvas, Display display)
{
    int own = 0, filled = 0;
    while (canvas->items[own].kind != DRAW_PLAYER || canvas->items[own].player.number > 0)
        own++;
    CellGrid grid = {.display = display};
    render_cells(canvas, &grid);
    for (int i = 0; i < grid.width * grid.height; i++) {
        if (grid.items[i] != own || !is_filled(&grid, i % grid.width, i / grid.width))
            continue;
        filled++;
        for (Direction dir = 0; dir < DIR_NONE; dir++) {
            int x = i % grid.width + direction_dx(dir), y = i / grid.width + direction_dy(dir);
            assert_true(grid.items[y * grid.width + x] == own || !is_filled(&grid, x, y));
        }
    }
    assert_true(filled >= 2);
    cells_free(&grid);
}

RIG_TEST(without_colour_a_player_stands_apart_from_a_boss_its_tail_its_strike_and_its_label)
{
    WireState *state = open_arena(rig, 8);
    state->ghost_count = 2;
    rig->canvas.coloured = false;
    rig_seat(rig, 0);
    for (int i = 0; i < 2 * 9 * 17; i++) {
        bool warns = i % 2;
        state->team.boss = (WireBoss){BOSS_WORM, 2, 7, NOBODY, .blasts = {warns, {{{14, 9}, 5}}}};
        for (int id = 0; id < 2; id++)
            state->ghosts[id] = (WireActor){id, (14 + 2 * id) * UNITS_PER_TILE, 9 * UNITS_PER_TILE,
                                            .state = warns ? GHOST_WARNING : GHOST_EXPOSED};
        state->players[0].x = (20 + i / 2 / 9) * UNITS_PER_TILE / 2;
        state->players[0].y = (5 + i / 2 % 9) * UNITS_PER_TILE;
        rig_send_room(rig);
        for (int look = 0; look < 3; look++) {
            Display display = {look ? GLYPHS_UNICODE : GLYPHS_ASCII, false};
            rig->canvas.max_scale = display_max_scale(display);
            rig_screen(rig, look < 2 ? 80 : 120, look < 2 ? 24 : 36);
            assert_player_stands_apart(&rig->canvas, display);
        }
    }
}

static int count_bar_cells(const Canvas *canvas)
{
    CellGrid grid = {.display = {GLYPHS_UNICODE, true}};
    render_cells(canvas, &grid);
    int count = 0;
    for (int x = 0; x < grid.width; x++)
        count += is_filled(&grid, x, grid.height - 2);
    cells_free(&grid);
    return count;
}

RIG_TEST(the_time_left_to_hurt_a_boss_runs_out_on_its_label_and_behind_the_advice)
{
    WireState *state = open_arena(rig, 12);
    state->team.boss = (WireBoss){BOSS_TWINS, 9, 9, .mark = NOBODY};
    state->ghosts[0].state = GHOST_EXPOSED;
    state->team.boss.exposed_ticks = 8 * TICKS_PER_SECOND;
    rig_seat(rig, 0);
    assert_contains(rig_screen(rig, 80, 24), " Your twin is edible! 8s ");
    assert_int_equal(count_bar_cells(&rig->canvas), 79);
    state->team.boss.exposed_ticks = 2 * TICKS_PER_SECOND;
    rig_send_tick(rig);
    assert_contains(rig_screen(rig, 80, 24), " Your twin is edible! 2s ");
    assert_contains(rig->text.bytes, bosses[BOSS_TWINS].to_hurt[0]);
    assert_int_equal(count_bar_cells(&rig->canvas), 79 / 4);
    state->ghosts[0].state = GHOST_PINNED;
    rig_send_tick(rig);
    assert_contains(rig_screen(rig, 80, 24), " Your twin is bitten! 2s ");
    assert_contains(rig->text.bytes, PINNED_ADVICE);
}

RIG_TEST(two_people_are_each_given_a_twin_and_a_bots_partner_is_not)
{
    WireState *state = open_arena(rig, 12);
    state->ghost_count = 2;
    for (int id = 0; id < 2; id++)
        state->ghosts[id] = (WireActor){id, 14 * UNITS_PER_TILE, (5 + 9 * id) * UNITS_PER_TILE,
                                        .state = GHOST_EXPOSED};
    rig_seat(rig, 0);
    for (int mark = 0; mark < 2; mark++) {
        state->team.boss = (WireBoss){BOSS_TWINS, 9, 9, .mark = mark};
        rig_send_room(rig);
        const char *screen = rig_screen(rig, 80, 24);
        assert_contains(screen, "Your twin is edible!");
        assert_contains(screen, "bob's twin is edible!");
        assert_true(strstr(screen, "Your twin") < strstr(screen, "bob's twin"));
        assert_int_equal(rig_count(screen, "/\\2/\\"), 1);
    }
    rig->room.roster[1].bot = true;
    rig_send_room(rig);
    assert_lacks(rig_screen(rig, 80, 24), "Your twin");
}

RIG_TEST(the_labels_of_a_crowd_are_all_whole_and_hide_nobody)
{
    WireState *state = open_arena(rig, 12);
    state->team.boss = (WireBoss){BOSS_TWINS, 3, 4, .mark = NOBODY};
    state->ghost_count = 2;
    rig_seat(rig, 0);
    for (int x = 1; x < 25; x++) {
        for (int y = 1; y < 18; y++) {
            Point at = {x * UNITS_PER_TILE, y * UNITS_PER_TILE};
            for (int id = 0; id < 2; id++)
                state->ghosts[id] = (WireActor){id, at.x, at.y, .state = GHOST_STALKING};
            state->players[0] = (WireActor){0, at.x, at.y, .state = WIRE_SAFE};
            state->players[1] = (WireActor){1, at.x + 3 * UNITS_PER_TILE, at.y, .state = WIRE_DOWN,
                                            .down_ticks = TICKS_PER_SECOND};
            rig_send_room(rig);
            static const char *const parts[] = {"Your twin", "bob's twin", " YOU ", " save me! 1s ",
                                                "x_x"};
            rig_screen(rig, 80, 24);
            for (int i = 0; i < COUNT_OF(parts); i++)
                assert_contains(rig->text.bytes, parts[i]);
        }
    }
}
