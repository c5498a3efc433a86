/* Who is paid for a team move, how much, and exactly when it works. */
#include "server/game/modes/stage.h"
#include "tests/rules/scenario.h"

enum { SECOND = TICKS_PER_SECOND };

static const char corridor[] = "%P                                                  .%GGG%\n";

/* All four play, but all except these two are away. */
static Scenario *begin_pair(int first, int first_x, int second, int second_x)
{
    Scenario *s = stage_mode(corridor, MAX_PLAYERS, MODE_TEAMWORK);
    for (int id = 0; id < MAX_PLAYERS; id++) {
        put_player(s, id, id == first ? first_x : second_x, 0);
        s->game.players[id].body.dir = DIR_RIGHT;
        s->game.players[id].away = id != first && id != second;
    }
    return s;
}

TEST(any_two_arm_a_link_by_staying_in_line_and_share_its_points)
{
    EACH_PAIR (a, b) {
        Scenario *s = begin_pair(a, 10, b, 20);
        stand_ready(s);
        s->game.teamwork.bonus_dots = 16;
        for (int tick = 0; tick <= 2 * SECOND / 5; tick++) {
            assert_int_equal(s->game.teamwork.moves[GOAL_STUNS], 0);
            put_ghost(s, 2, 15, 0, DIR_RIGHT, GHOST_WANDER);
            run(s, 1);
        }
        assert_true(s->events.items[0].player == a && s->events.items[0].partner == b);
        for (int id = 0; id < MAX_PLAYERS; id++) {
            assert_int_equal(s->game.players[id].stats.score, id == a || id == b ? 250 : 0);
            assert_int_equal(s->game.players[id].stats.moves, id == a || id == b);
        }
        assert_int_equal(s->game.teamwork.bonus_dots, 1);
        assert_int_equal(s->game.teamwork.moves[GOAL_STUNS], 1);
        s->game.ghost_count = 0;
        run(s, 6 * SECOND - 1);
        assert_int_equal(s->game.teamwork.link_ticks, 1);
        assert_int_equal(s->game.teamwork.arming.link_ticks[pair_of(a, b)], 0);
    }
}

TEST(a_link_starts_afresh_when_the_line_breaks_and_never_with_one_who_has_not_moved)
{
    Scenario *s = begin_pair(0, 10, 1, 20);
    const int *ticks = &s->game.teamwork.arming.link_ticks[0];
    stand_ready(s);
    run(s, 5);
    assert_int_equal(*ticks, 5);
    s->game.players[1].body.x += 3 * UNITS_PER_TILE;
    run(s, 1);
    assert_int_equal(*ticks, 0);
    arm_moves(s);
    put_player(s, 1, 20, 0);
    put_ghost(s, 0, 15, 0, DIR_RIGHT, GHOST_WANDER);
    run(s, 1);
    assert_true(*ticks == 0 && s->game.teamwork.moves[GOAL_STUNS] == 0);
}

TEST(a_link_spares_hunted_ghosts_and_those_outside_it)
{
    Scenario *s = begin_pair(0, 10, 1, 20);
    put_ghost(s, 0, 15, 0, DIR_RIGHT, GHOST_HUNTED);
    put_ghost(s, 1, 23, 0, DIR_RIGHT, GHOST_WANDER);
    arm_moves(s);
    run(s, 1);
    assert_int_equal(s->events.count, 0);
}

static void eat_ghost_at(Scenario *s, int ghost, int x)
{
    put_ghost(s, ghost, x, 0, DIR_RIGHT, GHOST_HUNTED);
    run(s, 1);
    assert_int_equal(s->game.ghosts[ghost].state, GHOST_RETURNING);
}

TEST(a_pincer_needs_a_partner_on_the_far_side_within_seven_tiles)
{
    for (int eater = 0; eater < MAX_PLAYERS; eater++) {
        for (int tiles = -8; tiles <= 8; tiles++) {
            int partner = (eater + 1) % MAX_PLAYERS;
            if (tiles == 0)
                continue;
            Scenario *s = begin_pair(eater, 20, partner, 20 + tiles);
            bool pincer = tiles >= 1 && tiles <= 7;
            s->game.power_ticks = SECOND + 1;
            arm_moves(s);
            s->game.players[eater].body.dir = DIR_RIGHT;
            eat_ghost_at(s, 0, 20);
            assert_int_equal(s->game.players[eater].stats.score, pincer ? 500 : 200);
            assert_int_equal(s->game.players[eater].stats.moves, pincer);
            assert_int_equal(s->game.players[eater].stats.ghosts, 1);
            assert_int_equal(s->game.players[partner].stats.score, pincer ? 300 : 0);
            assert_int_equal(s->game.power_ticks, pincer ? 3 * SECOND : SECOND);
            assert_int_equal(s->game.teamwork.moves[GOAL_PINCERS], pincer);
        }
    }
}

TEST(a_pincer_is_armed_by_keeping_the_ghost_between_two_for_most_of_a_second)
{
    for (int ticks = 23; ticks <= 24; ticks++) {
        Scenario *s = begin_pair(0, 20, 1, 26);
        s->game.power_ticks = 2 * SECOND;
        stand_ready(s);
        for (int tick = 0; tick < ticks; tick++) {
            put_ghost(s, 0, 23, 0, DIR_RIGHT, GHOST_HUNTED);
            run(s, 1);
        }
        s->game.players[0].body.dir = DIR_RIGHT;
        eat_ghost_at(s, 0, 20);
        assert_int_equal(s->game.teamwork.moves[GOAL_PINCERS], ticks == 24);
        assert_int_equal(s->game.teamwork.arming.pincer_ticks[0], 0);
    }
}

TEST(a_relay_does_not_reach_from_one_cookie_into_the_next)
{
    for (int new_cookie = 0; new_cookie <= 1; new_cookie++) {
        Scenario *s = begin_pair(0, 10, 1, 40);
        s->game.power_ticks = SECOND;
        s->game.food_left++;
        eat_ghost_at(s, 0, 10);
        grid_set(&s->game.grid, (Point){10, 0}, new_cookie ? TILE_COOKIE : TILE_DOT);
        eat_ghost_at(s, 1, 40);
        assert_int_equal(s->game.teamwork.moves[GOAL_RELAYS], !new_cookie);
        assert_int_equal(s->game.ghosts[0].eaten_on_cookie, !new_cookie);
    }
}

TEST(the_nearer_of_two_eats_the_ghost)
{
    for (int near = 0; near < 2; near++) {
        Scenario *s = stage(corridor, 2);
        put_player(s, near, 20, 0);
        put_player(s, 1 - near, 20, 0);
        s->game.players[1 - near].body.x -= 5;
        eat_ghost_at(s, 0, 20);
        assert_int_equal(s->game.players[near].stats.ghosts, 1);
    }
}

TEST(the_team_saves_up_dots_for_three_payments)
{
    Scenario *s = begin_pair(0, 1, 1, 1);
    s->game.food_left += 65;
    put_player(s, 0, 9, 0);
    for (int dot = 0; dot < 65; dot++) {
        grid_set(&s->game.grid, (Point){9, 0}, TILE_DOT);
        run(s, 1);
    }
    put_player(s, 0, 1, 0);
    for (int rescue = 1; rescue <= 5; rescue++) {
        s->game.players[1].state = PLAYER_DOWN;
        run(s, 1);
        assert_int_equal(s->game.score, 650 + 500 * min_int(rescue, 3));
        assert_int_equal(s->game.players[0].stats.revives, rescue);
    }
}

TEST(a_gate_shuts_on_no_player_and_no_ghost_who_is_partly_in_it)
{
    for (int round = 0; round < 12; round++) {
        Scenario *s = stage_mode("%^  P =  .%G%\n", 2, MODE_TEAMWORK);
        int who = round % 3, past_gate = round / 3 % 2 ? 4 : -4;
        Body *body = who < 2 ? &s->game.players[who].body : &s->game.ghosts[0].body;
        put_player(s, 0, 1, 0);
        run(s, 1);
        put_player(s, 0, 4, 0);
        *body = body_at((Point){6, 0}, round < 6 ? DIR_RIGHT : DIR_LEFT);
        body->x += past_gate;
        if (who == 2)
            s->game.ghosts[0].state = GHOST_STUNNED;
        run(s, 4 * SECOND);
        assert_true(s->game.gates_open);
        *body = body_at((Point){8, 0}, DIR_RIGHT);
        run(s, 1);
        assert_false(s->game.gates_open);
    }
}

static Scenario *begin_stage(int stage)
{
    GameSetup setup = {1, DIFFICULTY_NORMAL, 3, .mode = MODE_JOURNEY, .skipped_levels = stage - 1};
    Scenario *s = stage_maze(journey_maze(stage), 2, setup);
    s->game.ghost_count = 0;
    return s;
}

TEST(cookies_grow_back_within_eight_seconds_of_the_last_ending_if_the_goal_needs_them)
{
    for (int stage = 7; stage <= 10; stage++) {
        Scenario *s = begin_stage(stage);
        Game *game = &s->game;
        int cookies = grid_count(&game->grid, TILE_COOKIE), food = game->food_left;
        run(s, 2 * SECOND);
        assert_false(game->stage.overtime);
        grid_replace(&game->grid, TILE_COOKIE, TILE_FLOOR);
        game_derive(game);
        game->power_ticks = 2 * SECOND;
        run(s, 2 * SECOND - 1);
        assert_int_equal(grid_count(&game->grid, TILE_COOKIE), 0);
        run(s, 8 * SECOND);
        bool needed = stage == 9 || stage == 10;
        assert_int_equal(grid_count(&game->grid, TILE_COOKIE), needed ? cookies : 0);
        assert_int_equal(game->food_left, needed ? food : food - cookies);
        assert_int_equal(game->layout_changes, needed);
    }
}

TEST(meeting_a_goal_gives_eight_seconds_of_hunting_once)
{
    Scenario *s = begin_stage(9);
    int count = journey_stage(9)->goal_count;
    int percent = s->game.rules.ghost_percent[PACE_HUNTER];
    for (int pincers = 1; pincers <= count + 1; pincers++) {
        s->game.teamwork.moves[GOAL_PINCERS] = pincers;
        s->game.power_ticks = 0;
        run(s, 1);
        assert_int_equal(s->game.power_ticks, pincers == count ? 8 * SECOND : 0);
        assert_int_equal(s->game.rules.ghost_percent[PACE_HUNTER] - percent,
                         8 * min_int(pincers, count) / count);
    }
}

TEST(par_is_beaten_only_with_time_left_and_the_next_stage_begins_with_full_lives)
{
    for (int spare = 0; spare <= 1; spare++) {
        Scenario *s = begin_stage(1);
        run(s, journey_stage(1)->par_seconds * SECOND - 1 - spare);
        s->game.food_left = 0;
        s->game.lives = spare ? 4 : 1;
        RUN_UNTIL(s, game_awaits_next_level(&s->game), 3 * SECOND)
        assert_int_equal(s->game.stage.stars, spare ? 7 : 3);
        apply(s, INPUT_NEXT_LEVEL, 0);
        assert_int_equal(s->game.lives, spare ? 4 : 3);
        assert_int_equal(s->game.stage.stars, 0);
    }
}

TEST(a_gate_parts_two_zones_and_is_in_neither)
{
    const Board *board = stage_mode("%^P = .%G%\n", 2, MODE_TEAMWORK)->game.board;
    assert_int_equal(board_zone(board, (Point){1, 0}), board_zone(board, (Point){3, 0}));
    assert_int_not_equal(board_zone(board, (Point){3, 0}), board_zone(board, (Point){5, 0}));
    assert_int_equal(board_zone(board, (Point){4, 0}), NO_ZONE);
}

AFTER_ALL(strike_stage);
