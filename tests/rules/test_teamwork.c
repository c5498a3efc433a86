/* Gates, links, pincers, relays, rescues and power-ups. */
#include "server/game/game.h"
#include "tests/rules/scenario.h"

static bool happened(const Scenario *s, GameEventKind kind, int points)
{
    for (int i = 0; i < s->events.count; i++)
        if (s->events.items[i].kind == kind && s->events.items[i].points == points)
            return true;
    return false;
}

/* The plate is too far from the gate for one player to do both. */
static const char gated[] = "%^P                            P=  .%G%\n";
enum { GATE_X = 32 };

static Tile gate(const Scenario *s)
{
    return grid_at(&s->game.grid, (Point){GATE_X, 0});
}

TEST(a_gate_is_open_while_a_plate_is_held_and_for_three_seconds_after)
{
    Scenario *s = stage_mode(gated, 2, MODE_TEAMWORK);
    press(s, 1, DIR_RIGHT);
    run(s, 30);
    assert_tile(player_tile(s, 1), GATE_X - 1, 0);
    press(s, 1, DIR_LEFT);
    press(s, 0, DIR_LEFT);
    RUN_UNTIL(s, gate(s) == TILE_OPEN_GATE, 5)
    put_player(s, 1, 20, 0);
    run(s, 10 * TICKS_PER_SECOND);
    assert_int_equal(gate(s), TILE_OPEN_GATE);
    put_player(s, 0, 2, 0);
    run(s, 3 * TICKS_PER_SECOND - 1);
    assert_int_equal(gate(s), TILE_OPEN_GATE);
    run(s, 1);
    assert_int_equal(gate(s), TILE_GATE);
}

TEST(two_get_through_where_one_can_not_and_in_classic_a_gate_is_floor)
{
    for (int helped = 0; helped <= 1; helped++) {
        Scenario *s = stage_mode(gated, 2, MODE_TEAMWORK);
        put_player(s, 1, helped ? 1 : 2, 0);
        put_player(s, 0, 1, 0);
        press(s, 0, DIR_RIGHT);
        run(s, 6 * TICKS_PER_SECOND);
        assert_int_equal(s->game.score, 10 * helped);
    }
    Scenario *s = stage_mode(gated, 2, MODE_CLASSIC);
    assert_true(gate(s) == TILE_FLOOR && grid_count(&s->game.grid, TILE_PLATE) == 0);
}

TEST(a_gate_shuts_on_nobody_and_locks_no_team_in)
{
    Scenario *s = stage_mode(gated, 2, MODE_TEAMWORK);
    put_player(s, 0, 1, 0);
    run(s, 1);
    put_player(s, 0, 2, 0);
    put_player(s, 1, GATE_X, 0);
    run(s, 10 * TICKS_PER_SECOND);
    assert_int_equal(gate(s), TILE_OPEN_GATE);
    put_player(s, 1, GATE_X + 1, 0);
    run(s, 1);
    assert_int_equal(gate(s), TILE_GATE);
    apply(s, INPUT_AWAY, 0);
    run(s, 1);
    assert_int_equal(gate(s), TILE_OPEN_GATE);
}

TEST(the_gates_open_for_one_who_lies_behind_them_with_no_life_left)
{
    for (int behind = 0; behind <= 1; behind++) {
        Scenario *s = stage_mode(gated, 2, MODE_TEAMWORK);
        s->game.lives = 0;
        put_player(s, 1, behind ? GATE_X + 1 : GATE_X - 1, 0);
        s->game.players[1].state = PLAYER_DOWN;
        s->game.players[1].timer_ticks = 10;
        run(s, 10);
        assert_int_equal(gate(s), TILE_GATE);
        run(s, 1);
        assert_int_equal(gate(s), behind ? TILE_OPEN_GATE : TILE_GATE);
    }
}

TEST(a_ghost_finds_its_way_round_a_shut_gate_and_through_an_open_one)
{
    static const char maze[] = "%%%%%%%%%%\n"
                               "%G  = P .%\n"
                               "%%% % %%%%\n"
                               "%^%   %%%%\n"
                               "%P  %%%%%%\n"
                               "%%%%%%%%%%\n";
    for (int open = 0; open <= 1; open++) {
        Scenario *s = stage_mode(maze, 2, MODE_TEAMWORK);
        put_player(s, 1, 1, open ? 3 : 4);
        s->game.players[1].state = PLAYER_SAFE;
        s->game.players[1].timer_ticks = 1000;
        run(s, 1);
        put_ghost(s, 0, 2, 1, DIR_RIGHT, GHOST_CHASE);
        Route route;
        ghost_route(&s->game, s->search, 0, &route);
        assert_int_equal(route.length, open ? 5 : 9);
        RUN_UNTIL(s, s->game.players[0].state == PLAYER_DOWN, 60)
    }
}

/* One that stopped in a shut gate would be in a wall, and its room's save would be refused. */
TEST(a_ghost_whose_way_out_of_the_box_is_a_shut_gate_does_not_stop_in_it)
{
    static const char *const mazes[] = {"%G-===          P.P^%\n", "%===          P.P^%\n"};
    for (int i = 0; i < COUNT_OF(mazes); i++) {
        Scenario *s = stage_mode(mazes[i], 2, MODE_TEAMWORK);
        s->game.ghosts[0].wait_ticks = 0;
        RUN_UNTIL(s, s->game.ghosts[0].state != GHOST_IN_BOX, 5 * TICKS_PER_SECOND)
        assert_int_equal(grid_at(&s->game.grid, ghost_tile(s, 0)), TILE_FLOOR);
        assert_true(game_is_valid(&s->game, &(Problem){""}));
    }
}

static const char corridor[] = "%P         P                   o.GG%\n";

TEST(a_hunter_between_two_players_is_stunned_and_then_the_link_recharges)
{
    Scenario *s = stage_mode(corridor, 2, MODE_TEAMWORK);
    const Ghost *ghosts = s->game.ghosts;
    s->game.teamwork.bonus_dots = DOTS_PER_BONUS;
    put_ghost(s, 0, 5, 0, DIR_LEFT, GHOST_CHASE);
    put_ghost(s, 1, 30, 0, DIR_RIGHT, GHOST_WANDER);
    arm_moves(s);
    run(s, 1);
    assert_true(happened(s, EVENT_LINK, 500));
    assert_true(ghosts[0].state == GHOST_STUNNED && ghosts[1].state == GHOST_WANDER);
    Body stunned = ghosts[0].body;
    s->game.ghost_count = 1;
    put_player(s, 0, 5, 0); /* it is harmless meanwhile */
    run(s, 4 * TICKS_PER_SECOND - 1);
    assert_true(ghosts[0].body.x == stunned.x && s->game.players[0].state == PLAYER_ALIVE);
    put_player(s, 0, 1, 0);
    stand_ready(s);
    run(s, 1);
    assert_int_equal(ghost_contact(&ghosts[0]), CONTACT_DEADLY);
    for (int tick = 0; ghosts[0].state != GHOST_STUNNED; tick++) {
        assert_true(tick < 2 * TICKS_PER_SECOND + LINK_ARMING_TICKS);
        put_ghost(s, 0, 5, 0, DIR_LEFT, GHOST_CHASE);
        run(s, 1);
        assert_int_equal(ghosts[0].state == GHOST_STUNNED,
                         tick == 2 * TICKS_PER_SECOND + LINK_ARMING_TICKS - 1);
    }
    assert_true(happened(s, EVENT_LINK, 0)); /* no dots have been eaten since */
}

TEST(a_link_needs_a_clear_corridor_of_twelve_tiles_at_most_and_teamwork)
{
    static const struct {
        const char *maze;
        ModeId mode;
        bool stuns;
    } cases[] = {
        {"%P           P.G%\n", MODE_TEAMWORK, true},
        {"%P            P.G%\n", MODE_TEAMWORK, false},
        {"%P      %  P.G%\n", MODE_TEAMWORK, false},
        {"%P      =  P.G^%\n", MODE_TEAMWORK, false},
        {"%P         P.G%\n", MODE_CLASSIC, false},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        Scenario *s = stage_mode(cases[i].maze, 2, cases[i].mode);
        put_ghost(s, 0, 5, 0, DIR_LEFT, GHOST_CHASE);
        arm_moves(s);
        run(s, 1);
        assert_int_equal(s->game.ghosts[0].state == GHOST_STUNNED, cases[i].stuns);
    }
}

static void feed_ghost_to(Scenario *s, int id, Direction facing)
{
    s->game.power_ticks = max_int(s->game.power_ticks, 100);
    s->game.players[id].body.dir = facing;
    put_ghost(s, 0, player_tile(s, id).x, 0, facing, GHOST_HUNTED);
    run(s, 1);
}

TEST(a_chain_that_changes_hands_pays_more_and_lasts_longer)
{
    Scenario *s = stage_mode(corridor, 2, MODE_TEAMWORK);
    feed_ghost_to(s, 0, DIR_LEFT);
    feed_ghost_to(s, 0, DIR_LEFT);
    assert_int_equal(s->game.score, 200 + 400);
    feed_ghost_to(s, 1, DIR_RIGHT);
    assert_true(happened(s, EVENT_RELAY, 400) && s->game.teamwork.moves[GOAL_RELAYS] == 1);
    assert_int_equal(s->game.power_ticks, 99 + TICKS_PER_SECOND);
}

TEST(a_rescue_pays_only_for_dots_eaten_since_the_last)
{
    Scenario *s = stage_mode("%PP...............     .G%\n", 2, MODE_TEAMWORK);
    press(s, 1, DIR_RIGHT);
    RUN_UNTIL(s, s->game.food_left == 1, 90)
    for (int rescue = 0; rescue < 3; rescue++) {
        put_player(s, 1, 1, 0);
        s->game.players[0].state = PLAYER_DOWN;
        run(s, 1);
        assert_true(happened(s, EVENT_REVIVE, rescue == 0 ? 500 : 0));
    }
}

static Scenario *take_item(Item item)
{
    Scenario *s = stage_mode(corridor, 2, MODE_TEAMWORK);
    put_ghost(s, 0, 30, 0, DIR_LEFT, GHOST_WANDER);
    s->game.teamwork.item = item;
    s->game.teamwork.item_tile = player_tile(s, 0);
    s->game.teamwork.item_ticks = 10;
    run(s, 1);
    assert_int_equal(s->game.teamwork.item_ticks, 0);
    return s;
}

TEST(each_power_up_helps_the_teammate_of_the_one_who_takes_it)
{
    assert_int_equal(take_item(ITEM_FREEZE)->game.ghosts[0].state, GHOST_STUNNED);
    assert_int_equal(take_item(ITEM_SHIELD)->game.players[1].state, PLAYER_SAFE);

    Scenario *s = take_item(ITEM_BOOST);
    press(s, 1, DIR_LEFT);
    run(s, TICKS_PER_SECOND);
    assert_float_equal(11 - s->game.players[1].body.x / 16.0, 9.47, 0.1);

    s = take_item(ITEM_MEDIC);
    RUN_UNTIL(s, s->game.players[1].state == PLAYER_DOWN, 600)
    RUN_UNTIL(s, s->game.players[1].state == PLAYER_SAFE, 20)
    assert_true(s->game.lives == 3 && !s->game.teamwork.effect_ticks[ITEM_MEDIC]);
}

TEST(a_power_up_appears_on_bare_floor_after_seventy_dots_and_goes_again)
{
    Scenario *s = stage_maze(maze_builtin(0), 2, (GameSetup){.mode = MODE_TEAMWORK, .lives = 99});
    s->game.ghost_count = 0;
    s->game.teamwork.item_dots = 69;
    run(s, 30);
    assert_int_equal(s->game.teamwork.item_ticks, 0);
    s->game.teamwork.item_dots++;
    RUN_UNTIL(s, s->game.teamwork.item_ticks > 0, 10)
    assert_int_equal(grid_at(&s->game.grid, s->game.teamwork.item_tile), TILE_FLOOR);
    RUN_UNTIL(s, s->game.teamwork.item_ticks == 0, 12 * TICKS_PER_SECOND)
}

AFTER_ALL(strike_stage);
