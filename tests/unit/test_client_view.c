/* What the screen shows, as a grid of cells. */
#include <stdlib.h>
#include <string.h>

#include "client/view/widgets/pen.h"
#include "common/base/array.h"
#include "tests/unit/client_rig.h"
#include "tests/unit/screen_text.h"

static const Display displays[] = {{GLYPHS_UNICODE, true},
                                   {GLYPHS_UNICODE, false},
                                   {GLYPHS_CONSOLE, true},
                                   {GLYPHS_ASCII, true},
                                   {GLYPHS_ASCII, false}};

static const char *screen_after_tick(ClientRig *rig)
{
    rig_send_tick(rig);
    return rig_screen(rig, 80, 24);
}

/* Without colour, a figure at this size is three characters. */
static const char *plain_screen_after_tick(ClientRig *rig)
{
    rig->canvas.coloured = false;
    screen_after_tick(rig);
    return screen_text_on((Display){GLYPHS_UNICODE, false}, &rig->canvas, &rig->text);
}

RIG_TEST(walls_join_and_a_tile_is_two_columns)
{
    rig_seat(rig, 0);
    const char *screen = plain_screen_after_tick(rig);
    assert_contains(screen, "╭─▼─────────────╮");
    assert_contains(screen, "│(< · · · · · • │");
    assert_contains(screen, "╯ · ╶───────╴ · ╰");
    assert_contains(screen, "  2< · · · · ·/ö\\");
}

RIG_TEST(a_player_takes_half_steps_and_its_mouth_faces_its_way)
{
    rig_seat(rig, 0);
    WireActor *ann = &rig->room.state.players[0];
    ann->x = 24;
    assert_contains(plain_screen_after_tick(rig), "│ (-· ·");
    *ann = (WireActor){.x = 16, .y = 16, .dir = DIR_LEFT};
    assert_contains(plain_screen_after_tick(rig), "│ >)· ·");
    ann->dir = DIR_UP;
    assert_contains(plain_screen_after_tick(rig), "│(V)· ·");
}

RIG_TEST(in_colour_a_figure_is_round_and_reaches_the_walls)
{
    rig->room.state.players[0].x = 4 * 16;
    rig_seat(rig, 0);
    const char *screen = rig_screen(rig, 80, 24);
    assert_contains(screen, "╭──────▃▄▖──────╮");
    assert_contains(screen, "│   · ▐ ◄ · · ● │");
    assert_contains(screen, "▐2◄ · · · · ▐• •▌");
}

RIG_TEST(an_actor_in_a_tunnels_mouth_shows_at_both_ends)
{
    rig_seat(rig, 0);
    rig->room.state.ghosts[0].x = 8 * 16 + 8;
    assert_int_equal(rig_count(plain_screen_after_tick(rig), "ö"), 3); /* and once in the panel */
}

/* The glyphs and reverse video of a picture, which is all that is left without colour. */
static uint64_t shape_of(const Canvas *canvas, Display display)
{
    CellGrid grid = {.display = display};
    render_cells(canvas, &grid);
    uint64_t hash = 0;
    for (int i = 0; i < grid.width * grid.height; i++)
        hash = hash * 1000003 + 2 * grid.cells[i].glyph + (grid.cells[i].style.paper != INK_DARK);
    cells_free(&grid);
    return hash;
}

static void assert_shapes_differ(Canvas *canvas, Display display, int scale)
{
    static const GhostPose ghosts[] = {{.state = GHOST_WANDER, .character = 0},
                                       {.state = GHOST_WANDER, .character = 1},
                                       {.state = GHOST_WANDER, .character = 2},
                                       {.state = GHOST_WANDER, .character = 3},
                                       {.state = GHOST_CHASE, .character = 0},
                                       {.state = GHOST_CHASE, .character = 1},
                                       {.state = GHOST_HUNTED},
                                       {.state = GHOST_HUNTED, .flash = true},
                                       {.state = GHOST_RETURNING},
                                       {.state = GHOST_STUNNED},
                                       {.state = GHOST_IN_BOX}};
    static const PlayerPose players[] = {{.state = POSE_ALIVE, .ink = INK_PLAYER},
                                         {.state = POSE_ALIVE, .ink = INK_PLAYER, .number = 2},
                                         {.state = POSE_ALIVE, .ink = INK_PLAYER, .number = 3},
                                         {.state = POSE_SAFE, .ink = INK_PLAYER, .blink = true},
                                         {.state = POSE_DOWN, .ink = INK_PLAYER},
                                         {.state = POSE_AWAY, .ink = INK_PLAYER}};
    uint64_t shapes[COUNT_OF(ghosts) + COUNT_OF(players)];
    for (int i = 0; i < COUNT_OF(shapes); i++) {
        int player = i - COUNT_OF(ghosts);
        Place place = place_at_half_block((Point){8, 9}, scale);
        canvas_begin(canvas, 17, 11, 0);
        if (player < 0)
            canvas_ghost(canvas, place, ghosts[i]);
        else
            canvas_player(canvas, place, players[player]);
        shapes[i] = shape_of(canvas, display);
        /* Where ghosts are blocks of colour, they have no letter. Their states still differ. */
        bool needs_letter = player < 0 && ghosts[i].character > 0;
        if (needs_letter && display.colour && display_has_blocks(display))
            continue;
        for (int earlier = 0; earlier < i; earlier++)
            if (shapes[earlier] == shapes[i])
                fail_msg("poses %d and %d look alike at scale %d", earlier, i, scale);
    }
}

RIG_TEST(no_actor_or_state_differs_by_colour_alone)
{
    for (int i = 0; i < COUNT_OF(displays); i++)
        for (int scale = TEXT_SCALE; scale <= display_max_scale(displays[i]); scale++)
            assert_shapes_differ(&rig->canvas, displays[i], scale);
}

static int count_flashes(ClientRig *rig, int from_ticks, int to_ticks)
{
    int flashes = 0;
    for (int left = from_ticks; left > to_ticks; left--) {
        rig->room.state.hunted_ticks = left;
        flashes += rig_count(screen_after_tick(rig), "•!•") > 0;
    }
    return flashes;
}

RIG_TEST(hunted_ghosts_flash_only_near_the_end)
{
    rig_seat(rig, 0);
    rig->room.state.ghosts[0].state = GHOST_HUNTED;
    assert_int_equal(count_flashes(rig, 180, 60), 0);
    assert_in_range(count_flashes(rig, 60, 0), 28, 32);
    assert_int_equal(count_flashes(rig, 30, 15), 0);
    assert_in_range(count_flashes(rig, 15, 0), 5, 10);
}

RIG_TEST(points_and_callouts_show_in_place_and_pass)
{
    rig_seat(rig, 0);
    rig->room.state.events[0] = (GameEvent){EVENT_FRUIT, 0, {4, 1}, 400, NOBODY};
    rig->room.state.event_count = 1;
    rig_send(rig, (ServerMessage){.type = SERVER_CALLOUT, .callout = {1, CALLOUT_WAIT}});
    assert_contains(plain_screen_after_tick(rig), "╭─▼───+400──────╮");
    assert_contains(rig->text.bytes, " wait! ─────");
    rig->now_ms = rig->canvas.stale_at_ms;
    assert_lacks(rig_screen(rig, 80, 24), "+400");
    rig->room.state.players[1].state = WIRE_DOWN;
    rig->room.state.players[1].down_ticks = 200;
    rig->now_ms = rig->canvas.stale_at_ms;
    assert_contains(plain_screen_after_tick(rig), "save me! 7s");
    assert_contains(rig->text.bytes, "down 7s");
    rig->room.state.players[0].state = WIRE_AWAY;
    assert_contains(plain_screen_after_tick(rig), "back in 7s");
}

RIG_TEST(the_overlay_shows_state_target_and_path)
{
    rig->room.state.ghosts[0].state = GHOST_CHASE;
    rig_seat(rig, 0);
    GhostPlan plan = {.id = 0,
                      .prey = 1,
                      .target = {3, 3},
                      .path_length = 4,
                      .path = {{6, 3}, {5, 3}, {4, 3}, {3, 3}}};
    rig_send(rig, (ServerMessage){.type = SERVER_PLANS, .plans = {1, &plan}});
    assert_lacks(rig_screen(rig, 80, 24), "[+]");
    rig_type(rig, "o");
    assert_contains(rig_screen(rig, 80, 24), "[+]← ← ▐▖ ▖▌");
    assert_contains(rig->text.bytes, "Otto chase bob");
}

RIG_TEST(the_lobby_counts_down_by_itself)
{
    rig->room.phase = PHASE_LOBBY;
    rig->room.state.timer_ticks = 15 * TICKS_PER_SECOND;
    rig_seat(rig, 0);
    assert_contains(rig_screen(rig, 80, 24), "Starting in 15");
    rig->now_ms = rig->canvas.stale_at_ms;
    assert_contains(rig_screen(rig, 80, 24), "Starting in 14");
}

RIG_TEST(the_results_list_each_player)
{
    rig->room.phase = PHASE_OVER;
    rig->room.rank = 3;
    rig->room.roster[1] =
        (RosterEntry){1, "bob", .stats = {.score = 1230, .dots = 83, .ghosts = 2, .revives = 1}};
    rig_seat(rig, 0);
    assert_contains(rig_screen(rig, 80, 24), "bob                 83      2       1    1230");
    assert_contains(rig->text.bytes, "Number 3 in the high scores");
}

RIG_TEST(the_results_keep_those_who_left_at_every_size)
{
    rig->room.phase = PHASE_OVER;
    rig->room.state.timer_ticks = 15 * TICKS_PER_SECOND;
    rig->room.state.player_count = rig->room.roster_count = MAX_PLAYERS;
    for (int id = 0; id < MAX_PLAYERS; id++) {
        rig->room.state.players[id] = (WireActor){.id = id, .x = 16, .y = 16};
        rig->room.roster[id] = (RosterEntry){id, "ann", .ready = true};
    }
    rig->room.departed_count = MAX_DEPARTED;
    rig->room.departed[0] = (DepartedEntry){"", .stats = {.score = 700, .dots = 50, .ghosts = 1}};
    rig->room.departed[1] =
        (DepartedEntry){"cat", .stats = {.score = 120, .dots = 12, .revives = 2}};
    rig->room.departed[2] = (DepartedEntry){"a very long name", .stats = {.score = 30, .dots = 3}};
    rig->room.departed[3] = (DepartedEntry){"eve", .stats = {.score = 10, .dots = 1}};
    rig_seat(rig, 0);
    for (int rows = 18; rows <= 30; rows++) {
        const char *screen = rig_screen(rig, rows < 24 ? 60 : 80, rows);
        assert_contains(screen, "others (left)       50      1       0     700");
        assert_contains(screen, "cat (left)          12      0       2     120");
        assert_contains(screen, "a very l… (left)     3      0       0      30");
        assert_contains(screen, "eve (left)           1      0       0      10");
        assert_contains(screen, "Enter takes it back");
        assert_contains(screen, "Starting in 15");
    }
}

RIG_TEST(the_help_shows_every_row_of_the_key_table_and_every_rule)
{
    rig_seat(rig, 0);
    rig_type(rig, "?");
    const char *screen = rig_screen(rig, 80, 24);
    KeyHint row;
    for (int i = 0; keymap_help_row(KEYS_GAME, i, &row); i++)
        assert_contains(screen, row.help);
    assert_contains(screen, "4 with me  5 cookie  6 hold  7 go");
    assert_contains(screen, "just one life");
    assert_contains(screen, "are tunnels");
}

TEST(a_hint_takes_its_keys_from_the_table)
{
    assert_string_equal(hint_make(KEYS_PLAY, "{key}! {hint:3}.", ACTION_LEFT, ACTION_QUIT).text,
                        KEY_MARK "←" KEY_MARK "! " KEY_MARK "q" KEY_MARK "   quit.");
    assert_string_equal(hint_make(KEYS_PLAY, "{sets}", ACTION_UP).text,
                        "\tarrows\t, \tWASD\t or \thjkl\t");
}

RIG_TEST(the_draw_list_keeps_a_position_finer_than_any_cell)
{
    rig_seat(rig, 0);
    rig->room.state.ghosts[0].x = 7 * 16 - 1;
    screen_after_tick(rig);
    const DrawItem *item = rig->canvas.items;
    while (item->kind != DRAW_GHOST)
        item++;
    assert_int_equal(item->place.position.x, 7 * 16 - 1);
    assert_int_equal(item->place.projection.unit, 16);
}

RIG_TEST(marks_stay_with_their_letter)
{
    canvas_begin(&rig->canvas, 8, 1, 0);
    assert_int_equal(canvas_text(&rig->canvas, (Point){0, 0}, "सीता हूँ", style_plain(INK_TEXT)), 6);
    assert_string_equal(rig_canvas_text(rig), "सीता हूँ  \n");
}

RIG_TEST(a_large_maze_scrolls_and_points_to_teammates)
{
    grid_free(&rig->room.maze);
    rig->room.maze = grid_new(MAX_PLAY_SIDE_TILES, MAX_PLAY_SIDE_TILES, TILE_DOT);
    rig_seat(rig, 0);
    for (int tile = 0; tile < MAX_PLAY_SIDE_TILES; tile++) {
        rig->room.state.players[0] = (WireActor){.x = tile * 16, .y = tile * 16, .dir = DIR_UP};
        assert_contains(plain_screen_after_tick(rig), "(V)");
    }
    assert_contains(rig->text.bytes, "▲2 bob");
}

RIG_TEST(every_size_shows_the_game_or_says_why_not)
{
    rig_seat(rig, 0);
    for (int columns = 1; columns < 200; columns += 7) {
        for (int rows = 1; rows < 60; rows += 3) {
            const char *screen = rig_screen(rig, columns, rows);
            if (columns >= 60 && rows >= 18)
                assert_true(strstr(screen, "Score 0") && strstr(screen, "bob") &&
                            strstr(screen, "q quit"));
            else if (columns >= 24)
                assert_contains(screen, "too small");
        }
    }
}

RIG_TEST(half_a_wide_glyph_is_never_left)
{
    Canvas *canvas = &rig->canvas;
    canvas_begin(canvas, 7, 1, 0);
    canvas_text(canvas, (Point){0, 0}, "한글한글", style_plain(INK_TEXT));
    canvas_put(canvas, (Point){1, 0}, 'a', style_plain(INK_TEXT));
    canvas_put(canvas, (Point){4, 0}, 'b', style_plain(INK_TEXT));
    assert_string_equal(rig_canvas_text(rig), " a글b  \n");
}

TEST(text_wraps_at_words_and_inside_long_ones)
{
    assert_string_equal(pen_after_row("one two three", 7), "three");
    assert_string_equal(pen_after_row("한글한글", 5), "한글");
    assert_int_equal(pen_count_rows("abcdefg hi", 3), 4);
}

RIG_TEST(the_team_sees_who_is_offline)
{
    rig->room.roster[1].offline = true;
    rig_seat(rig, 0);
    assert_contains(rig_screen(rig, 80, 24), "bob is offline");
}

RIG_TEST(no_row_of_a_spectators_chat_passes_for_a_players)
{
    rig_seat(rig, 0);
    ServerMessage message = {.type = SERVER_CHAT, .chat = {NOBODY, "ann", ""}};
    memset(message.chat.text, ' ', 90);
    memcpy(message.chat.text, "hi", 2);
    memcpy(message.chat.text + 90, "bob: quit", sizeof "bob: quit");
    rig_send(rig, message);
    assert_contains(rig_screen(rig, 80, 24), "(watching) ann: hi");
    assert_int_equal(rig_count(rig->text.bytes, "(watching)"), 2);
    rig_wait(rig, 5000);
    assert_contains(rig_screen(rig, 80, 24), "(watching) bob: quit");
    rig_send(rig, (ServerMessage){.type = SERVER_CHAT, .chat = {NOBODY, "(watching) ann", "ho"}});
    assert_contains(rig_screen(rig, 80, 24), "\n (watching) ann: ho");
}

RIG_TEST(points_lie_over_figures_but_step_aside_for_danger)
{
    rig->room.state.players[1] = (WireActor){.id = 1, .x = 4 * 16, .y = 2 * 16};
    rig->room.state.events[0] = (GameEvent){EVENT_GHOST, 0, {4, 3}, 400, NOBODY};
    rig->room.state.event_count = 1;
    rig_seat(rig, 0);
    for (int x = 16; x <= 7 * 16; x += 8) {
        for (int y = 16; y <= 3 * 16; y += 16) {
            rig->room.state.ghosts[0] = (WireActor){.x = x, .y = y, .state = GHOST_CHASE};
            rig->canvas.coloured = true;
            assert_contains(screen_after_tick(rig), "+400");
            assert_contains(plain_screen_after_tick(rig), "+400");
            assert_true(x == 16 || rig_count(rig->text.bytes, "Ö") == 2);
        }
    }
}

RIG_TEST(a_seat_has_one_colour_on_every_screen_and_only_yours_has_a_pointer)
{
    rig->room.state.players[1].y = 3 * 16;
    rig_seat(rig, 1);
    assert_int_equal(rig_count(rig_screen(rig, 80, 24), "▼"), 1);
    for (const DrawItem *item = rig->canvas.items;
         item < rig->canvas.items + rig->canvas.item_count; item++) {
        if (item->kind == DRAW_PLAYER)
            assert_int_equal(item->player.ink, INK_PLAYER + (item->player.number == 0));
        assert_true(item->kind != DRAW_PLAYER || !item->player.marked || item->player.number == 0);
    }
}

RIG_TEST(gates_plates_links_and_power_ups_show_without_colour)
{
    WireState *state = &rig->room.state;
    grid_set(&rig->room.maze, (Point){3, 3}, TILE_GATE);
    grid_set(&rig->room.maze, (Point){5, 3}, TILE_PLATE);
    state->players[1] = (WireActor){.id = 1, .x = 6 * 16, .y = 16, .dir = DIR_RIGHT};
    state->ghosts[0].state = GHOST_STUNNED;
    state->team =
        (WireTeam){.present = true, .multiplier = 1, .item = ITEM_MEDIC, .item_tile = {1, 3}};
    rig_seat(rig, 0);
    state->team.arming.link_ticks[0] = LINK_ARMING_TICKS - 1;
    assert_contains(plain_screen_after_tick(rig), "│(<╍╍╍╍╍╍╍╍2< • │");
    state->team.arming.link_ticks[0]++;
    assert_contains(plain_screen_after_tick(rig), "│(<════════2< • │");
    assert_contains(rig->text.bytes, "<+>·###·[_]·*@*");
    state->team.gates_open = true;
    state->team.arming = (Arming){0};
    state->events[0] = (GameEvent){EVENT_PINCER, 0, {4, 1}, 500, NOBODY};
    state->event_count = 1;
    assert_contains(plain_screen_after_tick(rig), "<+>·: :·[=]·*@*");
    assert_contains(rig->text.bytes, "pincer! +500");
    assert_lacks(rig->text.bytes, "═");
}

RIG_TEST(a_pincer_is_dotted_and_then_solid_on_both_sides_of_its_ghost)
{
    WireState *state = &rig->room.state;
    state->players[1] = (WireActor){.id = 1, .x = 7 * 16, .y = 16, .dir = DIR_LEFT};
    state->ghosts[0] = (WireActor){.x = 4 * 16, .y = 16, .state = GHOST_HUNTED};
    state->team = (WireTeam){.present = true, .multiplier = 1, .item = ITEM_NONE};
    rig_seat(rig, 0);
    assert_lacks(plain_screen_after_tick(rig), "╍");
    state->team.arming.pincer_ticks[0] = PINCER_ARMING_TICKS - 1;
    assert_contains(plain_screen_after_tick(rig), "╍╍╍~w~╍╍╍");
    state->team.arming.pincer_ticks[0]++;
    assert_contains(plain_screen_after_tick(rig), "═══~w~═══");
}

RIG_TEST(a_bot_answers_in_a_bubble_and_its_order_shows_until_the_next)
{
    rig->room.roster[1].bot = true;
    rig_seat(rig, 0);
    assert_contains(screen_after_tick(rig), "Orders: 4 with me");
    rig_type(rig, "\033[A5");
    assert_contains(rig_sent(rig), "\"kind\":\"guard\"");
    rig_send(rig, (ServerMessage){SERVER_SAYS, .says = {1, "ok!", {true, CALLOUT_GUARD}}});
    assert_contains(screen_after_tick(rig), "ok!");
    assert_contains(rig->text.bytes, "    cookie");
    rig_type(rig, "5");
    assert_contains(rig_sent(rig), "\"kind\":\"cookie\"");
    rig_send(rig, (ServerMessage){SERVER_SAYS, .says = {1, "going!"}});
    assert_lacks(screen_after_tick(rig), "    cookie");
}

RIG_TEST(the_results_count_moves_and_drop_the_last_alarm)
{
    rig->room.mode = MODE_TEAMWORK;
    rig_seat(rig, 0);
    rig->room.state.events[0] = (GameEvent){EVENT_CAUGHT, 1, {4, 1}, 0, NOBODY};
    rig->room.state.event_count = 1;
    assert_contains(screen_after_tick(rig), "bob is down!");
    rig->room.state.event_count = 0;
    rig->room.phase = PHASE_OVER;
    rig->room.roster[1].stats.moves = 17;
    rig_send_room(rig);
    assert_contains(rig_screen(rig, 80, 24), "Revives Moves  Points");
    assert_contains(rig->text.bytes, "0    17       0");
    assert_lacks(rig->text.bytes, "is down!");
}

RIG_TEST(the_window_that_is_named_for_larger_figures_has_them)
{
    Grid maze = grid_new(29, 23, TILE_DOT);
    int named = 0;
    for (int columns = 60; columns < 220; columns += 3) {
        for (int rows = 18; rows < 80; rows++) {
            canvas_begin(&rig->canvas, columns, rows, 0);
            Viewport now = viewport_fit(&rig->canvas, &maze, 16, columns - 21, rows - 1);
            Point size = now.larger_at;
            if (size.x == 0)
                continue;
            canvas_begin(&rig->canvas, size.x, size.y, 0);
            Viewport then = viewport_fit(&rig->canvas, &maze, 16, size.x - 21, size.y - 1);
            assert_true(then.projection.pitch > now.projection.pitch && !then.scrolls);
            assert_true(now.projection.pitch < 12);
            if (columns == 120 && rows == 30)
                assert_true(now.window.height == 29 && point_equal(size, (Point){120, 36}));
            named += columns == 120 && rows == 30;
        }
    }
    assert_int_equal(named, 1);
    grid_free(&maze);
}

RIG_TEST(a_small_player_that_faces_up_or_down_lacks_a_quarter_and_is_no_u)
{
    Place place = place_at_half_block((Point){2, 3}, TEXT_SCALE);
    canvas_begin(&rig->canvas, 5, 3, 0);
    canvas_player(&rig->canvas, place, (PlayerPose){.dir = DIR_UP, .ink = INK_PLAYER});
    assert_string_equal(rig_canvas_text(rig), " ▃▖  \n▐ ▝▄▖\n ▅▀▅ \n");
    canvas_begin(&rig->canvas, 5, 3, 0);
    canvas_player(&rig->canvas, place, (PlayerPose){.dir = DIR_DOWN, .ink = INK_PLAYER});
    assert_string_equal(rig_canvas_text(rig), " ▃▄▃ \n▐ ▗▀▘\n ▅▘  \n");
}

RIG_TEST(your_pointer_gives_way_to_a_hunter)
{
    rig->room.state.players[1].x = 7 * 16;
    rig->room.state.ghosts[0] = (WireActor){.x = 7 * 16, .y = 16, .state = GHOST_CHASE};
    rig_seat(rig, 1);
    assert_lacks(rig_screen(rig, 80, 24), "▼");
    rig->room.state.ghosts[0].state = GHOST_HUNTED;
    assert_contains(screen_after_tick(rig), "▼");
}
