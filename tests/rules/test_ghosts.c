#include <limits.h>

#include "common/base/array.h"
#include "common/base/problem.h"
#include "server/game/game.h"
#include "server/game/ghosts/senses.h"
#include "tests/rules/scenario.h"

static const char corridor[] = "%Po                           .G%\n";

static const char ring[] = "%%%%%%%%%%%%%\n"
                           "%.          %\n"
                           "% %%%%%%%%% %\n"
                           "%     P     %\n"
                           "% %%%%%%%%% %\n"
                           "%GGGG       %\n"
                           "%%%%%%%%%%%%%\n";

static int steps_to_player(Scenario *s, int ghost)
{
    return senses_steps(&(Step){&s->game, s->search, NULL}, 0, ghost_tile(s, ghost), 1000);
}

/* A boss's states are in test_bosses.c. */
TEST(every_state_against_every_event)
{
    static const GhostStateId after[GHOST_WAKING][GHOST_HEARS_TIME_UP] = {
        /* After a cookie, its end, a touch and a stun. */
        [GHOST_IN_BOX] = {GHOST_IN_BOX, GHOST_IN_BOX, GHOST_IN_BOX, GHOST_IN_BOX},
        [GHOST_WANDER] = {GHOST_HUNTED, GHOST_WANDER, GHOST_WANDER, GHOST_STUNNED},
        [GHOST_CHASE] = {GHOST_HUNTED, GHOST_CHASE, GHOST_CHASE, GHOST_STUNNED},
        [GHOST_HUNTED] = {GHOST_HUNTED, GHOST_WANDER, GHOST_RETURNING, GHOST_HUNTED},
        [GHOST_RETURNING] = {GHOST_RETURNING, GHOST_RETURNING, GHOST_RETURNING, GHOST_RETURNING},
        [GHOST_STUNNED] = {GHOST_HUNTED, GHOST_STUNNED, GHOST_STUNNED, GHOST_STUNNED},
    };
    static const PlayerState touched[GHOST_WAKING] = {PLAYER_ALIVE, PLAYER_DOWN,  PLAYER_DOWN,
                                                      PLAYER_ALIVE, PLAYER_ALIVE, PLAYER_ALIVE};
    for (GhostStateId state = 0; state < GHOST_WAKING; state++) {
        Scenario *s = stage(corridor, 1);
        for (GhostEvent event = 0; event < GHOST_EVENT_COUNT; event++) {
            put_ghost(s, 0, 6, 0, DIR_LEFT, state);
            ghost_notify(&(Step){&s->game, s->search, &s->events}, &s->game.ghosts[0], event);
            GhostStateId next = event < GHOST_HEARS_TIME_UP ? after[state][event] : state;
            assert_int_equal(s->game.ghosts[0].state, next);
            assert_int_equal(s->game.ghosts[0].prey != NOBODY, next == GHOST_CHASE);
        }
        put_ghost(s, 0, 1, 0, DIR_LEFT, state);
        s->game.ghosts[0].wait_ticks = 10;
        run(s, 1);
        assert_int_equal(s->game.players[0].state, touched[state]);
    }
}

TEST(each_transition_records_its_reason)
{
    static const struct {
        GhostStateId from, to;
        TransitionReason reason;
        Direction key;
    } story[] = {
        {GHOST_IN_BOX, GHOST_WANDER, REASON_LEFT_BOX, DIR_NONE},
        {GHOST_WANDER, GHOST_CHASE, REASON_SAW_PREY, DIR_NONE},
        {GHOST_CHASE, GHOST_HUNTED, REASON_COOKIE, DIR_RIGHT},
        {GHOST_HUNTED, GHOST_RETURNING, REASON_EATEN, DIR_NONE},
        {GHOST_RETURNING, GHOST_IN_BOX, REASON_CAME_HOME, DIR_NONE},
    };
    Scenario *s = stage("%.Po              -G%\n", 1);
    Ghost *ghost = &s->game.ghosts[0];
    assert_int_equal(ghost->transition.reason, REASON_NEW_LEVEL);
    ghost->wait_ticks = 0;
    for (int i = 0; i < COUNT_OF(story); i++) {
        press(s, 0, story[i].key);
        RUN_UNTIL(s, ghost->state != story[i].from, 150)
        assert_int_equal(ghost->state, story[i].to);
        assert_int_equal(ghost->transition.from, story[i].from);
        assert_int_equal(ghost->transition.reason, story[i].reason);
        assert_int_equal(ghost->transition.tick, s->game.tick);
    }
    put_ghost(s, 0, 1, 0, DIR_LEFT, GHOST_CHASE);
    run(s, 1);
    assert_int_equal(ghost->transition.reason, REASON_LOST_PREY);
    put_ghost(s, 0, 1, 0, DIR_LEFT, GHOST_HUNTED);
    s->game.power_ticks = 1;
    run(s, 1);
    assert_int_equal(ghost->transition.reason, REASON_COOKIE_ENDED);
}

TEST(all_four_leave_the_box_within_fifteen_seconds_on_every_maze)
{
    for (int i = 0; i < maze_builtin_count(); i++) {
        Scenario *s = stage_maze(maze_builtin(i), 1, (GameSetup){.lives = 99});
        run(s, 15 * TICKS_PER_SECOND);
        for (int id = 0; id < 4; id++) {
            assert_int_equal(ghost_contact(&s->game.ghosts[id]), CONTACT_DEADLY);
            int tile = grid_index(&s->game.grid, ghost_tile(s, id));
            assert_int_equal(s->game.board->steps_outside[tile], 0);
        }
    }
}

TEST(a_larger_team_meets_them_sooner_from_level_one_on)
{
    int last_out_tick = INT_MAX;
    for (int team = 1; team <= MAX_PLAYERS; team++) {
        Scenario *s = stage_maze(maze_builtin(0), team, (GameSetup){.lives = 99});
        RUN_UNTIL(s, s->game.ghosts[3].state != GHOST_IN_BOX, 15 * TICKS_PER_SECOND)
        assert_true(s->game.tick < last_out_tick);
        last_out_tick = s->game.tick;
    }
}

TEST(one_that_leaves_the_box_during_a_cookie_is_hunted_unless_it_was_eaten_on_it)
{
    Scenario *s = stage("%Po o      .-G%\n", 1);
    const Ghost *ghost = &s->game.ghosts[0];
    put_player(s, 0, 2, 0);
    s->game.ghosts[0].wait_ticks = 5;
    RUN_UNTIL(s, ghost->state != GHOST_IN_BOX, 30)
    assert_int_equal(ghost->state, GHOST_HUNTED);

    for (int cookies = 1; cookies <= 2; cookies++) {
        put_ghost(s, 0, 2, 0, DIR_RIGHT, GHOST_HUNTED);
        RUN_UNTIL(s, ghost->state == GHOST_IN_BOX, 40)
        if (cookies == 2)
            put_player(s, 0, 4, 0);
        RUN_UNTIL(s, ghost->state != GHOST_IN_BOX, 90)
        assert_true(s->game.power_ticks > 0);
        assert_int_equal(ghost->state, cookies == 2 ? GHOST_HUNTED : GHOST_WANDER);
    }
}

TEST(it_chases_from_sight_until_one_and_a_half_times_that)
{
    static const struct {
        GhostStateId before;
        int steps;
        GhostStateId after;
    } cases[] = {{GHOST_WANDER, 8, GHOST_CHASE},
                 {GHOST_WANDER, 9, GHOST_WANDER},
                 {GHOST_CHASE, 12, GHOST_CHASE},
                 {GHOST_CHASE, 13, GHOST_WANDER}};
    for (int i = 0; i < COUNT_OF(cases); i++) {
        Scenario *s = stage(corridor, 1);
        put_ghost(s, 0, 1 + cases[i].steps, 0, DIR_RIGHT, cases[i].before);
        run(s, 1);
        assert_int_equal(s->game.ghosts[0].state, cases[i].after);
    }
}

/* A ghost judges the distance before it moves in a tick, and one that is going round its prey may
 * then move away from it. */
TEST(a_chase_shows_at_most_one_tile_beyond_its_range_and_for_one_tick)
{
    int overshoots = 0;
    for (int seed = 0; seed < 20; seed++) {
        Scenario *s = stage_maze(maze_builtin(seed % TOUR_MAZES), 1,
                                 (GameSetup){seed, seed % DIFFICULTY_COUNT, .lives = 99});
        Game *game = &s->game;
        int range = game->rules.sight_tiles * 3 / 2;
        Rng rng = {seed};
        for (int tick = 0; tick < 3000 && game->phase == GAME_PLAYING; tick++) {
            Body before[MAX_GHOSTS];
            for (int id = 0; id < game->ghost_count; id++)
                before[id] = game->ghosts[id].body;
            if (tick % 5 == 0)
                press(s, 0, rng_below(&rng, DIRECTION_COUNT));
            run(s, 1);
            for (int id = 0; id < game->ghost_count && game->phase == GAME_PLAYING; id++) {
                if (game->ghosts[id].state != GHOST_CHASE)
                    continue;
                Body after = game->ghosts[id].body;
                assert_in_range(steps_to_player(s, id), 0, range + 1);
                overshoots += steps_to_player(s, id) > range;
                game->ghosts[id].body = before[id];
                assert_in_range(steps_to_player(s, id), 0, range);
                game->ghosts[id].body = after;
            }
        }
    }
    assert_true(overshoots > 0);
}

TEST(sight_is_by_walking_and_goes_through_tunnels)
{
    Scenario *s = stage(ring, 1);
    put_ghost(s, 0, 6, 1, DIR_LEFT, GHOST_WANDER); /* 2 tiles off, but 12 to walk */
    run(s, 1);
    assert_int_equal(s->game.ghosts[0].state, GHOST_WANDER);

    s = stage("%%%%%%%%%%%%%%%%%%%%%%%%\n"
              " P          .         G \n"
              "%%%%%%%%%%%%%%%%%%%%%%%%\n",
              1);
    put_ghost(s, 0, 21, 1, DIR_LEFT, GHOST_WANDER);
    RUN_UNTIL(s, s->game.players[0].state == PLAYER_DOWN, 35)
}

TEST(ghost_zero_never_steps_away_from_a_standing_player)
{
    Scenario *s = stage_maze(maze_builtin(0), 1, (GameSetup){.difficulty = DIFFICULTY_NORMAL});
    Grid *grid = &s->game.grid;
    int chases = 0;
    for (int i = 0; i < grid_area(grid) * DIRECTION_COUNT; i++) {
        Point tile = grid_point(grid, i / DIRECTION_COUNT);
        Point start = board_player_start(s->game.board, 0);
        ghosts_place(&(Step){.game = &s->game});
        put_player(s, 0, start.x, start.y);
        put_ghost(s, 0, tile.x, tile.y, i % DIRECTION_COUNT, GHOST_CHASE);
        int steps = steps_to_player(s, 0);
        if (steps > 12)
            continue;
        chases++;
        while (s->game.players[0].state != PLAYER_DOWN) {
            run(s, 1);
            assert_true(steps_to_player(s, 0) <= steps);
            steps = steps_to_player(s, 0);
        }
    }
    assert_true(chases > 100);
}

TEST(two_chasers_come_from_different_sides)
{
    static const char loop[] = "%%%%%%%%%%%%%%\n"
                               "%%%%%%%      %\n"
                               "%%%%%%% %%%% %\n"
                               "%GGGG     P .%\n"
                               "%%%%%%%%%%%%%%\n";
    for (int partner = 1; partner < 4; partner++) {
        for (Direction facing = 0; facing < DIR_NONE; facing++) {
            Scenario *s = stage(loop, 1);
            s->game.players[0].body.dir = facing;
            put_ghost(s, partner, 4, 3, DIR_RIGHT, GHOST_CHASE);
            for (int tick = 0; ghost_tile(s, partner).x != 11 || ghost_tile(s, partner).y != 3;
                 tick++) {
                assert_true(tick < 90);
                put_ghost(s, 0, 8, 3, DIR_RIGHT, GHOST_CHASE); /* held on the near side */
                run(s, 1);
                assert_int_equal(s->game.players[0].state, PLAYER_ALIVE);
            }
        }
    }
}

TEST(each_character_aims_elsewhere_and_each_alone_gets_its_prey)
{
    static const Point targets[] = {{6, 3}, {10, 3}, {8, 3}, {3, 3}};
    for (int id = 0; id < 4; id++) {
        Scenario *s = stage(ring, 1);
        s->game.players[0].body.dir = DIR_RIGHT;
        put_ghost(s, id, 9, 5, DIR_RIGHT, GHOST_CHASE);
        Route route;
        ghost_route(&s->game, s->search, id, &route);
        assert_tile(route.target, targets[id].x, targets[id].y);
        assert_tile(route.tiles[0], 9, 5);
        assert_tile(route.tiles[route.length - 1], targets[id].x, targets[id].y);
        RUN_UNTIL(s, s->game.players[0].state == PLAYER_DOWN, 60)
    }
}

TEST(a_cookie_makes_it_flee_slowly_for_six_seconds)
{
    Scenario *s = stage(corridor, 1);
    put_ghost(s, 0, 7, 0, DIR_LEFT, GHOST_CHASE);
    put_player(s, 0, 2, 0);
    run(s, 1);
    int x = s->game.ghosts[0].body.x;
    run(s, 2 * TICKS_PER_SECOND);
    assert_float_equal((s->game.ghosts[0].body.x - x) / 2.0 / UNITS_PER_TILE, 9.47 * 0.5, 0.05);
    run(s, 4 * TICKS_PER_SECOND - 1);
    assert_int_equal(s->game.ghosts[0].state, GHOST_HUNTED);
    run(s, 1);
    assert_int_equal(ghost_contact(&s->game.ghosts[0]), CONTACT_DEADLY);
}

TEST(it_flees_from_all_players_and_not_from_one_into_another)
{
    Scenario *s = stage("%P           P.G%\n", 2);
    put_ghost(s, 0, 3, 0, DIR_RIGHT, GHOST_HUNTED);
    for (int tick = 0; tick < 150; tick++) {
        run(s, 1);
        assert_in_range(ghost_tile(s, 0).x, 3, 8);
    }
}

TEST(eaten_ghosts_get_home_by_a_shortest_way_from_every_tile)
{
    for (int maze = 0; maze < maze_builtin_count(); maze++) {
        Scenario *s = stage_maze(maze_builtin(maze), 0, (GameSetup){0});
        const Board *board = s->game.board;
        for (int i = 0; i < grid_area(&s->game.grid); i++) {
            Point tile = grid_point(&s->game.grid, i);
            int id = i % s->game.ghost_count;
            if (board->steps_outside[i] != 0)
                continue;
            put_ghost(s, id, tile.x, tile.y, i % DIRECTION_COUNT, GHOST_RETURNING);
            int ticks = board_steps_home(board, id)[i] * UNITS_PER_TILE * 2 / 15 + 2;
            RUN_UNTIL(s, s->game.ghosts[id].state == GHOST_IN_BOX, ticks)
            assert_true(point_equal(ghost_tile(s, id), board->maze.ghost_starts[id]));
        }
    }
}

TEST(a_walled_off_ghost_stays_so_and_one_in_a_dead_end_turns_round)
{
    Scenario *s = stage("%%%%%%%%%%%\n"
                        "%P.%G  %G%%\n"
                        "%%%%%%%%%%%\n",
                        1);
    s->game.ghosts[0].wait_ticks = s->game.ghosts[1].wait_ticks = 0;
    for (int lap = 0; lap < 3; lap++) {
        RUN_UNTIL(s, ghost_tile(s, 0).x == 6, 15)
        RUN_UNTIL(s, ghost_tile(s, 0).x == 4, 15)
    }
    assert_int_equal(s->game.ghosts[0].state, GHOST_WANDER);
    assert_tile(ghost_tile(s, 1), 8, 1);
}

TEST(a_maze_with_no_ghost_start_gets_one_far_from_the_players)
{
    Scenario *s = stage("% P .      %\n", 4);
    assert_int_equal(s->game.ghost_count, 1);
    assert_tile(ghost_tile(s, 0), 10, 0);
}

TEST(three_players_meet_a_fifth_ghost_from_level_three_which_shares_a_home)
{
    Scenario *s = stage(ring, 3);
    for (int level = 1; level < 3; level++) {
        assert_int_equal(s->game.ghost_count, 4);
        s->game.phase = GAME_CLEARED;
        s->game.phase_ticks = 0;
        apply(s, INPUT_NEXT_LEVEL, 0);
    }
    assert_int_equal(s->game.ghost_count, 5);
    s->game.phase = GAME_PLAYING;
    put_ghost(s, 4, 11, 1, DIR_LEFT, GHOST_RETURNING);
    RUN_UNTIL(s, s->game.ghosts[4].state == GHOST_IN_BOX, 40)
    assert_tile(ghost_tile(s, 4), 1, 5);
}

TEST(no_ghost_stalls_or_enters_a_wall_in_a_long_run)
{
    for (int maze = 0; maze < maze_builtin_count(); maze++) {
        Scenario *s = stage_maze(maze_builtin(maze), 3, (GameSetup){.seed = maze, .lives = 9999});
        Rng rng = {maze};
        Point seen_at[MAX_GHOSTS] = {0};
        int still_ticks[MAX_GHOSTS] = {0};
        for (int tick = 0; tick < 10000 && s->game.phase == GAME_PLAYING; tick++) {
            press(s, rng_below(&rng, 3), rng_below(&rng, DIRECTION_COUNT));
            run(s, 1);
            assert_true(game_is_valid(&s->game, &(Problem){""}));
            for (int id = 0; id < s->game.ghost_count; id++) {
                still_ticks[id] =
                    point_equal(seen_at[id], ghost_tile(s, id)) ? still_ticks[id] + 1 : 0;
                seen_at[id] = ghost_tile(s, id);
                if (s->game.ghosts[id].wait_ticks > 0)
                    still_ticks[id] = 0;
                assert_true(still_ticks[id] < TICKS_PER_SECOND);
            }
        }
    }
}

AFTER_ALL(strike_stage);
